#include "mesh/tile/reshape.hpp"

#include <utility>

#include "mesh/pose.hpp"
#include "mesh/processing/cut.hpp"
#include "mesh/processing/weld.hpp"
#include "mesh/tile/tile.hpp"

namespace splinecast {

MeshData flipped(MeshData mesh, const Vec3& signs) {
    for (Primitive& primitive : mesh.primitives) {
        transform_geometry(primitive.geometry, Pose{.scale = signs}.matrix());
    }
    const Box old = std::exchange(mesh.bounds, {});
    mesh.bounds.add(old.min * signs);
    mesh.bounds.add(old.max * signs);
    if (signs.z < 0) {
        mesh.tile_start = -std::exchange(mesh.tile_end, -mesh.tile_start);
    }
    return mesh;
}

MeshData flattened_if_flat(MeshData mesh) {
    if (!mesh.has_length()) {
        mesh.tile_end = mesh.bounds.max.z = mesh.bounds.min.z = mesh.tile_start = 0;
        for (Primitive& primitive : mesh.primitives) {
            for (glm::vec3& position : primitive.geometry.positions) {
                position.z = 0;
            }
        }
    }
    return mesh;
}

MeshData parted_across(MeshData mesh, float first, float second) {
    const Matrix x_to_z(glm::dmat3(z_axis, x_axis, y_axis));  // This only swaps coordinates, so loses no bits.
    const float far = std::numeric_limits<float>::max();
    const auto noise = static_cast<float>(Tile::noise_share * mesh.bounds.reach());
    for (Primitive& primitive : mesh.primitives) {
        for (glm::vec3& position : primitive.geometry.positions) {
            for (const float plane : {first, second}) {
                position.x = std::abs(position.x - plane) <= noise ? plane : position.x;
            }
        }
        transform_geometry(primitive.geometry, x_to_z);
        primitive.geometry = cut_geometry(primitive.geometry, {{-far, first, second, far}});
        transform_geometry(primitive.geometry, glm::transpose(x_to_z));
        weld_vertices(primitive.geometry);
    }
    return mesh;
}

MeshData spread_across(MeshData mesh, double least, double most, double edge) {
    const Vec2 middle(mesh.bounds.min.x + edge, mesh.bounds.max.x - edge);
    const Vec2 planes = glm::vec2(middle);
    if (edge > 0) {
        mesh = parted_across(std::move(mesh), static_cast<float>(planes.x), static_cast<float>(planes.y));
    }
    if (mesh.bounds.min.x == least && mesh.bounds.max.x == most) {
        return mesh;
    }
    const Vec3 normal_scale((middle.y - middle.x) / (most - least - 2 * edge), 1, 1);
    for (Primitive& primitive : mesh.primitives) {
        for (std::size_t i = 0; i < primitive.geometry.positions.size(); ++i) {
            float& x = primitive.geometry.positions[i].x;
            const double inner = std::clamp<double>(x, planes.x, planes.y);
            if (edge == 0 || (x > planes.x && x < planes.y)) {
                primitive.geometry.normals[i] = glm::normalize(Vec3(primitive.geometry.normals[i]) * normal_scale);
            }
            x = static_cast<float>(std::lerp(least + edge, most - edge, (inner - planes.x) / (planes.y - planes.x)) +
                                   (x - inner));
        }
    }
    mesh.bounds.min.x = least;
    mesh.bounds.max.x = most;
    return mesh;
}

}  // namespace splinecast
