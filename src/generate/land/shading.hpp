// What each triangle of the ground's mesh is, and the normals that follow from that.
#pragma once

#include <map>

#include "terrain/meshing/ground_mesh.hpp"

namespace splinecast {

/// Triangles of one relief are shaded smoothly together, and there is a hard edge between two reliefs.
enum class Relief : std::uint8_t { natural, cliff, bed, bank, wall };

class Shading {
public:
    /// The mesh must outlive this object, but a patch may be emptied once its normals have been taken.
    explicit Shading(const GroundMesh& mesh);

    [[nodiscard]] Relief relief_of(std::size_t patch, std::size_t triangle) const { return reliefs_[patch][triangle]; }

    /// The unit normal at each corner of each of the patch's triangles. It is the same on both sides of a border.
    [[nodiscard]] std::vector<glm::vec3> corner_normals(std::size_t patch) const;

private:
    static constexpr std::size_t relief_count = 5;

    /// For each relief, the sum of the normals of the triangles that meet at a vertex, weighted by area.
    using Sums = std::array<glm::vec3, relief_count>;

    [[nodiscard]] std::vector<Sums> sums_in(std::size_t patch) const;

    const GroundMesh* mesh_;
    std::vector<std::vector<Relief>> reliefs_;
    std::map<std::pair<int, int>, Sums> on_borders_;
};

}  // namespace splinecast
