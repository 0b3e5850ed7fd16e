// What the readers of mesh files share: what they are given, and what they give.
#pragma once

#include <filesystem>

#include "core/geometry.hpp"
#include "formats/mesh_file/object_tree.hpp"
#include "mesh/transform.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

struct MeshReading {
    std::filesystem::path file;
    std::filesystem::path project;  // As in MeshOptions.
    ObjectTree& objects;            // The reader lists the file's objects here, and reads only those that are used.
    Inputs& inputs;

    /// Adds a note that starts with the file's name.
    void note(const std::string& text) const;
};

/// A file's triangles, in metres with +Y up and its node transforms applied. Positions are floats relative to `origin`,
/// so that a survey far from zero keeps its millimetres.
struct MeshFile {
    std::vector<Primitive> primitives;
    Vec3 origin{};

    /// Moves a primitive to its place in the file, and adds it. The first one sets the origin.
    void add(Primitive primitive, const Matrix& place);

    /// Adds one primitive that holds a copy of this one at each place.
    void add_copies(const Primitive& primitive, const std::vector<Matrix>& places);
};

/// A float's steps are half a millimetre at this many metres from zero.
constexpr double far_from_zero = 4096;

/// An origin for positions near this one. It is zero on each axis where floats will do as they are.
[[nodiscard]] Vec3 origin_near(const Vec3& position);

/// A vertex colour as OBJ, PLY, STL, FBX and DAE store it, which is sRGB, in linear light.
[[nodiscard]] glm::vec4 linear_colour(const glm::vec4& colour);

/// The layout of vertices that may have one UV set, and then one colour with its alpha.
[[nodiscard]] std::vector<Attribute> usual_attributes(bool has_uvs, bool has_colours);

/// Throws if a face has more corners than the limit.
void check_corner_count(std::size_t count, const Location& place);

}  // namespace splinecast
