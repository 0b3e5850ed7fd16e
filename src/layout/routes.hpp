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

    /// In a layer that fills junctions: for each run, the mouths at which it starts and ends.
    std::vector<std::array<std::optional<Mouth>, 2>> mouths;
    /// On a kerb: the distances on the line at which it goes from a road to an arc or back, in order.
    std::vector<double> joints;

    [[nodiscard]] std::array<std::optional<Mouth>, 2> mouths_of(std::size_t run) const {
        return mouths.empty() ? decltype(mouths)::value_type() : mouths[run];
    }

    /// A stretch of the line, as a pattern is fitted to it. The route and the diagnostics must outlive the result.
    [[nodiscard]] Picker::Run for_pattern(std::size_t number, const Interval& run, Diagnostics& diagnostics) const {
        return {number, on_path(line, run), [&](const std::string& text) { subject.note(text, diagnostics); }};
    }
};

/// What a layer's pieces do where its paths meet others.
struct Footprint {
    enum class AtJunction {
        stops,   // On the path they stop short of it, and beside the path they follow its kerbs.
        fills,   // They stop short, and the generator fills it.
        passes,  // They go on, except where they would stand on another road.
        rides,   // They go on.
    };

    AtJunction at_junction = AtJunction::stops;
    Vec2 across{0};  // The least and the greatest x of their meshes.
    bool bends = false;
};

/// The footprint of a bent mesh that spans these values of x.
[[nodiscard]] inline Footprint bent_footprint(const Vec2& across, const WidthOptions& width) {
    return {width.fit ? Footprint::AtJunction::fills : Footprint::AtJunction::stops, across, true};
}

/// The least and the greatest x of the meshes. Both are 0 if there are none.
[[nodiscard]] Vec2 span_across(const std::vector<Mesh>& meshes);

/// A route for each path and side that has something to fill. There are none only if rules or junctions leave nothing,
/// and then the layer is marked empty. Sets the layer's length, and warns where a line has no room or no ground.
/// `usual` is how the generator drapes, if the options do not say.
[[nodiscard]] std::vector<Route> plan_routes(const std::vector<Path>& paths, const LayoutOptions& options, Drape usual,
                                             const Footprint& footprint, LayerPlan& layer, Diagnostics& diagnostics);

/// The chunking of the next path, whose chunks are numbered on from those of `earlier`.
[[nodiscard]] Chunking next_chunking(const Chunking& earlier, double path_length);

/// Divides `count` pieces among the runs. Each gets one, and each further piece goes to the run whose pieces are
/// longest.
[[nodiscard]] std::vector<std::size_t> share_count(const std::vector<Interval>& runs, std::size_t count);

}  // namespace splinecast
