// The lines along which the paving ends: each follows one road's edge into a junction, round a corner, and out along
// the next. It is closed round a block or an island, and otherwise runs from one dead end to another.
#pragma once

#include "network/kerb_legs.hpp"

namespace splinecast {

struct Kerb {
    Path path;                    // It has no width, and has the heights and the roll of what it borders.
    std::vector<KerbSpan> spans;  // One for each of its curve's knot spans.
};

/// The kerbs of the roads that are in some junction. For a `side` of 1 each runs as a left edge does, with the paving
/// on its right, and for -1 the other way.
[[nodiscard]] std::vector<Kerb> kerbs_of(const Network& network, double side);

/// Only the parts that border one junction, as left edges.
[[nodiscard]] std::vector<Kerb> kerbs_of_junction(const Network& network, std::size_t junction);

}  // namespace splinecast
