// What the readers of mesh files share: what they are given, and what they give.
#pragma once

#include <filesystem>
#include <span>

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

    /// Notes which of these things the file has, and a mesh cannot keep.
    void note_lost(std::initializer_list<std::pair<bool, const char*>> things) const;
};

/// What a reader gives: primitives, each with the transform of every copy of it to metres with +Y up.
struct MeshPart {
    Primitive primitive;
    std::vector<Matrix> places;
};
using MeshParts = std::vector<MeshPart>;

/// A file's triangles where they belong. Positions are floats relative to `origin`, so that a survey far from zero
/// keeps its millimetres.
struct MeshFile {
    std::vector<Primitive> primitives;
    Vec3 origin{};
};

/// Puts each part's copies in their places, as one primitive.
[[nodiscard]] MeshFile placed_parts(MeshParts parts);

/// A float's steps are half a millimetre at this many metres from zero.
constexpr double far_from_zero = 4096;

/// Positions as floats, relative to an origin among them.
struct LocalPositions {
    std::vector<glm::vec3> positions;
    Vec3 origin{};
};

/// The origin suits the positions that `used` names, or all if it is empty. It is zero wherever floats will do as they
/// are.
[[nodiscard]] LocalPositions localised(std::span<const Vec3> positions, std::span<const Index> used = {});

/// A vertex colour as OBJ, PLY, STL, FBX and DAE store it, which is sRGB, in linear light.
[[nodiscard]] glm::vec4 linear_colour(const glm::vec4& colour);

/// The layout of vertices that may have one UV set, and then one colour with its alpha.
[[nodiscard]] std::vector<Attribute> usual_attributes(bool has_uvs, bool has_colours);

/// Throws if a face has more corners than the limit.
void check_corner_count(std::size_t count, const Location& place);

}  // namespace splinecast
