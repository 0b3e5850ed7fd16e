#include "model/layer_plan.hpp"

#include <utility>

#include <fmt/core.h>

namespace splinecast {
namespace {

/// Metres. Here a float's steps reach a millimetre.
constexpr double far_from_origin = 10'000;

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
