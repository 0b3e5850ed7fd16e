// Unrolls a pattern to fill one run. The fixed pieces are reserved first, and the fills share the rest equally. A
// pattern with no fill starts again for as long as there is room.
#pragma once

#include "layout/variety/dice.hpp"
#include "layout/variety/pattern.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

struct Sequence {
    std::vector<std::uint32_t> picks;
    std::optional<std::size_t> shortened;  // With `Fit::cut`, the piece that gives up what is too much.
    double length = 0;                     // Of all the pieces, at their true size.
};

/// The pattern's fixed pieces, which are too many for the room.
struct Overflow {
    std::size_t place = 0;  // Where in the pattern's text the first that does not fit is.
    double needed = 0;
};

/// `lengths` has that of each mesh. With `Fit::stretch` the pieces come near to the room, with `Fit::whole` they do not
/// pass it, and with `Fit::cut` they pass it by less than the shortened one. Throws past the limit on pieces.
[[nodiscard]] std::variant<Sequence, Overflow> fit_pattern(const Term& pattern, const std::vector<double>& lengths,
                                                           double room, Fit fit, Dice dice);

/// The first pieces of a pattern that has no fill, and overflows the room. They meet the room as in `fit_pattern`.
[[nodiscard]] Sequence start_of_cycle(const Term& pattern, const std::vector<double>& lengths, double room, Fit fit,
                                      Dice dice);

/// One mesh of the pattern at random. Each is as likely as it is common in the pattern, with each fill taken once.
[[nodiscard]] std::uint32_t any_mesh_of(const Term& pattern, Dice dice);

}  // namespace splinecast
