// Where a fence's posts stand, and which pairs of them hold a panel.
#pragma once

#include "generate/rigid/chords.hpp"
#include "layout/routes.hpp"
#include "layout/variety/picks.hpp"

namespace splinecast {

struct FenceLayout {
    std::vector<Post> posts;  // In order. A ring does not repeat its first.

    /// The index of the post that each panel starts at. The panel ends at the next, which on a ring may be the first.
    std::vector<std::size_t> panels;

    std::vector<std::uint32_t> picks;       // Each panel's variant.
    std::vector<std::size_t> corner_posts;  // Indices into `posts`, in order.

    struct FittedRun {
        Interval run;
        double factor = 0;               // The ratio of the run's full panels' chords to their spacings.
        std::optional<Interval> uneven;  // If equal chords could not be found, the stretch where they differ most.
    };
    std::vector<FittedRun> runs;
};

/// Whether just one panel runs from each of the path's points to the next.
[[nodiscard]] inline bool spans_points(const FenceOptions& options) {
    return options.posts_at_points && !(options.spacing > 0) && options.layout.count == 0;
}

/// Every corner gets a post, and each run between corners is fitted by itself. `spacings` has the spacing of each
/// variant, and `picker` is the route's own. With `in_plan`, heights are left out of the chords.
[[nodiscard]] FenceLayout lay_out_fence(const Route& route, const std::vector<double>& spacings, const Picker& picker,
                                        bool in_plan, const FenceOptions& options, Diagnostics& diagnostics);

}  // namespace splinecast
