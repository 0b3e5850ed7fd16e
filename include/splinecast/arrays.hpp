// Paths and meshes from arrays, and a model as arrays, with no file anywhere.
//
// Everything is in metres, right-handed with +Y up.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "splinecast/generate.hpp"

namespace splinecast {

/// How a part of a mesh looks.
struct Appearance {
    std::string name;
    glm::dvec4 color{1};  ///< Linear red, green and blue, and opacity, each from 0 to 1. It tints the texture.
    std::string texture;  ///< The bytes of an image file, such as a PNG. Empty: no texture.
    bool double_sided = false;
};

/// Triangles of one material. Each array of attributes is empty, or has an entry for every position.
struct PartArrays {
    std::vector<glm::vec3> positions;
    std::vector<std::uint32_t> indices;  ///< Three for each triangle, anticlockwise from outside.
    std::vector<glm::vec3> normals;
    std::vector<glm::vec2> uvs;           ///< Texture coordinates. As in glTF, V runs down the image.
    std::vector<glm::vec4> colors;        ///< Vertex colours: linear red, green and blue, and opacity.
    std::optional<std::size_t> material;  ///< An index into the `materials` of its mesh or model.
};

struct MeshArrays {
    std::vector<PartArrays> parts;
    std::vector<Appearance> materials;
    std::string name = "mesh";  ///< What messages and output files call the mesh.
};

/// A layer, a layer's collider, or one chunk of either.
struct NodeArrays {
    std::string name;
    glm::dvec3 origin{};  ///< Add this to each position. It is 0 unless the layer reaches beyond 10 km.
    bool is_collider = false;
    std::vector<PartArrays> parts;  ///< One for each material and set of attributes. All have normals.
};

struct ModelArrays {
    std::vector<NodeArrays> nodes;
    std::vector<Appearance> materials;
};

/// Needs at least two points in different places. Gives the path through them, which is smooth unless the options say
/// otherwise; for roll, widths or handles, construct a Path from a PathDescription. Throws Error if a coordinate is not
/// finite or is past ±1e9, the path has no length, or an option is out of range.
[[nodiscard]] Path make_path(const std::vector<glm::dvec3>& points, const PathOptions& options = {});

/// Needs at least one triangle. Gives the mesh as `read_mesh` would from a file: vertices are welded, repeated faces
/// dropped and missing normals made. Throws Error, naming the part or the material, if an index is out of range, the
/// arrays differ in length, the indices are not in threes, a material's `color` is outside 0 to 1, or a texture is not
/// an image. Also throws Error if there are no triangles or too many, a position is not finite or is past ±1e9, or the
/// options are invalid.
[[nodiscard]] Mesh make_mesh(const MeshArrays& arrays, const MeshOptions& options = {});

/// Needs at least one triangle. Gives the ground that is the mesh's highest surface at each place. Throws Error for the
/// arrays that `make_mesh` refuses.
[[nodiscard]] Terrain make_terrain(const MeshArrays& arrays);

/// Gives every triangle of the layers, in their order. Instances are baked in, and a moving mesh is at its first frame.
/// A layer with no triangles, such as a camera, has no node. Unlike `write_model` it holds the whole model, and throws
/// std::bad_alloc if that does not fit. Throws Error if a part has too many vertices for its indices.
[[nodiscard]] ModelArrays to_arrays(const std::vector<Layer>& layers);

}  // namespace splinecast
