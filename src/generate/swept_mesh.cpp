#include "generate/swept_mesh.hpp"

#include <algorithm>
#include <utility>

#include <oneapi/tbb/parallel_for.h>

#include "generate/bend_slice.hpp"
#include "generate/cut_planner.hpp"

namespace splinecast {
namespace {

/// Tiles are planned side by side in batches of this many, and then numbered in order.
constexpr std::size_t planning_batch = 2048;

/// A kink that moves nothing by more than this share of the tolerance gets no mitre. Rounded handles make many such.
constexpr double unnoticed_share = 0.125;

MitreOptions mitre_options(const TileShape& shape, const Tiling& tiling, const CutOptions& options) {
    const double lever = std::max(shape.radius(), tiling.step);
    return {unnoticed_share * std::min(options.tolerance / lever, radians(options.max_angle)), options.subdivide};
}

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

}  // namespace

SweptMesh::SweptMesh(Path path, Tile tile, const Tiling& tiling, const CutOptions& options, const Vec3& origin)
    : path_(std::move(path)),
      origin_(origin),
      tiles_(std::move(tile)),
      shape_(tiles_.tile()),
      bend_(path_.spline(), tiling.run, shape_.outline, mitre_options(shape_, tiling, options)) {
    for (const Primitive& primitive : tiles_.tile().primitives) {
        surfaces_.push_back(primitive.surface);
    }
    plan_pieces(tiling, options);
    tiles_.measure();
    BlockPacker packer(surfaces_.size());
    for (const PlannedPiece& planned : pieces_) {
        packer.add(planned.cutting, tiles_.counts(planned.cutting));
    }
    blocks_ = std::move(packer).finish();
}

void SweptMesh::plan_pieces(const Tiling& tiling, const CutOptions& options) {
    const Tile& tile = tiles_.tile();
    const CutPlanner planner(tile, shape_, bend_, options);
    // A mitre this near to a joint could not be told from the tile's end, so the joint moves to it.
    const double snap = 2 * tile.noise * tiling.step / tile.length();
    const auto joint = [&](std::size_t index) {
        const bool is_run_end = index == 0 || (index == tiling.count && tiling.fills_run);
        return is_run_end ? tiling.joint(index) : bend_.snapped(tiling.joint(index), snap);
    };
    std::vector<std::vector<CutPiece>> batch;
    for (std::size_t first = 0; first < tiling.count; first += planning_batch) {
        batch.resize(std::min(planning_batch, tiling.count - first));
        tbb::parallel_for(std::size_t{0}, batch.size(), [&](std::size_t i) {
            const bool clipped = tiling.clipped && first + i + 1 == tiling.count;
            batch[i] = planner.plan_tile(joint(first + i), joint(first + i + 1), clipped ? tiling.run.to : infinity);
        });
        for (std::vector<CutPiece>& pieces : batch) {
            for (CutPiece& cut : pieces) {
                pieces_.push_back({cut.piece, tiles_.add(std::move(cut.cutting))});
            }
        }
    }
}

void SweptMesh::fill(std::size_t block, Fill what, std::vector<Geometry>& parts) const {
    parts.resize(surfaces_.size());
    for (std::size_t i = 0; i < parts.size(); ++i) {
        resize_part(parts[i], surfaces_[i], blocks_.plans[block].counts[i], what);
    }
    std::vector<Counts> done(parts.size());
    for (std::size_t item = blocks_.first_items[block]; item < blocks_.first_items[block + 1]; ++item) {
        const std::shared_ptr<const SlicedTile> sliced = tiles_.sliced(pieces_[item].cutting);
        bend_piece(pieces_[item].piece, *sliced, done, parts);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (what == Fill::everything) {
                copy_pattern(sliced->primitives[i], surfaces_[i], done[i], parts[i]);
            }
            done[i] += sliced->primitives[i].counts();
        }
    }
}

void SweptMesh::bend_piece(const Piece& piece, const SlicedTile& sliced, const std::vector<Counts>& done,
                           std::vector<Geometry>& parts) const {
    const Tile& tile = tiles_.tile();
    const double stretch = piece.stretch(tile);
    for (std::size_t slice = 0; slice < sliced.slices.size(); ++slice) {
        const float z = sliced.slices[slice];
        const double distance = piece.distance_of(tile, z);
        const Section section =
            piece.bevel ? bend_.bevel_section(distance, z == piece.low ? Approach::arriving : Approach::leaving)
                        : bend_.section(distance, distance == piece.to ? Approach::arriving : Approach::leaving);
        const SliceMap map(section, stretch, origin_);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            bend_slice(map, sliced.primitives[i], slice, parts[i], done[i].vertices);
        }
    }
}

}  // namespace splinecast
