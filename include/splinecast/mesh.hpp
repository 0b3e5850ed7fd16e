// What the generators take besides a path: meshes, terrains, obstacles and paints.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec3.hpp>

#include "splinecast/path.hpp"

namespace splinecast {

enum class Axis { z, minus_z, x, minus_x };

/// How a mesh is turned and placed, so that +Y is up, +Z runs along the path and the origin is on the line.
struct MeshOptions {
    UpAxis up = UpAxis::y;
    Axis axis = Axis::z;  ///< Once the mesh stands up, the axis that runs along the path.
    glm::dvec3 scale{1};  ///< Scale factors after turning: across, up, along. Each above 0.
    bool center = false;  ///< Centre the mesh across the path and put its base at y = 0. A post or prop: along it too.
    std::optional<glm::dvec3> origin;  ///< Instead of `center`, the point in the file that sits on the line.
    bool mirror = false;               ///< Negate x after turning, keeping faces outward.
    double tile_length = 0;  ///< Metres of the mesh's middle that make a tile; the rest overhangs. 0: the whole mesh.

    /// A glTF file's buffers may lie in or below this folder, as well as the file's own folder and the working folder.
    std::filesystem::path project;

    /// Use only the nodes or objects with these names, and their children. `*` stands for any text. Empty: all that the
    /// file shows.
    std::vector<std::string> objects;
};

struct MeshData;

/// Triangles and materials, with the mesh options applied. It never changes, and is cheap to copy. Its accessors do not
/// fail.
class Mesh {
public:
    /// For the library's own use: meshes come from `read_mesh` and `make_mesh`.
    explicit Mesh(std::shared_ptr<const MeshData> data);

    /// Gives the number of triangles, at least one.
    [[nodiscard]] std::size_t triangle_count() const;

    /// These two give the corners of the mesh's axis-aligned bounding box, in metres, after it is turned and placed.
    [[nodiscard]] glm::dvec3 min() const;
    [[nodiscard]] glm::dvec3 max() const;

    /// For the library's own use.
    [[nodiscard]] const std::shared_ptr<const MeshData>& data() const { return data_; }

private:
    std::shared_ptr<const MeshData> data_;
};

class Ground;

/// Heights to lay things on. It never changes, and is cheap to copy.
class Terrain {
public:
    /// For the library's own use: terrains come from `read_terrain` and `make_terrain`.
    explicit Terrain(std::shared_ptr<const Ground> ground) : ground_(std::move(ground)) {}

    /// For the library's own use.
    [[nodiscard]] const std::shared_ptr<const Ground>& ground() const { return ground_; }

private:
    std::shared_ptr<const Ground> ground_;
};

struct ObstacleData;

/// A mesh to keep clear of. It never changes, and is cheap to copy.
class Obstacle {
public:
    /// For the library's own use: obstacles come from `read_obstacle`.
    explicit Obstacle(std::shared_ptr<const ObstacleData> data) : data_(std::move(data)) {}

    /// For the library's own use.
    [[nodiscard]] const ObstacleData& data() const { return *data_; }

private:
    std::shared_ptr<const ObstacleData> data_;
};

struct Material;

/// The look of an extrusion. It never changes, and is cheap to copy.
class Paint {
public:
    /// For the library's own use: paints come from `read_paint`.
    explicit Paint(std::shared_ptr<const Material> material) : material_(std::move(material)) {}

    /// For the library's own use.
    [[nodiscard]] const std::shared_ptr<const Material>& material() const { return material_; }

private:
    std::shared_ptr<const Material> material_;
};

}  // namespace splinecast
