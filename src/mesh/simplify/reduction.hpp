// The simplified mesh, as it stands after some collapses.
#pragma once

#include "mesh/simplify/original.hpp"

namespace splinecast {

/// Faces keep their original numbers. Each wedge that has been removed is listed under a face that it is near.
struct Reduction {
    /// Starts as the whole mesh, which must outlive it.
    explicit Reduction(const Original& original)
        : mesh(&original),
          wedges(original.vertices.size()),
          first_covered(original.face_count(), no_index),
          next_covered(original.place_of.size(), no_index),
          is_removed(original.places.size()) {
        for (Index corner = 0; corner < wedges.size(); ++corner) {
            wedges[corner] = original.wedge_at(corner);
        }
        for (Index face = 0; face < original.face_count(); ++face) {
            if (original.is_collapsed(face)) {
                remove_face(face);
            }
        }
    }

    const Original* mesh;
    std::vector<Index> wedges;             // For each corner. `no_index` if its face is gone.
    std::vector<Index> first_covered;      // For each face, the start of its list.
    std::vector<Index> next_covered;       // For each wedge.
    std::vector<std::uint8_t> is_removed;  // For each place.

    [[nodiscard]] bool has_face(Index face) const { return wedges[3 * face] != no_index; }
    [[nodiscard]] Index place_at(Index corner) const { return mesh->place_of[wedges[corner]]; }
    [[nodiscard]] std::array<Index, 3> wedges_of(Index face) const {
        return {wedges[3 * face], wedges[3 * face + 1], wedges[3 * face + 2]};
    }

    void remove_face(Index face) { std::fill_n(&wedges[3 * face], 3, no_index); }

    void cover(Index wedge, Index face) {
        next_covered[wedge] = first_covered[face];
        first_covered[face] = wedge;
    }

    /// Walks along a rim from a place, starting to one side of it. Visits each removed place on the way, and gives the
    /// first that remains.
    template <typename Visit>
    [[nodiscard]] Index walk_rim(Index place, std::size_t side, const Visit& visit) const {
        Index next = mesh->places[place].along_rim[side];
        while (is_removed[next] != 0) {
            visit(next);
            const auto [one, other] = mesh->places[next].along_rim;
            const Index before = place;
            place = next;
            next = one == before ? other : one;
        }
        return next;
    }

    /// The places that remain on either side of one on a rim.
    [[nodiscard]] std::array<Index, 2> rim_ends(Index place) const {
        return {walk_rim(place, 0, [](Index) {}), walk_rim(place, 1, [](Index) {})};
    }
};

/// Faces from `first` up to `end`.
struct FaceRange {
    Index first = 0;
    Index end = 0;
};

}  // namespace splinecast
