#include "generate/sweep/tile_kit.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "mesh/tile/reshape.hpp"
#include "mesh/tile/tile_ends.hpp"
#include "mesh/tile/tile_joins.hpp"

namespace splinecast {
namespace {

void check_widths(const std::vector<MeshData>& variants, const WidthOptions& width) {
    constexpr double least_share = 1e-4;
    for (const MeshData& mesh : variants) {
        const Vec3 size = mesh.bounds.size();
        if (width.fit &&
            !(width.keep_edges >= 0 && size.x - 2 * width.keep_edges > least_share * std::max(size.x, size.y))) {
            throw Error({mesh.file}, fmt::format("it is {:.4g} m across, which leaves nothing to stretch between two "
                                                 "edges of {} m; use a wider mesh or a smaller --keep-edges",
                                                 size.x, width.keep_edges));
        }
    }
}

}  // namespace

void check_width_options(const LayoutOptions& layout, const WidthOptions& width) {
    check_finite("the width of the kept edges", {width.keep_edges});
    if (!width.fit && width.keep_edges != 0) {
        throw Error("edges are kept only while the rest is stretched; add --fit-width, or leave --keep-edges out");
    }
    if (width.fit && layout.side != Side::none) {
        throw Error(
            "a mesh cannot both span the path's width and follow one edge of it; leave out --fit-width or --side");
    }
}

TileKit::TileKit(const std::vector<MeshData>& variants, const std::optional<MeshData>& start_mesh,
                 const std::optional<MeshData>& end_mesh, bool turned, const LayoutOptions& layout,
                 const WidthOptions& width)
    : variant_count(variants.size()), posture{layout.upright} {
    check_width_options(layout, width);
    check_widths(variants, width);
    const Box& first = variants.front().bounds;
    std::vector<float> partings;
    if (width.fit) {
        posture.width = {first.min.x, first.max.x, width.keep_edges};
        partings.assign(width.keep_edges > 0 ? 1 : 0, static_cast<float>(first.min.x + width.keep_edges));
        partings.resize(2 * partings.size(), static_cast<float>(first.max.x - width.keep_edges));
    }
    const auto add = [&](const MeshData& mesh, const Vec3& signs) {
        sources.push_back(tiles.size());
        tiles.emplace_back(turned ? flipped(mesh, signs) : mesh).partings = partings;
        return static_cast<std::uint32_t>(sources.back());
    };
    for (const MeshData& mesh : variants) {
        add(width.fit ? spread_across(mesh, first.min.x, first.max.x, width.keep_edges) : mesh, {-1, 1, -1});
    }
    const auto add_end = [&](const MeshData& mesh) {
        return add(flattened_if_flat(partings.empty() ? mesh : parted_across(mesh, partings.front(), partings.back())),
                   {-1, 1, 1});
    };
    start = start_mesh ? std::optional(add_end(*start_mesh)) : std::nullopt;
    end = end_mesh ? std::optional(add_end(*end_mesh)) : std::nullopt;
    match_end_outlines(tiles);
    std::vector<JoinedEnd> joined;
    for (std::size_t i = 0; i < tiles.size(); ++i) {
        for (const bool far : {false, true}) {
            if (i != (far ? end : start)) {
                joined.push_back({&tiles[i], far});
            }
        }
    }
    smooth_joins(joined);
}

std::optional<std::uint32_t> TileKit::add_clipped(std::uint32_t tile, double length) {
    Tile copy = clipped(tiles[tile], tiles[tile].snapped(static_cast<float>(tiles[tile].start + length)));
    if (copy.length() <= 0 || copy.triangle_count() == 0) {
        return std::nullopt;
    }
    tiles.push_back(std::move(copy));
    sources.push_back(tile);
    return static_cast<std::uint32_t>(tiles.size() - 1);
}

}  // namespace splinecast
