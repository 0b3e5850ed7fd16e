// Edits, as pure functions on a path's description. Each throws an Error if an index or a distance is not on the path.
#pragma once

#include <map>

#include "core/geometry.hpp"
#include "path/edit/draft.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

enum class HandleSide { in, out };

/// The point at `index`, with its automatic handles resolved.
[[nodiscard]] PathPoint knot_at(const PathDescription& path, std::size_t index);

namespace edits {

[[nodiscard]] Draft append(Draft draft, const Vec3& position);
[[nodiscard]] Draft prepend(Draft draft, const Vec3& position);

/// Moves a point, and its handles with it.
[[nodiscard]] Draft move(Draft draft, std::size_t index, const Vec3& position);

/// Moves several points at once, so that one which lands where its neighbour was is not taken for a repeat of it.
[[nodiscard]] Draft move_together(Draft draft, const std::map<std::size_t, Vec3>& positions);

/// Sets one handle. The opposite one stays collinear and keeps its length, unless the point is a corner.
[[nodiscard]] Draft drag_handle(Draft draft, std::size_t index, HandleSide side, const Vec3& handle);

/// Inserts a point at a distance along the path, without changing the shape.
[[nodiscard]] Draft insert(Draft draft, double distance);

[[nodiscard]] Draft remove(Draft draft, std::size_t index);
[[nodiscard]] Draft make_corner(Draft draft, std::size_t index);
[[nodiscard]] Draft make_smooth(Draft draft, std::size_t index);

/// Reverses the direction of travel, keeping the same surface. A closed path keeps its start.
[[nodiscard]] Draft reverse(Draft draft);

[[nodiscard]] Draft close(Draft draft);
[[nodiscard]] Draft open(Draft draft);
[[nodiscard]] Draft add_piece(Draft draft, const TrackPiece& piece);

}  // namespace edits

}  // namespace splinecast
