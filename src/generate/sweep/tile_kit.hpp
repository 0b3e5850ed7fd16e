// The tiles that one side of a layer is built from, ready to bend.
#pragma once

#include "layout/posture.hpp"
#include "mesh/tile/tile.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Throws if the two make no sense together.
void check_width_options(const LayoutOptions& layout, const WidthOptions& width);

struct TileKit {
    /// With `turned`, tiles are turned half about their up. End pieces are mirrored across instead, which faces them
    /// the same way and still leaves their closed ends outward.
    TileKit(const std::vector<MeshData>& variants, const std::optional<MeshData>& start_mesh,
            const std::optional<MeshData>& end_mesh, bool turned, const LayoutOptions& layout,
            const WidthOptions& width);

    /// The variants, then any end pieces, and then any clipped copies.
    std::vector<Tile> tiles;
    std::vector<std::size_t> sources;  // For each tile, the one whose surfaces it has: itself, unless it is a copy.
    std::size_t variant_count = 0;
    std::optional<std::uint32_t> start;
    std::optional<std::uint32_t> end;
    Posture posture;

    /// Adds a copy of a tile that is so many metres long, and gives its number. Nothing if no triangle is left of it.
    std::optional<std::uint32_t> add_clipped(std::uint32_t tile, double length);
};

}  // namespace splinecast
