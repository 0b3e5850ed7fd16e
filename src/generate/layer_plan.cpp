#include "generate/layer_plan.hpp"

#include <utility>

#include <fmt/core.h>

namespace splinecast {
namespace {

/// Metres. Here a float's steps reach a millimetre.
constexpr double far_from_origin = 10'000;

constexpr double most_stretch = 0.25;

}  // namespace

Vec3 origin_for(const Box& bounds) {
    return bounds.reach() > far_from_origin ? glm::round(bounds.centre()) + 0.0 : Vec3(0);
}

std::string chunk_name(const LayerPlan& layer, std::size_t chunk) {
    return layer.engine.chunk_length > 0 ? fmt::format("{}_chunk_{}", layer.name, chunk) : layer.name;
}

std::string collider_name(const LayerPlan& layer, std::size_t chunk) {
    return chunk_name(layer, chunk) + (layer.engine.collider == Collider::godot ? "-colonly" : "_collider");
}

LayerPlan start_layer(const std::vector<Path>& paths, const LayoutOptions& options, const std::string& default_name) {
    LayerPlan layer{.name = options.name.empty() ? default_name : options.name, .engine = options.engine};
    if (!(options.engine.chunk_length >= 0 && options.engine.collider_tolerance > 0)) {
        throw Error("a chunk's length must be 0 or more, and a collider's tolerance above 0");
    }
    if (paths.empty()) {
        throw Error(fmt::format("{} has no path to follow; give it one", layer.name));
    }
    Box bounds;
    for (const Path& path : paths) {
        bounds.add(path.spline().curve().bounds());
    }
    layer.origin = origin_for(bounds);
    return layer;
}

std::vector<std::shared_ptr<const MeshData>> mesh_list(const std::vector<Mesh>& meshes) {
    std::vector<std::shared_ptr<const MeshData>> list(std::max<std::size_t>(1, meshes.size()));
    std::ranges::transform(meshes, list.begin(), &Mesh::data);
    return list;
}

void note_stretch(LayerPlan& layer, double stretch, const Subject& subject, const Run& place,
                  Diagnostics& diagnostics) {
    constexpr double rounding = 1e-6;
    constexpr double percent = 100;
    if (std::abs(stretch - 1) > std::abs(layer.stretch - 1)) {
        layer.stretch = stretch;
    }
    if (std::abs(stretch - 1) > most_stretch + rounding) {
        subject.warn(WarningKind::stretch, place,
                     fmt::format("the pieces are {:.0f}% of their true length; change the count, the spacing or the "
                                 "mesh's scale, or use --fit cut",
                                 stretch * percent),
                     diagnostics);
    }
}

Layer::Layer(std::shared_ptr<const LayerPlan> plan) : plan_(std::move(plan)) {}

const std::string& Layer::name() const {
    return plan_->name;
}

double Layer::length() const {
    return plan_->length;
}

std::size_t Layer::pieces() const {
    return plan_->pieces;
}

double Layer::stretch() const {
    return plan_->stretch;
}

std::uint64_t Layer::triangles() const {
    std::uint64_t count = 0;
    for (const auto& source : plan_->bent) {
        count += source->triangle_count();
    }
    for (const InstanceSet& set : plan_->rigid) {
        for (const std::size_t mesh : set.drawn_meshes()) {
            count += set.uses(mesh) * set.meshes[mesh]->triangle_count();
        }
    }
    return count;
}

}  // namespace splinecast
