// The layout options, composed: which lines a layer follows, and which runs of each it fills.
#pragma once

#include "layout/subject.hpp"
#include "layout/variety/picks.hpp"
#include "model/layer_plan.hpp"
#include "path/offset/line.hpp"

namespace splinecast {

struct Route {
    Line line;
    std::vector<Interval> runs;  // In order, by the line's own arc length.
    Chunking chunking;
    Subject subject;
    std::vector<Interval> chosen;  // What the options chose, by the path's distances.

    /// A stretch of the line, as a pattern is fitted to it. The route and the diagnostics must outlive the result.
    [[nodiscard]] Picker::Run for_pattern(std::size_t number, const Interval& run, Diagnostics& diagnostics) const {
        return {number, on_path(line, run), [&](const std::string& text) { subject.note(text, diagnostics); }};
    }
};

/// A route for each path and side that has something to fill. There are none only if rules leave nothing, and then the
/// layer is marked empty. Sets the layer's length, and warns where a line has no room or no ground. `usual` is how the
/// generator drapes, if the options do not say.
[[nodiscard]] std::vector<Route> plan_routes(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual,
                                             LayerPlan& layer, Diagnostics& diagnostics);

/// The chunking of the next path, whose chunks are numbered on from those of `earlier`.
[[nodiscard]] Chunking next_chunking(const Chunking& earlier, double path_length);

/// Divides `count` pieces among the runs. Each gets one, and each further piece goes to the run whose pieces are
/// longest.
[[nodiscard]] std::vector<std::size_t> share_count(const std::vector<Interval>& runs, std::size_t count);

}  // namespace splinecast
