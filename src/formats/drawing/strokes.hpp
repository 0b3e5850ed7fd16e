// Separate strokes of a drawing, joined into paths where their ends meet.
#pragma once

#include <vector>

#include "path/curve/cubic.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// At least one span. Each starts where the last one ends.
using Stroke = std::vector<Cubic>;

/// Joins strokes where just two ends meet, whichever way they run. Ends meet within 1 mm, or a ten-thousandth of the
/// drawing's size if that is less. A stroke that is drawn twice counts once, and one that has no length not at all. The
/// paths come in the order of their first strokes, and run the way of those.
[[nodiscard]] std::vector<PathDescription> join_strokes(const std::vector<Stroke>& strokes);

}  // namespace splinecast
