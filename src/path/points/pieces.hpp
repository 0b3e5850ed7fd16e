// Lays track pieces end to end, as ordinary knots with handles and roll.
#pragma once

#include "path/points/knots.hpp"

namespace splinecast {

/// `knots` are the description's own points, resolved as an open path. `closed` is as for `resolve_knots`.
[[nodiscard]] Knots with_pieces(Knots knots, const PathDescription& description, std::optional<bool> closed);

}  // namespace splinecast
