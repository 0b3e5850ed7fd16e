#include "generate/rigid/supports.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/option_error.hpp"
#include "core/parallel.hpp"
#include "core/words.hpp"
#include "layout/laying.hpp"

namespace splinecast {
namespace {

/// Metres. A support that would be no taller is left out.
constexpr double least_height = 1e-3;

/// A list of transforms needs no mesh, and then a support is a line of unit height.
Box bounds_of(const MeshData* mesh) {
    return mesh != nullptr ? mesh->bounds : Box{Vec3(0), y_axis};
}

double height_under(const Ground* ground, const Instance& prop, const MeshData* mesh) {
    const Vec3 on_line = prop.matrix() * glm::dvec4(0, 0, mesh != nullptr ? mesh->post_z : 0, 1);
    return ground != nullptr ? ground->height(in_plan(on_line)) : 0;
}

/// An upright prop on its line, stretched in y so that its top is there and its foot is at `floor`.
Instance reaching(Instance prop, const Box& bounds, double floor) {
    prop.pose.scale.y = (prop.pose.translation.y - floor) / bounds.size().y;
    prop.pose.translation.y = floor - bounds.min.y * prop.pose.scale.y;
    return prop;
}

void check_supports(const std::vector<Mesh>& meshes, const SupportOptions& options, const VarietyOptions& variety) {
    for (const Mesh& mesh : meshes) {
        if (!(mesh.data()->bounds.size().y > 0)) {
            throw Error({mesh.data()->file},
                        "it is flat in y, so --reach cannot stretch it; check --mesh-up, or use another mesh");
        }
    }
    if (variety.rotation.x != 0 || variety.rotation.z != 0) {
        throw OptionError("--reach keeps each prop plumb, so --rotate may turn it only about y; give 0,Y,0");
    }
    if (const Vec2 size = options.avoid.value_or(Vec2(1)); !(size.x > 0 && size.y > 0) || std::isinf(size.x + size.y)) {
        throw Error("an envelope's width and height must be finite, and above 0");
    }
}

}  // namespace

Supports::Supports(const std::vector<Path>& paths, const std::vector<Mesh>& meshes, SupportOptions options,
                   const LayoutOptions& layout)
    : options_(std::move(options)),
      ground_(layout.ground.terrain ? layout.ground.terrain->ground() : nullptr),
      tolerance_(std::max(layout.ground.tolerance, default_tolerance)) {
    check_supports(meshes, options_, layout.variety);
    if (!options_.avoid) {
        return;
    }
    std::vector<BoxTree::Item> items;
    for (const Spine& spine : spines_of(paths, layout.ground)) {
        const Line& track = tracks_.emplace_back(spine, Offset{});
        const ClearanceOptions clearance{.envelope = *options_.avoid, .tolerance = tolerance_};
        for (const Cell& cell : envelope_along(track, {0, track.length(), track.closed()}, clearance).cells) {
            const Box box = CellSolid(cell, *options_.avoid, 0).bounds();
            items.push_back({cells_.size(), {box.min, box.max}});
            cells_.push_back({cell, tracks_.size() - 1});
        }
    }
    tree_ = BoxTree(std::move(items));
}

// The top of a support meets the floor of its own stretch, and on a slope or a bank a corner pokes through. So there
// only its axis counts, unless the floor is so steep that the whole side of the support lies against it.
bool Supports::pierces(const Instance& support, const Box& bounds, const Spline& own_path) const {
    constexpr double least_level_floor = 0.5;  // The cosine of its tilt.
    const Matrix matrix = support.matrix();
    const auto upright_at = [&](const Vec2& place) {
        return std::array<Vec3, 2>{matrix * glm::dvec4(at_height(place, bounds.min.y), 1),
                                   matrix * glm::dvec4(at_height(place, bounds.max.y), 1)};
    };
    const std::array edges{upright_at(in_plan(bounds.min)), upright_at({bounds.min.x, bounds.max.z}),
                           upright_at(in_plan(bounds.max)), upright_at({bounds.max.x, bounds.min.z})};
    const std::array axis = upright_at(glm::clamp(Vec2(0), in_plan(bounds.min), in_plan(bounds.max)));
    Box box;
    for (const std::array<Vec3, 2>& edge : edges) {
        box.add(Box{edge[0], edge[1]});
    }
    const double own_reach = glm::length(in_plan(box.size())) + options_.avoid->x;
    bool found = false;
    tree_.query({box.min, box.max}, [&](const BoxTree::Item& item) {
        const auto& [cell, path] = cells_[item.id];
        const Line& track = tracks_[path];
        const double apart = track.line_distance(support.distance) - (cell.stretch.from + cell.stretch.to) / 2;
        const bool is_own = cell.up.y > least_level_floor && &track.path() == &own_path &&
                            std::abs(track.closed() ? std::remainder(apart, track.length()) : apart) <=
                                own_reach + cell.stretch.length() / 2;
        const CellSolid solid(cell, *options_.avoid, tolerance_);
        found = found || !solid.clip(axis).empty();
        for (std::size_t i = 0; i < edges.size() && !is_own && !found; ++i) {
            const std::array<Vec3, 2>& next = edges.at((i + 1) % edges.size());
            found = !solid.clip(std::array{edges.at(i)[0], edges.at(i)[1], next[1], next[0]}).empty();
        }
    });
    return found;
}

Supports::Outcome Supports::outcome_of(const LaidProps& props, const Spot& spot) const {
    const MeshData* mesh = props.meshes[spot.pick].get();
    const Instance prop = props.at(spot);
    const double floor = height_under(ground_.get(), prop, mesh);
    if (std::isnan(floor)) {
        return Outcome::off_ground;
    }
    if (prop.pose.translation.y - floor <= (ground_ ? tolerance_ : least_height)) {
        return Outcome::buried;
    }
    return options_.avoid && pierces(reaching(prop, bounds_of(mesh), floor), bounds_of(mesh), props.line.path())
               ? Outcome::in_the_way
               : Outcome::stands;
}

void Supports::add(LaidProps props, const Route& route, LayerPlan& layer, Diagnostics& diagnostics) const {
    std::vector<Outcome> outcomes(props.spots.size());
    parallel_for(outcomes.size(), [&](std::size_t i) { outcomes[i] = outcome_of(props, props.spots[i]); });
    for (auto first = outcomes.begin();
         (first = std::find(first, outcomes.end(), Outcome::off_ground)) != outcomes.end();) {
        const auto end = std::find_if(first, outcomes.end(), [](Outcome own) { return own != Outcome::off_ground; });
        const auto distance_of = [&](auto outcome) {
            return props.at(props.spots[static_cast<std::size_t>(outcome - outcomes.begin())]).distance;
        };
        warn_off_ground(*ground_, route.subject, "each support is left out, since its foot",
                        {distance_of(first), distance_of(end - 1)}, diagnostics);
        first = end;
    }
    for (const auto& [outcome, reason] : {std::pair{Outcome::buried, "where the line is not above the ground"},
                                          {Outcome::in_the_way, "to keep the envelope of --avoid clear"}}) {
        if (const auto count = std::ranges::count(outcomes, outcome); count > 0) {
            route.subject.note(
                fmt::format("{} left out, {}", counted(static_cast<std::uint64_t>(count), "support"), reason),
                diagnostics);
        }
    }
    std::erase_if(props.spots, [&](const Spot& spot) { return outcomes[spot.number] != Outcome::stands; });

    InstanceSet set = set_for(props, route.chunking);
    const auto laid = std::make_shared<const LaidProps>(std::move(props));
    set.at = [laid, ground = ground_](std::size_t index) {
        const MeshData* mesh = laid->meshes[laid->spots[index].pick].get();
        const Instance prop = laid->at(laid->spots[index]);
        return reaching(prop, bounds_of(mesh), height_under(ground.get(), prop, mesh));
    };
    layer.pieces += set.count;
    layer.instances.push_back(set);
    if (options_.foot) {
        const auto foot_at = [laid, ground = ground_, foot = options_.foot->data()](std::size_t index) {
            const MeshData* mesh = laid->meshes[laid->spots[index].pick].get();
            Instance prop = laid->at(laid->spots[index]);
            const double floor = height_under(ground.get(), prop, mesh);
            prop.pose.translation =
                prop.matrix() * glm::dvec4(0, 0, (mesh != nullptr ? mesh->post_z : 0) - foot->post_z, 1);
            prop.pose.translation.y = floor;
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
