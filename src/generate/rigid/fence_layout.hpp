// Where a fence's posts stand, and which pairs of them hold a panel.
#pragma once

#include "generate/rigid/chords.hpp"
#include "layout/routes.hpp"

namespace splinecast {

struct FenceLayout {
    std::vector<Post> posts;  // In order. A ring does not repeat its first.

    /// The post that each panel starts at. It ends at the next, which on a ring may be the first.
    std::vector<std::size_t> panels;

    std::vector<std::size_t> corner_posts;  // In order.

    struct FittedRun {
        Interval run;
        double factor = 0;               // Its full panels' chords over their spacings.
        std::optional<Interval> uneven;  // If equal chords could not be found, the stretch where they differ most.
    };
    std::vector<FittedRun> runs;
};

/// Every corner gets a post, and each run between corners is fitted by itself. `spacings` gives each panel's, counting
/// along the route. With `in_plan`, heights are left out of the chords.
[[nodiscard]] FenceLayout lay_out_fence(const Route& route, const Spacings& spacings, bool in_plan,
                                        const LayoutOptions& options);

}  // namespace splinecast
