// Makes the vertices of a SweptMesh's blocks.
#include <utility>

#include "generate/sweep/bend_piece.hpp"
#include "generate/sweep/swept_mesh.hpp"

namespace splinecast {
namespace {

void copy_pattern(const SlicedPrimitive& primitive, const Surface& surface, const Counts& done, Geometry& part) {
    std::ranges::copy(primitive.attributes, part.attributes.data() + done.vertices * surface.attribute_width());
    const auto base = static_cast<Index>(done.vertices);
    std::ranges::transform(primitive.indices, part.indices.data() + done.triangles * 3,
                           [=](Index index) { return base + index; });
}

void copy_finished(const Geometry& finished, Fill what, Counts& done, Geometry& part) {
    const auto copy = [](const auto& values, auto& into, std::size_t first) {
        if (!values.empty()) {
            std::ranges::copy(values, into.data() + first);
        }
    };
    copy(finished.positions, part.positions, done.vertices);
    copy(finished.normals, part.normals, done.vertices);
    copy(finished.tangents, part.tangents, done.vertices);
    if (what == Fill::everything) {
        copy(finished.attributes, part.attributes, done.vertices * finished.attribute_width());
        std::ranges::transform(finished.indices, part.indices.data() + done.triangles * 3,
                               [base = static_cast<Index>(done.vertices)](Index index) { return base + index; });
    }
    done += {finished.positions.size(), finished.triangle_count()};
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
    std::optional<SliceMaps> maps;
    std::uint32_t patch = no_patch;
    std::shared_ptr<const std::vector<Geometry>> patched;
    for (std::size_t item = blocks_.first_items[block]; item < blocks_.first_items[block + 1]; ++item) {
        const PlannedPiece& planned = pieces_[item];
        const std::size_t first = first_surfaces_[planned.tile];
        const std::size_t count = kit_.tiles[planned.tile].primitives.size();
        if (planned.patch == no_patch) {
            if (const Bend& bend = runs_[planned.run].bend; !maps || &maps->bend() != &bend) {
                maps.emplace(bend, origin_);
            }
            add_piece(planned, *cut_tiles_.sliced(planned.cutting), *maps, what, std::span(done).subspan(first, count),
                      std::span(parts).subspan(first, count));
            continue;
        }
        if (std::exchange(patch, planned.patch) != planned.patch) {
            patched = patch_parts(patches_[patch]);
        }
        for (std::size_t i = 0; i < count; ++i) {
            copy_finished((*patched)[planned.first_part + i], what, done[first + i], parts[first + i]);
        }
    }
}

void SweptMesh::add_piece(const PlannedPiece& planned, const SlicedTile& sliced, SliceMaps& maps, Fill what,
                          std::span<Counts> done, std::span<Geometry> parts) const {
    const BentRun& run = runs_[planned.run];
    const Tile& tile = kit_.tiles[planned.tile];
    bend_piece(tile, planned.piece, sliced, maps, {done, parts});
    for (std::size_t i = 0; i < parts.size() && what == Fill::everything; ++i) {
        copy_pattern(sliced.primitives[i], surfaces_[first_surfaces_[planned.tile] + i], done[i], parts[i]);
        for (std::size_t group = 0; run.v_per_metre != 0 && tile.length() > 0 && group < sliced.groups.size();
             ++group) {
            const double distance = planned.piece.distance_of(tile, sliced.groups[group].first);
            set_v(sliced.primitives[i], group, (distance - run.v_origin) * run.v_per_metre - planned.v_shift, parts[i],
                  done[i].vertices);
        }
    }
    for (std::size_t i = 0; i < parts.size(); ++i) {
        done[i] += sliced.primitives[i].counts();
    }
}

}  // namespace splinecast
