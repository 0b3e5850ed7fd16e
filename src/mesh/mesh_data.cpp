#include "mesh/mesh_data.hpp"

#include <set>
#include <utility>

#include <fmt/core.h>

#include "splinecast/diagnostics.hpp"
#include "splinecast/mesh.hpp"

namespace splinecast {

std::size_t MeshData::triangle_count() const {
    return count_triangles(primitives);
}

std::size_t MeshData::vertex_count() const {
    std::size_t count = 0;
    for (const Primitive& primitive : primitives) {
        count += primitive.geometry.positions.size();
    }
    return count;
}

std::size_t MeshData::material_count() const {
    std::set<const Material*> materials;
    for (const Primitive& primitive : primitives) {
        materials.insert(primitive.surface.material.get());
    }
    return materials.size() - materials.count(nullptr);
}

bool MeshData::has_length() const {
    // Relative to the mesh's size. Turning a flat mesh in floats leaves about 1e-7.
    constexpr double flat_share = 1e-5;
    return tile_length() > flat_share * glm::length(bounds.size());
}

void check_has_length(const MeshData& mesh) {
    const Vec3 size = mesh.bounds.size();
    if (!mesh.has_length()) {
        throw Error(
            {mesh.file},
            fmt::format("the mesh has no length along the path (it is {:.4g} m across, {:.4g} m high and {:.4g} m "
                        "long); turn it with --axis or --mesh-up, or give a longer --tile-length",
                        size.x, size.y, mesh.tile_length()));
    }
}

Mesh::Mesh(std::shared_ptr<const MeshData> data) : data_(std::move(data)) {}

std::size_t Mesh::triangle_count() const {
    return data_->triangle_count();
}

glm::dvec3 Mesh::min() const {
    return data_->bounds.min;
}

glm::dvec3 Mesh::max() const {
    return data_->bounds.max;
}

}  // namespace splinecast
