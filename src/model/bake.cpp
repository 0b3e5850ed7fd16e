#include "model/bake.hpp"

#include <algorithm>
#include <map>
#include <utility>

#include "mesh/grounding.hpp"

namespace splinecast {
namespace {

class BakedInstances final : public BlockSource {
public:
    BakedInstances(std::vector<InstanceSet> sets, const Vec3& origin) : sets_(std::move(sets)), origin_(origin) {
        for (const InstanceSet& set : sets_) {
            for (const std::size_t mesh : set.drawn_meshes()) {
                add_mesh(*set.meshes[mesh]);
            }
        }
        BlockPacker packer(surfaces_.size());
        for (const InstanceSet& set : sets_) {
            for (std::size_t i = 0; i < set.count; ++i) {
                const Kind& kind = kinds_[set.meshes[set.pick(i)].get()];
                packer.add(kind.number, kind.counts, kind.first_surface, set.chunk_of(i));
            }
        }
        blocks_ = std::move(packer).finish();
    }

    [[nodiscard]] const std::vector<Surface>& surfaces() const override { return surfaces_; }
    [[nodiscard]] const std::vector<BlockPlan>& blocks() const override { return blocks_.plans; }

    void fill(std::size_t block, Fill /*what*/, std::vector<Geometry>& parts) const override {
        parts.resize(surfaces_.size());
        for (Geometry& part : parts) {
            part.clear();
        }
        std::size_t set = 0;
        std::size_t set_start = 0;
        for (std::size_t item = blocks_.first_items[block]; item < blocks_.first_items[block + 1]; ++item) {
            while (item - set_start >= sets_[set].count) {
                set_start += sets_[set++].count;
            }
            add_instance(sets_[set], item - set_start, parts);
        }
    }

private:
    struct Kind {
        std::size_t number = 0;  // 0 for an instance that has no mesh.
        std::size_t first_surface = 0;
        std::vector<Counts> counts;
    };

    void add_mesh(const MeshData& mesh) {
        const auto [kind, is_new] = kinds_.try_emplace(&mesh, Kind{kinds_.size() + 1, surfaces_.size()});
        if (!is_new) {
            return;
        }
        for (const Primitive& primitive : mesh.primitives) {
            surfaces_.push_back(primitive.surface);
            kind->second.counts.push_back({primitive.geometry.positions.size(), primitive.geometry.triangle_count()});
        }
    }

    void add_instance(const InstanceSet& set, std::size_t index, std::vector<Geometry>& parts) const {
        const MeshData* mesh = set.meshes[set.pick(index)].get();
        if (mesh == nullptr) {
            return;
        }
        const Instance instance = set.at(index);
        Matrix matrix = instance.matrix();
        const double ground_level = matrix[3].y - instance.lift;
        if (set.footing.ground) {
            matrix[0].y = matrix[2].y = 0;
            matrix[1] = glm::dvec4(y_axis, 0);
            matrix[3].y = instance.lift;
        }
        matrix[3] -= glm::dvec4(origin_, 0);
        std::size_t surface = kinds_.at(mesh).first_surface;
        for (const Primitive& primitive : mesh->primitives) {
            Geometry& part = parts[surface++];
            const std::size_t first_vertex = part.positions.size();
            append_geometry(part, primitive.geometry);
            transform_vertices(part, matrix, first_vertex);
            if (set.footing.ground) {
                ground_vertices(part, first_vertex, part.positions.size(),
                                {*set.footing.ground, origin_, ground_level});
            }
        }
    }

    std::vector<InstanceSet> sets_;
    Vec3 origin_;
    std::vector<Surface> surfaces_;
    std::map<const MeshData*, Kind> kinds_;
    BlockPacker::Blocks blocks_;
};

}  // namespace

std::shared_ptr<const BlockSource> bake_instances(const std::vector<InstanceSet>& sets, const Vec3& origin) {
    return std::make_shared<BakedInstances>(sets, origin);
}

std::shared_ptr<const BlockSource> as_blocks(const std::shared_ptr<const MeshData>& mesh) {
    return bake_instances({{.meshes = {mesh}, .count = 1, .at = [](std::size_t) { return Instance{}; }}}, Vec3(0));
}

}  // namespace splinecast
