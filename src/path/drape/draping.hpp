// Lays a path, or a line beside it, on the ground.
#pragma once

#include "path/offset/line.hpp"

namespace splinecast {

struct DrapedLine {
    Line line;
    std::vector<Interval> off_ground;  // In path distances. A line that is wholly off the ground keeps its own heights.
};

/// Drapes the path itself, and then applies the offset in the draped path's frames.
[[nodiscard]] DrapedLine drape_path(const Path& path, const Offset& offset, const Ground& ground, double tolerance);

/// What touches the ground. Only a bent mesh can follow heights that `smooth` has filtered: a post would stand in the
/// air.
enum class Contact { smoothed_line, line, vertices };

/// Takes the offset in plan, drapes the resulting line, and adds the offset's height straight up.
[[nodiscard]] DrapedLine drape_line(const Path& path, const Offset& offset, const std::shared_ptr<const Ground>& ground,
                                    double tolerance, Contact contact);

}  // namespace splinecast
