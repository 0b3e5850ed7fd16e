// Lays a path, or a line beside it, on the ground.
#pragma once

#include "path/drape/heights.hpp"
#include "path/offset/line.hpp"

namespace splinecast {

struct DrapedLine {
    Line line;
    std::vector<Interval> off_ground;  // In path distances. A line that is wholly off the ground keeps its own heights.
};

/// What touches the ground. Only a bent mesh can follow heights that `smooth` has filtered: a post would stand in the
/// air.
enum class Contact { smoothed_line, line, vertices };

/// The path made level. The line's distances are in plan, and map back to the path's.
[[nodiscard]] Line plan_of(const Path& path);

/// The ground's heights under a line in plan. The stretches that are off the ground are given as path distances.
[[nodiscard]] GroundHeights heights_under(const Line& plan, const Ground& ground, double tolerance, Contact contact);

/// The line in plan, raised to these heights.
[[nodiscard]] Spine with_heights(const Line& plan, const std::vector<Height>& heights);

/// Takes the offset in plan, drapes the resulting line, and adds the offset's height straight up.
[[nodiscard]] DrapedLine drape_line(const Path& path, const Offset& offset, const std::shared_ptr<const Ground>& ground,
                                    double tolerance, Contact contact);

}  // namespace splinecast
