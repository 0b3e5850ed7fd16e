// What stands behind a Layer: everything that a writer needs, with no vertex made yet.
#pragma once

#include <memory>
#include <string>
#include <vector>

#include "model/block_source.hpp"
#include "model/instances.hpp"
#include "path/offset/line.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// A camera or a mesh in each frame. No rotation has the opposite sign from the one before it.
struct Motion {
    struct Moment {
        double time = 0;
        Vec3 position{};
        glm::dquat rotation{};
    };

    std::vector<Moment> moments;
    std::shared_ptr<const MeshData> mesh;  // Null: a camera.
    double fov = 0;                        // Radians.
};

struct LayerPlan {
    std::string name;

    /// Floats are stored relative to this, so that a layer far from the world's origin keeps its precision.
    Vec3 origin{};

    std::vector<std::shared_ptr<const BlockSource>> bent;  // Their vertices are relative to `origin`.
    std::vector<InstanceSet> rigid;
    Instancing instancing = Instancing::nodes;
    std::optional<Motion> motion;

    EngineOptions engine;
    std::vector<std::shared_ptr<const BlockSource>> colliders;  // Relative to `origin` too.

    std::optional<Line> course;  // The first path, on its ground, for a picture that looks along it.

    double length = 0;
    std::size_t pieces = 0;
    double stretch = 1;
};

/// What vertices within these bounds are stored relative to.
[[nodiscard]] Vec3 origin_for(const Box& bounds);

/// The name of a node that holds one chunk of the layer, or that chunk's collider.
[[nodiscard]] std::string chunk_name(const LayerPlan& layer, std::size_t chunk);
[[nodiscard]] std::string collider_name(const LayerPlan& layer, std::size_t chunk);

}  // namespace splinecast
