// What stands behind a Layer: one of a model's root nodes, and the figures of how it was fitted.
#pragma once

#include "model/node.hpp"
#include "model/paving.hpp"

namespace splinecast {

struct LayerPlan : Node {
    EngineOptions engine;
    std::optional<Line> course;  // The first path, on its ground, for a picture that looks along it.
    std::vector<Spine> spines;   // Every path, on its ground, for a picture's annotations.
    double length = 0;
    std::size_t pieces = 0;
    double stretch = 1;
    bool is_rigid = false;  // It is made of instances that stand still, though it may have none.
    bool is_ruled = false;  // Rules or junctions chose its runs, so they may be short.
    bool has_junctions = false;
    bool is_left_empty = false;  // Its rules left nothing, which is no fault.
    bool is_ground = false;
    std::shared_ptr<const Ground> ground;  // What the layer stands on, or is. May be null.
    Paving paving;

    /// The rigid pieces as they were laid, for lists and counts. Simplifying may bake or repeat those that are drawn.
    std::vector<InstanceSet> laid;

    /// Some of `blocks` again, without the faces that their tiles bury. It is filled only if `is_simplified()`.
    std::map<std::shared_ptr<const BlockSource>, std::shared_ptr<const BlockSource>> welded;

    /// Whether anything is to be simplified from `blocks`.
    [[nodiscard]] bool is_simplified() const {
        return engine.collider != Collider::none || engine.simplify > 0 || !engine.lod.empty();
    }

    /// The blocks to simplify. A buried face would pin each join in place.
    [[nodiscard]] BlockSources outer_blocks() const;

    /// Adds the child node that is the layer's collider. The vertices are relative to `origin`.
    void add_collider(BlockSources sources);
};

/// The origin that vertices within these bounds are stored relative to.
[[nodiscard]] Vec3 origin_for(const Box& bounds);

}  // namespace splinecast
