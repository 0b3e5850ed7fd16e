#include "mesh/processing/prepare.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <glm/mat3x3.hpp>

#include "core/limits.hpp"
#include "mesh/processing/tidy.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

void check_options(const MeshOptions& options, const std::string& file) {
    if (!(options.scale.x > 0 && options.scale.y > 0 && options.scale.z > 0 && options.tile_length >= 0)) {
        throw Error({file}, "a mesh's scale and tile length must be above 0; to flip it, use mirror");
    }
    check_finite("the tile length", {options.tile_length});
    if (options.center && options.origin) {
        throw Error({file}, "a mesh cannot be both centred and given an origin; choose one");
    }
}

/// Stands the mesh up, turns its axis along +Z, and scales it.
glm::dmat3 orientation_of(const MeshOptions& options) {
    const glm::dmat3 stand = options.up == UpAxis::z ? glm::dmat3(x_axis, -z_axis, y_axis) : glm::dmat3(1);
    const bool along_x = options.axis == Axis::x || options.axis == Axis::minus_x;
    const bool backward = options.axis == Axis::minus_x || options.axis == Axis::minus_z;
    const Vec3 along = (along_x ? x_axis : z_axis) * (backward ? -1.0 : 1.0);
    const Vec3 across = glm::cross(y_axis, along) * (options.mirror ? -1.0 : 1.0);
    const Vec3& scale = options.scale;
    return glm::transpose(glm::dmat3(across * scale.x, y_axis * scale.y, along * scale.z)) * stand;
}

Matrix placement_of(const MeshOptions& options, const Box& file_bounds, bool is_far) {
    const glm::dmat3 orientation = orientation_of(options);
    Box turned;
    turned.add(orientation * file_bounds.min);
    turned.add(orientation * file_bounds.max);
    // A centred tile may lie anywhere along z, so one that is far away is brought to where floats are fine.
    const double along = is_far ? std::round(turned.centre().z) : 0;
    const Vec3 on_line =
        options.center ? Vec3(turned.centre().x, turned.min.y, along) : orientation * options.origin.value_or(Vec3(0));
    Matrix matrix(orientation);
    matrix[3] = glm::dvec4(-on_line, 1);
    return matrix;
}

}  // namespace

Box checked_bounds(const std::vector<Primitive>& primitives, const std::string& file) {
    if (count_triangles(primitives) == 0) {
        throw Error({file}, "the file holds no triangles; export a mesh with faces");
    }
    Box box;
    for (const Primitive& primitive : primitives) {
        for (const glm::vec3& position : primitive.geometry.positions) {
            if (!(glm::length(Vec3(position)) < infinity) || Box{position, position}.reach() > limits::coordinate) {
                throw Error({file},
                            fmt::format("the vertex at ({}, {}, {}) is past the limit of ±{:g}; check the units",
                                        position.x, position.y, position.z, limits::coordinate));
            }
            box.add(position);
        }
    }
    return box;
}

void check_base_triangle_count(double count, const std::string& file) {
    if (count > static_cast<double>(limits::base_mesh_triangles)) {
        throw Error({file},
                    fmt::format("the mesh has {:.10g} triangles or more, past the limit of {}; use a simpler one",
                                count, limits::base_mesh_triangles));
    }
}

MeshData prepare_mesh(std::vector<Primitive> primitives, const MeshOptions& options, const std::string& file,
                      const Vec3& origin) {
    check_options(options, file);
    checked_bounds(primitives, file);
    MeshData mesh{.file = file, .label = file, .primitives = tidy_primitives(std::move(primitives))};

    const Box local = checked_bounds(mesh.primitives, file);
    mesh.from_file = placement_of(options, {local.min + origin, local.max + origin}, origin != Vec3(0));
    for (Primitive& primitive : mesh.primitives) {
        transform_geometry(primitive.geometry, mesh.from_file * translation_by(origin));
    }
    mesh.bounds = checked_bounds(mesh.primitives, file);
    if (origin != Vec3(0)) {
        mesh.exact_bounds.emplace().add(mesh.from_file * glm::dvec4(local.min + origin, 1));
        mesh.exact_bounds->add(mesh.from_file * glm::dvec4(local.max + origin, 1));
    }

    const double middle = mesh.bounds.centre().z;
    mesh.tile_start = options.tile_length > 0 ? middle - options.tile_length / 2 : mesh.bounds.min.z;
    mesh.tile_end = options.tile_length > 0 ? middle + options.tile_length / 2 : mesh.bounds.max.z;
    mesh.post_z = options.center ? middle : 0;
    return mesh;
}

}  // namespace splinecast
