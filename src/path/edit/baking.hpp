// Rewrites a draft as plain points with handles, where an edit or an option cannot be said in its own terms.
#pragma once

#include "path/edit/draft.hpp"
#include "path/points/knots.hpp"

namespace splinecast {

/// `bezier` controls become handles. Any other draft is left alone.
[[nodiscard]] Draft with_controls_as_handles(Draft draft);

/// Track pieces and `bspline` controls become points on the curve. Any other draft is left alone.
[[nodiscard]] Draft as_plain_points(Draft draft);

/// A draft that gives, with no options, the path that the options gave.
[[nodiscard]] Draft with_options_baked(Draft draft, const PathOptions& options);

/// A draft of plain points that gives this path, whatever made it.
[[nodiscard]] Draft with_path_baked(Draft draft, const Path& path);

/// The point at a distance along the span between two knots, whose facing handles are shortened to suit.
[[nodiscard]] PathPoint split_span(PathPoint& from, PathPoint& to, double distance);

}  // namespace splinecast
