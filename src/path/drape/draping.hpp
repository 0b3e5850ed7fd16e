// Lays a path, or a line beside it, on the ground.
#pragma once

#include "path/offset/line.hpp"

namespace splinecast {

struct DrapedLine {
    Line line;
    std::vector<Interval> off_ground;  // By the path's distance. If all of it is, it keeps its own heights.
};

/// The path is draped, and the offset rides in its frames.
[[nodiscard]] DrapedLine drape_path(const Path& path, const Offset& offset, const Ground& ground, double tolerance);

/// What touches the ground. Only a bent mesh can follow heights that `smooth` has filtered: a post would stand in the
/// air.
enum class Contact { smoothed_line, line, vertices };

/// The offset is taken in plan, that line is draped, and the offset's height is added straight up.
[[nodiscard]] DrapedLine drape_line(const Path& path, const Offset& offset, const std::shared_ptr<const Ground>& ground,
                                    double tolerance, Contact contact);

}  // namespace splinecast
