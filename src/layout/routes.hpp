// The layout options, composed: which lines a layer follows, and which runs of each it fills.
#pragma once

#include "layout/subject.hpp"
#include "model/layer_plan.hpp"
#include "path/offset/line.hpp"

namespace splinecast {

struct Route {
    Line line;
    std::vector<Interval> runs;  // In order, by the line's own arc length.
    Chunking chunking;
    Subject subject;
};

/// A route for each path and side. Sets the layer's length, and warns where a line has no room or no ground.
/// `usual` is how the generator drapes, if the options do not say.
[[nodiscard]] std::vector<Route> plan_routes(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual,
                                             LayerPlan& layer, Diagnostics& diagnostics);

/// The stretch of the path that `from` and `to` choose. On a closed path its end may be on the next lap.
[[nodiscard]] Interval chosen_range(const Spline& path, const LayoutOptions& options);

/// A distance that was given for a path, on its first lap. Throws if an open path has no such place.
[[nodiscard]] double checked_distance(const Spline& path, double distance, std::string_view what);

/// Divides `count` pieces among the runs. Each gets one, and each further piece goes to the run whose pieces are
/// longest.
[[nodiscard]] std::vector<std::size_t> share_count(const std::vector<Interval>& runs, std::size_t count);

}  // namespace splinecast
