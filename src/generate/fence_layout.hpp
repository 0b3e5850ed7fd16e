// Where a fence's posts stand, and which pairs of them hold a panel.
#pragma once

#include <vector>

#include "generate/chords.hpp"
#include "path/spline.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

struct FenceLayout {
    std::vector<Post> posts;  // In order. A ring does not repeat its first.

    /// The post that each panel starts at. It ends at the next, which on a ring may be the first.
    std::vector<std::size_t> panels;

    struct FittedRun {
        Run run;
        double chord = 0;  // Of its full panels. 0 if it has none.
        bool even = true;
    };
    std::vector<FittedRun> runs;
};

/// Every corner gets a post, and each run between corners is fitted by itself. With a count, `spacing` is not used.
[[nodiscard]] FenceLayout lay_out_fence(const Spline& line, double spacing, const LayoutOptions& options);

}  // namespace splinecast
