// Where a fence's posts stand, and which pairs of them hold a panel.
#pragma once

#include "generate/rigid/chords.hpp"
#include "layout/routes.hpp"

namespace splinecast {

struct FenceLayout {
    std::vector<Post> posts;  // In order. A ring does not repeat its first.

    /// The index of the post that each panel starts at. The panel ends at the next, which on a ring may be the first.
    std::vector<std::size_t> panels;

    std::vector<std::size_t> corner_posts;  // Indices into `posts`, in order.

    struct FittedRun {
        Interval run;
        double factor = 0;               // The ratio of the run's full panels' chords to their spacings.
        std::optional<Interval> uneven;  // If equal chords could not be found, the stretch where they differ most.
    };
    std::vector<FittedRun> runs;
};

/// Every corner gets a post, and each run between corners is fitted by itself. `spacings` gives each panel's spacing,
/// counting along the route. With `in_plan`, heights are left out of the chords.
[[nodiscard]] FenceLayout lay_out_fence(const Route& route, const Spacings& spacings, bool in_plan,
                                        const LayoutOptions& options);

}  // namespace splinecast
