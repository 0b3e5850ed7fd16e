#include "generate/sweep/bend_piece.hpp"

#include "mesh/grounding.hpp"

namespace splinecast {
namespace {

/// A piece with fewer slices has too few inside it to gain from a span.
constexpr std::size_t fewest_for_spans = 6;

/// A small step into the piece from either of its ends, in metres along the line, and 0 elsewhere. A piece often ends
/// on a crease in the ground, and is shaded by the ground on its own side.
double inward(const Piece& piece, double distance) {
    constexpr double step = 1e-3;
    return (distance == piece.from ? step : 0) - (distance == piece.to ? step : 0);
}

void bend_group(const SliceMap& map, const SlicedTile& sliced, std::size_t group, const PieceOutput& out) {
    for (std::size_t i = 0; i < out.parts.size(); ++i) {
        bend_slice(map, sliced.primitives[i], group, out.parts[i], out.done[i].vertices);
    }
}

/// A tile that overhangs meets its neighbours at the ends of its repeating range, and not only at its own.
void bend_by_spans(const Tile& tile, const Piece& piece, const SlicedTile& sliced, SliceMaps& maps,
                   const PieceOutput& out) {
    const std::size_t count = sliced.groups.size();
    maps.set_slicing({piece.stretch(tile), (piece.to - piece.from) / static_cast<double>(count - 1), tile.reach});
    for (std::size_t group = 0; group < count; ++group) {
        const float z = sliced.groups[group].first;
        const double distance = piece.distance_of(tile, z);
        if (distance == piece.from || distance == piece.to || distance == piece.tile_from ||
            distance == piece.tile_to) {
            bend_group(maps.exact(distance, piece.approach_at(z, distance)), sliced, group, out);
        } else {
            bend_group(maps.near(distance), sliced, group, out);
        }
    }
}

}  // namespace

void bend_piece(const Tile& tile, const Piece& piece, const SlicedTile& sliced, SliceMaps& maps,
                const PieceOutput& out) {
    const Bend& bend = maps.bend();
    const Ground* ground = bend.line().footing().ground.get();
    if (sliced.groups.size() >= fewest_for_spans && tile.partings.empty() && !tile.is_prism && !piece.bevel &&
        ground == nullptr && piece.to > piece.from) {
        bend_by_spans(tile, piece, sliced, maps, out);
        return;
    }
    for (std::size_t group = 0; group < sliced.groups.size();) {
        const float z = sliced.groups[group].first;
        const double distance = piece.distance_of(tile, z);
        const Bend::Placing placing = bend.placing(distance, piece.approach_at(z, distance));
        for (; group < sliced.groups.size() && sliced.groups[group].first == z; ++group) {
            const Strip strip = tile.partings.empty() ? Strip::whole : static_cast<Strip>(sliced.groups[group].second);
            Section section = bend.section(placing, strip);
            if (piece.bevel) {
                section = bend.as_bevel(section, distance);
            }
            bend_group({section, piece.stretch(tile), maps.origin()}, sliced, group, out);
            for (std::size_t i = 0; ground != nullptr && i < out.parts.size(); ++i) {
                const std::vector<Index>& starts = sliced.primitives[i].group_starts;
                ground_vertices(
                    out.parts[i], out.done[i].vertices + starts[group], out.done[i].vertices + starts[group + 1],
                    {*ground, maps.origin(), section.ground_level, in_plan(section.heading) * inward(piece, distance)});
            }
        }
    }
}

}  // namespace splinecast
