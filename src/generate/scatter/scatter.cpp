// Props at random beside paths or inside them. Each belongs to the place on a path that is nearest to it, which decides
// its distance, its side and its chunk.
#include "generate/scatter/scatter.hpp"

#include <functional>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "generate/rigid/rigid_collider.hpp"
#include "generate/scatter/poisson_disc.hpp"
#include "generate/scatter/ribbons.hpp"
#include "layout/layer_setup.hpp"
#include "layout/routes.hpp"
#include "layout/runs.hpp"
#include "layout/variety/picks.hpp"
#include "layout/variety/stance.hpp"

namespace splinecast {
namespace {

/// Metres that a ribbon may lie from its path's edges. Props keep this much within their bounds.
constexpr double ribbon_tolerance = 0.002;

void check_scatter(const std::vector<Path>& paths, const ScatterOptions& options) {
    const Vec2 band = options.band.value_or(Vec2(0, 1));
    check_finite("the spacing, the band or the slope",
                 {options.spacing, band.x, band.y, options.max_slope.value_or(0)});
    check_variety(options.layout.variety);
    if (options.spacing <= 0) {
        throw Error("scattered props need a spacing above 0");
    }
    if (band.x < 0 || band.y <= band.x) {
        throw Error("a band must start at 0 or more, and end further out than it starts");
    }
    if (!options.band && std::ranges::none_of(paths, &Path::closed)) {
        throw Error("--inside needs a closed path; add --closed, or use --band");
    }
}

/// How much of a disc is between two gaps, if its centre is at `gap`.
Cover cover_between(double gap, double radius, const Vec2& band) {
    if (gap + radius < band.x || gap - radius > band.y) {
        return Cover::none;
    }
    return gap - radius >= band.x && gap + radius <= band.y ? Cover::whole : Cover::part;
}

/// Where the layer's props may stand.
class Plot {
public:
    Plot(const std::vector<Path>& paths, const ScatterOptions& options)
        : options_(&options),
          ground_(options.layout.ground.terrain ? options.layout.ground.terrain->ground().get() : nullptr),
          ribbons_(paths, ribbon_tolerance),
          others_(options.other_roads, ribbon_tolerance),
          band_(options.band.value_or(Vec2(0, infinity)) + Vec2(ribbon_tolerance, -ribbon_tolerance)) {}

    /// Limits the props to the chosen stretches.
    void choose_runs(const std::vector<Path>& paths, LayerPlan& layer, Diagnostics& diagnostics) {
        const LayoutOptions layout = scatter_layout(options_->layout, options_->band);
        const RunChooser chooser(paths, layout, Drape::line, layer.name);
        for (std::size_t path = 0; path < paths.size(); ++path) {
            const Curve& curve = paths[path].spline().curve();
            std::array sides{Stretches(curve, {}), Stretches(curve, {})};
            std::vector<Interval> either;
            for (const auto& [offset, runs] : chooser.runs_of(path, diagnostics)) {
                sides.at(offset.side > 0 ? 1 : 0) = {curve, runs};
                either.insert(either.end(), runs.begin(), runs.end());
            }
            is_limited_ = is_limited_ || std::ranges::any_of(sides, [](const Stretches& side) {
                              return !side.complement().runs().empty();
                          });
            std::ranges::for_each(Stretches(curve, either).runs(),
                                  [&](const Interval& run) { layer.length += run.length(); });
            chosen_.push_back(sides);
        }
        if (layer.length == 0) {
            chooser.note_nothing_left(diagnostics);
        }
    }

    [[nodiscard]] const Ribbons& ribbons() const { return ribbons_; }

    [[nodiscard]] ScatterRegion region() const {
        return {ribbons_.bounds().grown(options_->band ? band_.y : 0), std::bind_front(&Plot::cover, this),
                ground_ != nullptr || is_limited_ ? std::bind_front(&Plot::allows, this)
                                                  : decltype(ScatterRegion::allows)()};
    }

private:
    [[nodiscard]] Cover cover(const Vec2& centre, double radius) const {
        if (ground_ != nullptr && !in_plan(ground_->bounds()).meets({centre - radius, centre + radius})) {
            return Cover::none;
        }
        const double gap = ribbons_.nearest(centre, 2 * radius + (options_->band ? band_.y : band_.x)).gap;
        Cover own = cover_between(gap, radius, band_);
        if (!options_->band && own == Cover::whole && !ribbons_.encloses(centre)) {
            own = Cover::none;
        }
        const double berth = options_->spacing / 2;
        return own == Cover::none ? own
                                  : std::min(own, cover_between(others_.nearest(centre, berth + radius).gap, radius,
                                                                {berth, infinity}));
    }

    [[nodiscard]] bool allows(const Vec2& place) const {
        if (is_limited_) {
            if (const Ribbons::Nearest near = ribbons_.nearest(place);
                !chosen_[near.path].at(near.is_left ? 1 : 0).holds(near.distance)) {
                return false;
            }
        }
        if (ground_ == nullptr || !options_->max_slope) {
            return ground_ == nullptr || !std::isnan(ground_->height(place));
        }
        const std::optional<Ground::Spot> spot = ground_->at(place);
        return spot && degrees(std::atan(glm::length(spot->slope))) <= *options_->max_slope;
    }

    const ScatterOptions* options_;
    const Ground* ground_;
    Ribbons ribbons_;
    Ribbons others_;
    Vec2 band_;
    std::vector<std::array<Stretches, 2>> chosen_;  // For each path, on its right and on its left.
    bool is_limited_ = false;
};

struct ScatteredProp {
    ScatteredPoint point;
    double distance = 0;
    std::uint32_t path = 0;
    bool is_left = false;
};

/// The props in order along each path in turn.
std::vector<ScatteredProp> props_in(const Plot& plot, const ScatterOptions& options) {
    const std::vector<ScatteredPoint> points = poisson_disc(plot.region(), options.spacing, Dice(options.layout.seed));
    std::vector<ScatteredProp> props(points.size());
    parallel_for(props.size(), [&](std::size_t i) {
        const Ribbons::Nearest near = plot.ribbons().nearest(points[i].place);
        props[i] = {points[i], near.distance, static_cast<std::uint32_t>(near.path), near.is_left};
    });
    std::ranges::stable_sort(props, {}, [](const ScatteredProp& prop) { return std::pair(prop.path, prop.distance); });
    return props;
}

InstanceSet set_of(const Path& path, std::vector<ScatteredProp> props, const std::vector<Mesh>& meshes,
                   const Picker& picker, const LayoutOptions& layout) {
    const std::shared_ptr<const Ground> ground = layout.ground.terrain ? layout.ground.terrain->ground() : nullptr;
    const auto pick_of = [picker](const ScatteredProp& prop) {
        return picker.at_random(thrown(prop.point.dice, Throw::pick));
    };
    InstanceSet set{.part = Part::prop,
                    .meshes = mesh_list(meshes),
                    .count = props.size(),
                    .footing = {layout.ground.drape == Drape::vertices ? ground : nullptr}};
    if (meshes.size() > 1) {
        std::ranges::transform(props, std::back_inserter(set.picks), pick_of);
    }
    set.at = [=, list = set.meshes, variety = layout.variety,
              all = std::make_shared<const std::vector<ScatteredProp>>(std::move(props))](std::size_t index) {
        const ScatteredProp& prop = (*all)[index];
        Vec3 left = x_axis;
        if (variety.facing) {
            const bool is_turned = variety.facing == Facing::path && !prop.is_left;
            left = level_left(path.spline().at(prop.distance).forward) * (is_turned ? -1.0 : 1.0);
        }
        const Vec3 position = at_height(prop.point.place, ground ? ground->height(prop.point.place) : 0);
        return Instance{prop.distance, prop_pose(position, {left, y_axis, glm::cross(left, y_axis)},
                                                 list[pick_of(prop)].get(), variety, prop.point.dice)};
    };
    return set;
}

void note_scatter(const std::vector<Path>& paths, const ScatterOptions& options, const LayerPlan& layer,
                  Diagnostics& diagnostics) {
    constexpr double far_from_floor = 1;
    if (layer.pieces == 0 && layer.length > 0) {
        Subject{layer.name}.note(
            "no prop finds a place, so the layer is empty; check the band, the slope and the terrain", diagnostics);
    }
    const auto misses_floor = [&](const Path& path) {
        const Box bounds = path.spline().curve().bounds();
        return std::max(bounds.min.y, -bounds.max.y) > far_from_floor;
    };
    if (!options.layout.ground.terrain && std::ranges::all_of(paths, misses_floor)) {
        Subject{layer.name}.note("there is no terrain, so the props stand at y = 0, which the path never reaches",
                                 diagnostics);
    }
}

}  // namespace

LayoutOptions scatter_layout(LayoutOptions layout, const std::optional<Vec2>& band) {
    layout.side = layout.side == Side::none ? Side::both : layout.side;
    layout.offset = {band.value_or(Vec2(0)).x, 0};
    layout.rules.offsets.clear();
    return layout;
}

Layer scatter(const std::vector<Path>& paths, const std::vector<Mesh>& props, const ScatterOptions& options,
              Diagnostics& diagnostics) {
    LayoutOptions layout = options.layout;
    layout.pick = Pick::random;
    LayerPlan layer = start_layer(paths, layout, "scatter");
    check_scatter(paths, options);
    layer.instancing = options.instancing;
    layer.is_rigid = true;
    const Picker picker(layout, props);
    layer.course = Line(spines_of(paths, layout.ground).front(), {});
    Plot plot(paths, options);
    plot.choose_runs(paths, layer, diagnostics);
    const std::vector<ScatteredProp> all = layer.length > 0 ? props_in(plot, options) : std::vector<ScatteredProp>();
    Chunking chunking{layout.engine.chunk_length, 0, 0};
    for (std::uint32_t path = 0; path < paths.size(); ++path) {
        chunking = next_chunking(chunking, paths[path].length());
        if (const auto own = std::ranges::equal_range(all, path, {}, &ScatteredProp::path); !own.empty()) {
            layer.instances.push_back(set_of(paths[path], {own.begin(), own.end()}, props, picker, layout));
            layer.instances.back().chunking = chunking;
        }
    }
    layer.pieces = all.size();
    layer.is_left_empty = all.empty();
    note_scatter(paths, options, layer, diagnostics);
    add_rigid_collider(layer);
    return finished(std::move(layer));
}

}  // namespace splinecast
