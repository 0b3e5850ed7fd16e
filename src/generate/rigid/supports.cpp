#include "generate/rigid/supports.hpp"

#include <set>

#include <fmt/core.h>

#include "core/option_error.hpp"
#include "core/parallel.hpp"
#include "core/words.hpp"
#include "layout/laying.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {
namespace {

/// Metres. A support that would be no taller is left out. A road lies a little over its own bed, and needs none there.
double least_height_on(const GroundOptions& options) {
    constexpr double on_the_floor = 1e-3;
    constexpr double deepest_bed = 0.5;
    if (!options.terrain) {
        return on_the_floor;
    }
    const double depth = CarvedGround::of(options.terrain->ground())->works().least_depth;
    return 2 * std::min(options.tolerance, default_tolerance) + (std::isinf(depth) ? 0 : std::min(depth, deepest_bed));
}

/// A list of transforms needs no mesh, and then a support is a line of unit height.
Box bounds_of(const MeshData* mesh) {
    return mesh != nullptr ? mesh->bounds : Box{Vec3(0), y_axis};
}

/// The point on the line that a prop was stood on, moved down to the ground. Its y is NaN off the ground.
Vec3 ground_under(const Ground* ground, const Instance& prop, const MeshData* mesh) {
    const Vec2 place = in_plan(Vec3(prop.matrix() * glm::dvec4(0, 0, mesh != nullptr ? mesh->post_z : 0, 1)));
    return at_height(place, ground != nullptr ? ground->height(place) : 0);
}

/// An upright prop on its line, stretched in y so that its top is there and its foot is at `floor`.
Instance reaching(Instance prop, const Box& bounds, double floor) {
    prop.pose.scale.y = (prop.pose.translation.y - floor) / bounds.size().y;
    prop.pose.translation.y = floor - bounds.min.y * prop.pose.scale.y;
    return prop;
}

void check_supports(const std::vector<Mesh>& meshes, const VarietyOptions& variety) {
    for (const Mesh& mesh : meshes) {
        if (!(mesh.data()->bounds.size().y > 0)) {
            throw Error({mesh.data()->file},
                        "it is flat in y, so --reach cannot stretch it; check --mesh-up, or use another mesh");
        }
    }
    if (variety.rotation.x != 0 || variety.rotation.z != 0) {
        throw OptionError("--reach keeps each prop plumb, so --rotate may turn it only about y; give 0,Y,0");
    }
}

}  // namespace

Supports::Supports(const std::vector<Path>& paths, const std::vector<Mesh>& meshes, SupportOptions options,
                   const LayoutOptions& layout)
    : options_(std::move(options)),
      ground_(layout.ground.terrain ? layout.ground.terrain->ground() : nullptr),
      least_height_(least_height_on(layout.ground)) {
    check_supports(meshes, layout.variety);
    if (options_.avoid) {
        std::vector<Spine> tracks = spines_of(paths, layout.ground);
        std::set<std::size_t> own;
        for (const Path& path : paths) {
            own.insert(path.spline().identity().value());
        }
        for (const Path& other : options_.other_tracks) {
            if (!own.contains(other.spline().identity().value())) {
                tracks.emplace_back(other);
            }
        }
        space_.emplace(tracks, *options_.avoid, std::max(layout.ground.tolerance, default_tolerance));
    }
}

Supports::Outcome Supports::outcome_of(const LaidProps& props, const Spot& spot) const {
    const MeshData* mesh = props.meshes[spot.pick].get();
    const Instance prop = props.at(spot);
    const double floor = ground_under(ground_.get(), prop, mesh).y;
    if (!(prop.pose.translation.y - floor > least_height_)) {
        return std::isnan(floor) ? Outcome::off_ground : Outcome::buried;
    }
    const Intrusion intrusion =
        space_ ? space_->intrusion_of(reaching(prop, bounds_of(mesh), floor), bounds_of(mesh), props.line.path())
               : Intrusion::none;
    if (intrusion == Intrusion::piercing) {
        return Outcome::in_the_way;
    }
    return intrusion == Intrusion::none ? Outcome::stands : Outcome::pokes;
}

void Supports::note_outcomes(const std::vector<Outcome>& outcomes, const Subject& subject, Diagnostics& diagnostics) {
    for (const auto& [outcome, words] :
         {std::pair{Outcome::buried, "left out, where the line is not above the ground"},
          {Outcome::in_the_way, "left out, to keep the envelope of --avoid clear"},
          {Outcome::pokes,
           "kept with a top corner through the track's own floor; lower the line with --offset 0,-Y"}}) {
        if (const auto count = std::ranges::count(outcomes, outcome); count > 0) {
            subject.note(fmt::format("{} {}", counted(static_cast<std::uint64_t>(count), "support"), words),
                         diagnostics);
        }
    }
}

void Supports::add(LaidProps props, const Route& route, LayerPlan& layer, Diagnostics& diagnostics) const {
    std::vector<Outcome> outcomes(props.spots.size());
    parallel_for(outcomes.size(), [&](std::size_t i) { outcomes[i] = outcome_of(props, props.spots[i]); });
    for (const Interval& stretch :
         props.stretches_of([&](std::size_t i) { return outcomes[i] == Outcome::off_ground; })) {
        warn_off_ground(*ground_, route.subject, "each support is left out, since its foot", stretch, diagnostics);
    }
    note_outcomes(outcomes, route.subject, diagnostics);
    std::erase_if(props.spots, [&](const Spot& spot) { return outcomes[spot.number] > Outcome::pokes; });

    InstanceSet set = set_for(props, route.chunking);
    const auto laid = std::make_shared<const LaidProps>(std::move(props));
    set.at = [laid, ground = ground_](std::size_t index) {
        const MeshData* mesh = laid->meshes[laid->spots[index].pick].get();
        const Instance prop = laid->at(laid->spots[index]);
        return reaching(prop, bounds_of(mesh), ground_under(ground.get(), prop, mesh).y);
    };
    layer.pieces += set.count;
    layer.instances.push_back(set);
    if (options_.foot) {
        const auto foot_at = [laid, ground = ground_, foot = options_.foot->data()](std::size_t index) {
            const MeshData* mesh = laid->meshes[laid->spots[index].pick].get();
            Instance prop = laid->at(laid->spots[index]);
            prop.pose.translation = ground_under(ground.get(), prop, mesh) - prop.pose.rotation * z_axis * foot->post_z;
            prop.pose.scale = Vec3(1);
            return prop;
        };
        layer.instances.push_back({.part = Part::foot,
                                   .meshes = {options_.foot->data()},
                                   .count = set.count,
                                   .at = foot_at,
                                   .chunking = route.chunking});
    }
}

}  // namespace splinecast
