// The mesh that is being simplified, with its adjacency. It never changes, and every result is measured against it.
#pragma once

#include <span>

#include "mesh/simplify/corner_table.hpp"
#include "mesh/simplify/simplify_options.hpp"

namespace splinecast {

/// A *place* is a position, which several vertices may share. A *wedge* is the vertices of one place between which the
/// material, the UVs and the colours are continuous, and is named by one of them. A *rim* is an edge where the surface
/// ends, branches, or has a seam in any of those; its half-edges have no twins.
struct Original : CornerTable {
    enum class Freedom : std::uint8_t {
        inner,  // The place is on no rim.
        rim,    // It is on just one, and may slide along it.
        fixed,
    };

    struct Place {
        std::array<Index, 2> along_rim{no_index, no_index};  // Its two neighbours, if its freedom is `rim`.
        Freedom freedom = Freedom::inner;
        bool is_lone = true;  // It has just one vertex.
    };

    Original(std::span<const Surface> surfaces, std::vector<Geometry> geometry, const SimplifyOptions& options);

    std::vector<Geometry> parts;
    std::vector<Index> first_vertices;  // Of each part, and then the count.
    std::vector<Place> places;
    std::vector<glm::vec3> positions;  // For each place, at the options' scale.
    std::vector<Leeway> leeways;       // For each place. Empty if none is limited.

    // For each vertex:
    std::vector<Index> place_of;
    std::vector<Index> wedge_of;
    std::vector<float> gradients;  // As `attributes`: for a wedge, the most that each changes in a metre on its faces.

    [[nodiscard]] Index place_at(Index corner) const { return place_of[vertices[corner]]; }
    [[nodiscard]] Index wedge_at(Index corner) const { return wedge_of[vertices[corner]]; }
    [[nodiscard]] Vec3 position_of(Index vertex) const { return positions[place_of[vertex]]; }
    [[nodiscard]] Index face_count() const { return static_cast<Index>(vertices.size() / 3); }

    /// Whether two corners of the face are in one place. Such a face is left out of everything.
    [[nodiscard]] bool is_collapsed(Index face) const;

    /// Of length twice the face's area.
    [[nodiscard]] Vec3 normal_of(Index face) const {
        return face_normal({position_of(vertices[3 * face]), position_of(vertices[3 * face + 1]),
                            position_of(vertices[3 * face + 2])});
    }

    [[nodiscard]] std::span<const Index> corners_at(Index place) const {
        return std::span(corners_).subspan(first_corners_[place], first_corners_[place + 1] - first_corners_[place]);
    }

private:
    void gather_parts(const SimplifyOptions& options);
    void list_corners();
    void find_twins();
    void find_wedges();
    void find_rims();
    void find_gradients();

    std::vector<Index> corners_;  // Place by place.
    std::vector<Index> first_corners_;
};

}  // namespace splinecast
