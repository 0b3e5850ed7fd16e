// What stands behind a Layer: one of a model's root nodes, and the figures of how it was fitted.
#pragma once

#include "model/node.hpp"
#include "model/paving.hpp"

namespace splinecast {

struct LayerPlan : Node {
    EngineOptions engine;
    std::optional<Line> course;  // The first path, on its ground, for a picture that looks along it.
    double length = 0;
    std::size_t pieces = 0;
    double stretch = 1;
    bool is_rigid = false;  // It is made of instances that stand still, though it may have none.
    bool is_ruled = false;  // Rules or junctions chose its runs, so they may be short.
    bool has_junctions = false;
    bool is_left_empty = false;  // Its rules left nothing, which is no fault.
    Paving paving;

    /// Adds the source's blocks to the child node that is the layer's collider. The vertices are relative to `origin`.
    void add_collider(std::shared_ptr<const BlockSource> source);
};

/// The origin that vertices within these bounds are stored relative to.
[[nodiscard]] Vec3 origin_for(const Box& bounds);

}  // namespace splinecast
