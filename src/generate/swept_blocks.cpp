// Makes the vertices of a SweptMesh's blocks.
#include "generate/bend_slice.hpp"
#include "generate/swept_mesh.hpp"
#include "mesh/grounding.hpp"

namespace splinecast {
namespace {

void resize_part(Geometry& part, const Surface& surface, const Counts& counts, Fill what) {
    part.positions.resize(counts.vertices);
    part.normals.resize(counts.vertices);
    part.tangents.resize(surface.has_tangents ? counts.vertices : 0);
    if (what == Fill::everything) {
        part.attributes.resize(counts.vertices * surface.attribute_width());
        part.indices.resize(counts.triangles * 3);
    }
}

void copy_pattern(const SlicedPrimitive& primitive, const Surface& surface, const Counts& done, Geometry& part) {
    std::ranges::copy(primitive.attributes, part.attributes.data() + done.vertices * surface.attribute_width());
    const auto base = static_cast<Index>(done.vertices);
    std::ranges::transform(primitive.indices, part.indices.data() + done.triangles * 3,
                           [=](Index index) { return base + index; });
}

/// Metres along the line. A piece often ends on a crease in the ground, and is shaded by the ground on its own side.
double inward(const Piece& piece, double distance) {
    constexpr double step = 1e-3;
    return (distance == piece.from ? step : 0) - (distance == piece.to ? step : 0);
}

void set_v(const SlicedPrimitive& primitive, std::size_t group, double v, Geometry& part, std::size_t base) {
    for (std::size_t vertex = primitive.group_starts[group]; vertex < primitive.group_starts[group + 1]; ++vertex) {
        part.attributes[(base + vertex) * part.attribute_width() + 1] = static_cast<float>(v);
    }
}

}  // namespace

void SweptMesh::fill(std::size_t block, Fill what, std::vector<Geometry>& parts) const {
    parts.resize(surfaces_.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        resize_part(parts[i], surfaces_[i], blocks_.plans[block].counts[i], what);
    }
    std::vector<Counts> done(parts.size());
    for (std::size_t item = blocks_.first_items[block]; item < blocks_.first_items[block + 1]; ++item) {
        const std::shared_ptr<const SlicedTile> sliced = cut_tiles_.sliced(pieces_[item].cutting);
        const std::size_t first = first_surfaces_[pieces_[item].tile];
        const std::size_t count = sliced->primitives.size();
        for (std::size_t i = 0; i < count && what == Fill::everything; ++i) {
            copy_pattern(sliced->primitives[i], surfaces_[first + i], done[first + i], parts[first + i]);
        }
        bend_piece(pieces_[item], *sliced, what, std::span(done).subspan(first, count),
                   std::span(parts).subspan(first, count));
        for (std::size_t i = 0; i < count; ++i) {
            done[first + i] += sliced->primitives[i].counts();
        }
    }
}

void SweptMesh::bend_piece(const PlannedPiece& planned, const SlicedTile& sliced, Fill what,
                           std::span<const Counts> done, std::span<Geometry> parts) const {
    const Piece& piece = planned.piece;
    const Tile& tile = kit_.tiles[planned.tile];
    const BentRun& run = runs_[planned.run];
    const double stretch = piece.stretch(tile);
    for (std::size_t group = 0; group < sliced.groups.size(); ++group) {
        const auto [z, strip_number] = sliced.groups[group];
        const Strip strip = tile.partings.empty() ? Strip::whole : static_cast<Strip>(strip_number);
        const double distance = piece.distance_of(tile, z);
        const Section section =
            piece.bevel
                ? run.bend.bevel_section(distance, z == piece.low ? Approach::arriving : Approach::leaving, strip)
                : run.bend.section(distance, distance == piece.to ? Approach::arriving : Approach::leaving, strip);
        const SliceMap map(section, stretch, origin_);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            bend_slice(map, sliced.primitives[i], group, parts[i], done[i].vertices);
            if (const Ground* ground = run.bend.line().footing().ground.get()) {
                const std::vector<Index>& starts = sliced.primitives[i].group_starts;
                ground_vertices(
                    parts[i], done[i].vertices + starts[group], done[i].vertices + starts[group + 1],
                    {*ground, origin_, section.ground_level, in_plan(section.heading) * inward(piece, distance)});
            }
            if (what == Fill::everything && run.v_per_metre != 0 && tile.length() > 0) {
                set_v(sliced.primitives[i], group, (distance - run.v_origin) * run.v_per_metre, parts[i],
                      done[i].vertices);
            }
        }
    }
}

}  // namespace splinecast
