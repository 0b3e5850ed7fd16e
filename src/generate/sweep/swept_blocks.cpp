// Makes the vertices of a SweptMesh's blocks.
#include <utility>

#include "generate/sweep/bend_piece.hpp"
#include "generate/sweep/swept_mesh.hpp"

namespace splinecast {
namespace {

/// The positions and normals of this many vertices take 100 kB, which leaves a core's cache room for the file's pages.
constexpr std::size_t portion_vertices = 4096;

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

/// Makes one block's pieces in order. A piece gets the same bits however the block is divided into portions.
class SweptMesh::Filler {
public:
    Filler(const SweptMesh& mesh, std::size_t block, Fill what)
        : mesh_(&mesh),
          what_(what),
          next_(mesh.blocks_.first_items[block]),
          end_(mesh.blocks_.first_items[block + 1]) {}

    [[nodiscard]] bool is_done() const { return next_ == end_; }

    /// Makes `parts` the geometry of the next pieces: as few as have `enough` vertices, or all that are left.
    void fill_next(std::size_t enough, std::vector<Geometry>& parts) {
        std::vector<Counts> counts(mesh_->surfaces_.size());
        const std::size_t first = next_;
        for (std::size_t vertices = 0; vertices < enough && next_ < end_; ++next_) {
            const PlannedPiece& planned = mesh_->pieces_[next_];
            std::size_t surface = mesh_->first_surfaces_[planned.tile];
            for (const Counts& own : mesh_->counts_of(planned)) {
                counts[surface++] += own;
                vertices += own.vertices;
            }
        }
        parts.resize(counts.size());
        for (std::size_t i = 0; i < parts.size(); ++i) {
            resize_part(parts[i], mesh_->surfaces_[i], counts[i], what_);
        }
        std::vector<Counts> done(parts.size());
        for (std::size_t item = first; item < next_; ++item) {
            const PlannedPiece& planned = mesh_->pieces_[item];
            const std::size_t surface = mesh_->first_surfaces_[planned.tile];
            const std::size_t count = mesh_->kit_.tiles[planned.tile].primitives.size();
            add(planned, std::span(done).subspan(surface, count), std::span(parts).subspan(surface, count));
        }
    }

private:
    void add(const PlannedPiece& planned, std::span<Counts> done, std::span<Geometry> parts) {
        if (planned.patch == no_patch) {
            if (const Bend& bend = mesh_->runs_[planned.run].bend; !maps_ || &maps_->bend() != &bend) {
                maps_.emplace(bend, mesh_->origin_);
            }
            mesh_->add_piece(planned, *mesh_->cut_tiles_.sliced(planned.cutting), *maps_, what_, done, parts);
            return;
        }
        if (std::exchange(patch_, planned.patch) != planned.patch) {
            patched_ = mesh_->patch_parts(mesh_->patches_[patch_]);
        }
        for (std::size_t i = 0; i < parts.size(); ++i) {
            copy_finished((*patched_)[planned.first_part + i], what_, done[i], parts[i]);
        }
    }

    const SweptMesh* mesh_;
    Fill what_;
    std::size_t next_;
    std::size_t end_;
    std::optional<SliceMaps> maps_;
    std::uint32_t patch_ = no_patch;
    std::shared_ptr<const std::vector<Geometry>> patched_;
};

void SweptMesh::fill(std::size_t block, Fill what, std::vector<Geometry>& parts) const {
    Filler(*this, block, what).fill_next(SIZE_MAX, parts);
}

void SweptMesh::fill_in_portions(std::size_t block, Fill what, std::vector<Geometry>& parts,
                                 const std::function<void()>& take) const {
    for (Filler filler(*this, block, what); !filler.is_done();) {
        filler.fill_next(portion_vertices, parts);
        take();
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
