// The tiles that one side of a layer is built from, ready to bend.
#pragma once

#include "layout/posture.hpp"
#include "mesh/tile/tile.hpp"
#include "network/network.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Throws if the width options contradict each other or the layout.
void check_width_options(const LayoutOptions& layout, const WidthOptions& width);

/// Whole pieces would leave a hole before a junction, so there the last is cut.
[[nodiscard]] inline Fit fit_up_to(const std::optional<Mouth>& mouth, Fit fit) {
    return mouth && fit == Fit::whole ? Fit::cut : fit;
}

struct TileKit {
    /// With `turned`, tiles are rotated by 180° about their up axis. End pieces are mirrored across instead, which
    /// faces them the same way and still leaves their closed ends outward.
    TileKit(const std::vector<MeshData>& variants, const std::optional<MeshData>& start_mesh,
            const std::optional<MeshData>& end_mesh, bool turned, const LayoutOptions& layout,
            const WidthOptions& width);

    /// The variants, then any end pieces, and then any clipped copies.
    std::vector<Tile> tiles;
    /// For each tile, the index of the tile whose surfaces it has: its own, unless it is a clipped copy.
    std::vector<std::size_t> sources;
    std::size_t variant_count = 0;
    std::optional<std::uint32_t> start;
    std::optional<std::uint32_t> end;
    Posture posture;

    /// The pieces for a run's start and its end. A ring has none, and nor has an end that a junction goes on from.
    [[nodiscard]] std::array<std::optional<std::uint32_t>, 2> ends_for(
        const Interval& run, const std::array<std::optional<Mouth>, 2>& mouths) const {
        return {run.ring || mouths[0] ? std::nullopt : start, run.ring || mouths[1] ? std::nullopt : end};
    }

    /// Adds a copy of a tile, clipped to `length` metres, and returns its index. Nothing if no triangle is left of it.
    std::optional<std::uint32_t> add_clipped(std::uint32_t tile, double length);
};

}  // namespace splinecast
