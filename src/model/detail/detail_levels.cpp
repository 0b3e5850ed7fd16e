#include "model/detail/detail_levels.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "model/bake.hpp"
#include "model/detail/simplified_blocks.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {
namespace {

/// Fractions of a bed's depth. The ground, and anything under a road, may rise to the first above the bed. What lies on
/// the bed may sink to the second. So no level of the one covers any level of the other.
constexpr double highest_ground_share = 0.25;
constexpr double lowest_road_share = 0.5;

/// Metres. A vertex on a bed's edge may have been rounded to this far outside it.
constexpr double bed_edge_slack = 0.01;

bool is_over_facet(const Vec2& place, const Triangle& facet) {
    int winding = 0;
    for (std::size_t i = 0; i < facet.size(); ++i) {
        const Segment edge{in_plan(facet.at(i)), in_plan(facet.at((i + 1) % facet.size()))};
        if (distance_to_segment(place, edge) <= bed_edge_slack) {
            return true;
        }
        winding += winding_of(edge[0], edge[1], place);
    }
    return winding != 0;
}

Leeway leeway_over_beds(const Earthworks& works, bool is_ground, const Vec3& point) {
    constexpr double rounding = 1e-4;
    const Vec2 place = in_plan(point);
    Leeway leeway;
    works.visit_beds(Rectangle{place, place}.grown(bed_edge_slack), [&](const Triangle& facet) {
        if (!is_over_facet(place, facet)) {
            return;
        }
        const double height = point.y - Incline(facet).at(place);
        if (is_ground || height < highest_ground_share * works.least_depth) {
            leeway.rise = std::min(leeway.rise, std::max(rounding, highest_ground_share * works.least_depth - height));
        } else {
            leeway.sink = std::min(leeway.sink, std::max(rounding, height - lowest_road_share * works.least_depth));
        }
    });
    return leeway;
}

SimplifyOptions options_for(const LayerPlan& layer, std::vector<double> tolerances) {
    SimplifyOptions options{std::move(tolerances), layer.paving.shared_vertices};
    if (const auto carved = std::dynamic_pointer_cast<const CarvedGround>(layer.ground)) {
        options.leeway = [carved, &layer](const Vec3& position) {
            return leeway_over_beds(carved->works(), layer.is_ground, layer.origin + position);
        };
    }
    return options;
}

using SharedMesh = std::shared_ptr<const MeshData>;

/// The most that any instance stretches each mesh along each axis.
std::map<SharedMesh, Vec3> greatest_scales(const std::vector<InstanceSet>& sets) {
    std::map<SharedMesh, Vec3> scales;
    for (const InstanceSet& set : sets) {
        for (std::size_t i = 0; i < set.count; ++i) {
            if (const SharedMesh& mesh = set.meshes[set.pick(i)]) {
                const Instance instance = set.at(i);
                Vec3& most = scales.try_emplace(mesh, limits::least_tolerance).first->second;
                most = glm::max(most, glm::abs(instance.pose.scale) * (1 + std::abs(instance.shear)));
            }
        }
    }
    return scales;
}

std::vector<SharedMesh> simplified_mesh(const MeshData& mesh, const SimplifyOptions& options) {
    std::vector<Surface> surfaces;
    std::vector<Geometry> parts;
    for (const Primitive& primitive : mesh.primitives) {
        surfaces.push_back(primitive.surface);
        parts.push_back(primitive.geometry);
    }
    std::vector<SharedMesh> levels;
    for (std::vector<Geometry>& level : simplified(surfaces, std::move(parts), options)) {
        MeshData simple = mesh;
        for (std::size_t i = 0; i < level.size(); ++i) {
            simple.primitives[i].geometry = std::move(level[i]);
        }
        levels.push_back(std::make_shared<const MeshData>(std::move(simple)));
    }
    return levels;
}

/// The sets again for each tolerance. Each mesh is simplified once, and its instances still share it.
std::vector<std::vector<InstanceSet>> simplified_sets(const std::vector<InstanceSet>& sets,
                                                      const std::vector<double>& tolerances) {
    std::map<SharedMesh, std::vector<SharedMesh>> simple;
    for (const auto& [mesh, scale] : greatest_scales(sets)) {
        simple[mesh] = simplified_mesh(*mesh, {.tolerances = tolerances, .scale = scale});
    }
    std::vector<std::vector<InstanceSet>> levels(tolerances.size(), sets);
    for (std::size_t level = 0; level < levels.size(); ++level) {
        for (InstanceSet& set : levels[level]) {
            for (SharedMesh& mesh : set.meshes) {
                mesh = simple.contains(mesh) ? simple[mesh][level] : mesh;
            }
        }
    }
    return levels;
}

void check_simplifying_work(const BlockSources& sources, const std::vector<InstanceSet>& sets, std::size_t levels) {
    std::uint64_t triangles = 0;
    std::ranges::for_each(sources, [&](const auto& source) { triangles += source->triangle_count(); });
    if (triangles * levels > limits::simplified_triangles) {
        throw Error(fmt::format(
            "this would simplify {} triangles, counted once for each level, past the limit of {}; use fewer levels or "
            "a simpler mesh, or split the job with --from and --to",
            triangles * levels, limits::simplified_triangles));
    }
    double instances = 0;
    std::ranges::for_each(sets, [&](const InstanceSet& set) { instances += static_cast<double>(set.count * levels); });
    check_piece_count(instances, "instances in simplified levels", "use fewer levels in --lod, or fewer pieces");
}

/// What the layer draws at each tolerance. Pieces that are draped by vertex all differ, so they are baked first.
std::vector<Node> simplified_levels(const LayerPlan& layer, const std::vector<double>& tolerances) {
    BlockSources sources = layer.outer_blocks();
    std::vector<InstanceSet> rigid;
    std::vector<InstanceSet> draped;
    for (const InstanceSet& set : layer.instances) {
        (set.footing.ground ? draped : rigid).push_back(set);
    }
    sources.push_back(bake_instances(draped, layer.origin));
    check_simplifying_work(sources, rigid, tolerances.size());
    std::vector<BlockSources> blocks = simplified_blocks(sources, options_for(layer, tolerances));
    std::vector<std::vector<InstanceSet>> instances = simplified_sets(rigid, tolerances);
    std::vector<Node> levels;
    levels.reserve(tolerances.size());
    for (std::size_t level = 0; level < tolerances.size(); ++level) {
        levels.push_back({.blocks = std::move(blocks[level]), .instances = std::move(instances[level])});
    }
    return levels;
}

}  // namespace

void check_detail_options(const EngineOptions& options) {
    if (!(options.simplify >= 0 && std::isfinite(options.simplify))) {
        throw Error("the distance to simplify by must be 0 or more, and finite");
    }
    if (options.lod.size() > limits::detail_levels) {
        throw Error(fmt::format("--lod has {} distances, past the limit of {}; give fewer", options.lod.size(),
                                limits::detail_levels));
    }
    double before = options.simplify;
    for (const double distance : options.lod) {
        if (!(distance > before && std::isfinite(distance))) {
            throw Error(fmt::format("--lod has {} m after {} m; give distances that rise, from above any --simplify",
                                    distance, before));
        }
        before = distance;
    }
}

void add_simplified_collider(LayerPlan& layer) {
    layer.add_collider(simplified_shapes(layer.outer_blocks(), options_for(layer, {layer.engine.collider_tolerance})));
}

void apply_detail_options(LayerPlan& layer) {
    const EngineOptions& options = layer.engine;
    const bool has_levels = !options.lod.empty() && !layer.motion;
    std::vector<double> tolerances = has_levels ? options.lod : std::vector<double>();
    tolerances.insert(tolerances.begin(), options.simplify > 0 ? 1 : 0, options.simplify);
    if (tolerances.empty()) {
        return;
    }
    std::vector<Node> levels = simplified_levels(layer, tolerances);
    Node whole{.blocks = std::exchange(layer.blocks, {}), .instances = std::exchange(layer.instances, {})};
    if (options.simplify == 0) {
        levels.insert(levels.begin(), std::move(whole));
    }
    if (!has_levels) {
        layer.blocks = std::move(levels.front().blocks);
        layer.instances = std::move(levels.front().instances);
        if (layer.motion && layer.motion->mesh) {
            layer.motion->mesh = layer.instances.front().meshes.front();
        }
        return;
    }
    for (std::size_t level = 0; level < levels.size(); ++level) {
        Node child = layer.child(fmt::format("_LOD{}", level));
        child.detail_level = level;
        child.blocks = std::move(levels[level].blocks);
        child.instances = std::move(levels[level].instances);
        layer.children.insert(layer.children.begin() + static_cast<std::ptrdiff_t>(level), std::move(child));
    }
}

}  // namespace splinecast
