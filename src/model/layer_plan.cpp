#include "model/layer_plan.hpp"

#include <algorithm>
#include <utility>

namespace splinecast {
namespace {

/// At this distance from the origin, in metres, floats are about a millimetre apart.
constexpr double far_from_origin = 10'000;

}  // namespace

Vec3 origin_for(const Box& bounds) {
    return bounds.reach() > far_from_origin ? glm::round(bounds.centre()) + 0.0 : Vec3(0);
}

BlockSources LayerPlan::outer_blocks() const {
    BlockSources outer = blocks;
    for (std::shared_ptr<const BlockSource>& source : outer) {
        source = welded.contains(source) ? welded.at(source) : source;
    }
    return outer;
}

void LayerPlan::add_collider(BlockSources sources) {
    Node& collider = children.emplace_back(child(engine.collider == Collider::godot ? "-colonly" : "_collider"));
    collider.is_collider = true;
    collider.blocks = std::move(sources);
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
    for (const Node* node : plan_->subtree()) {
        count += node->is_drawn() ? node->triangle_count() : 0;
    }
    return count;
}

}  // namespace splinecast
