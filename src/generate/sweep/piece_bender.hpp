// Bends one piece of a tile into a block, slice by slice.
#pragma once

#include "generate/bend/bend_slice.hpp"
#include "generate/sweep/piece.hpp"

namespace splinecast {

/// All that it is given must outlive it.
class PieceBender {
public:
    PieceBender(const Bend& bend, const Tile& tile, const Piece& piece, const SlicedTile& sliced, const Vec3& origin)
        : bend_(bend), tile_(tile), piece_(piece), sliced_(sliced), origin_(origin), stretch_(piece.stretch(tile)) {}

    /// Writes the positions, normals and tangents of each primitive into its part, after the vertices that are `done`.
    void bend(std::span<const Counts> done, std::span<Geometry> parts);

    [[nodiscard]] double distance_of(std::size_t group) const {
        return piece_.distance_of(tile_, sliced_.groups[group].first);
    }

private:
    [[nodiscard]] SliceMap map_at(std::size_t group) const;
    void bend_group(std::size_t group, const SliceMap& map) const;
    void bend_exactly(std::size_t first, std::size_t end) const;
    void bend_stretch(std::size_t first, std::size_t end) const;

    const Bend& bend_;
    const Tile& tile_;
    const Piece& piece_;
    const SlicedTile& sliced_;
    const Vec3& origin_;
    double stretch_;
    std::span<const Counts> done_;
    std::span<Geometry> parts_;
};

}  // namespace splinecast
