#include "generate/rigid/rigid_collider.hpp"

#include <map>

#include "mesh/simplify/simplify.hpp"
#include "model/bake.hpp"

namespace splinecast {
namespace {

/// A box as triangles. A corner's index has a bit set for each axis on which the corner is at the high side.
Geometry box_geometry(const Box& box) {
    constexpr unsigned corners = 8;
    Geometry geometry;
    for (unsigned corner = 0; corner < corners; ++corner) {
        const glm::bvec3 high(corner & 1U, corner & 2U, corner & 4U);
        geometry.positions.emplace_back(glm::mix(box.min, box.max, high));
        geometry.normals.emplace_back(glm::normalize(glm::mix(Vec3(-1), Vec3(1), high)));
    }
    for (unsigned axis = 0; axis < 3; ++axis) {
        const Index far = 1U << axis;
        const Index u = 1U << ((axis + 1) % 3);
        const Index v = 1U << ((axis + 2) % 3);
        geometry.indices.insert(geometry.indices.end(),
                                {0, v, u + v, 0, u + v, u, far, far + u, far + u + v, far, far + u + v, far + v});
    }
    return geometry;
}

/// Whether a post is within every panel's cross-section, to the tolerance.
bool is_hidden_by_panels(const MeshData& post, const LayerPlan& layer) {
    const auto hides = [&](const std::shared_ptr<const MeshData>& panel) {
        const Vec2 beyond =
            panel ? glm::max(Vec2(panel->bounds.min - post.bounds.min), Vec2(post.bounds.max - panel->bounds.max))
                  : Vec2(infinity);
        return std::max(beyond.x, beyond.y) <= layer.engine.collider_tolerance;
    };
    return std::ranges::all_of(layer.instances, [&](const InstanceSet& set) {
        return set.part != Part::panel || std::ranges::all_of(set.meshes, hides);
    });
}

/// Whether a post has a vertex near every corner of its box. A lamp with an arm does not, and its box would be a wall
/// that nobody sees.
bool fills_its_box(const MeshData& post) {
    constexpr double nearest_vertex = 0.5;  // Metres from each corner.
    return std::ranges::all_of(box_geometry(post.bounds).positions, [&](const glm::vec3& corner) {
        return std::ranges::any_of(post.primitives, [&](const Primitive& primitive) {
            return std::ranges::any_of(primitive.geometry.positions, [&](const glm::vec3& position) {
                return glm::distance(position, corner) < nearest_vertex;
            });
        });
    });
}

std::shared_ptr<const MeshData> collider_of(const MeshData& mesh, Part part, const LayerPlan& layer) {
    if (part == Part::post && is_hidden_by_panels(mesh, layer)) {
        return nullptr;
    }
    const bool is_box = part == Part::panel || (part == Part::post && fills_its_box(mesh));
    std::vector<Geometry> parts;
    std::ranges::transform(mesh.primitives, std::back_inserter(parts), &Primitive::geometry);
    return std::make_shared<const MeshData>(MeshData{
        .primitives = {
            {{}, is_box ? box_geometry(mesh.bounds) : simplified_shape(parts, {{layer.engine.collider_tolerance}})}}});
}

}  // namespace

void add_rigid_collider(LayerPlan& layer) {
    if (layer.engine.collider == Collider::none) {
        return;
    }
    std::map<std::pair<const MeshData*, Part>, std::shared_ptr<const MeshData>> made;
    std::vector<InstanceSet> sets = layer.instances;
    for (InstanceSet& set : sets) {
        for (std::shared_ptr<const MeshData>& mesh : set.meshes) {
            const auto [known, is_new] = made.try_emplace({mesh.get(), set.part});
            mesh = known->second = is_new && mesh ? collider_of(*mesh, set.part, layer) : known->second;
        }
    }
    layer.add_collider({bake_instances(sets, layer.origin)});
}

}  // namespace splinecast
