#include "model/block_source.hpp"

#include <map>
#include <utility>

namespace splinecast {

void resize_part(Geometry& part, const Surface& surface, const Counts& counts, Fill what) {
    part.positions.resize(counts.vertices);
    part.normals.resize(counts.vertices);
    part.tangents.resize(surface.has_tangents ? counts.vertices : 0);
    if (what == Fill::everything) {
        part.attributes.resize(counts.vertices * surface.attribute_width());
        part.indices.resize(counts.triangles * 3);
    }
}

void BlockSource::fill_in_portions(std::size_t block, Fill what, std::vector<Geometry>& parts,
                                   const std::function<void()>& take) const {
    fill(block, what, parts);
    take();
}

std::uint64_t BlockSource::triangle_count() const {
    std::uint64_t total = 0;
    for (const BlockPlan& block : blocks()) {
        for (const Counts& counts : block.counts) {
            total += counts.triangles;
        }
    }
    return total;
}

void BlockPacker::add(std::size_t kind, std::span<const Counts> counts, std::size_t first_surface, std::size_t chunk) {
    std::size_t vertices = 0;
    for (const Counts& part : counts) {
        vertices += part.vertices;
    }
    if (contents_.empty() || blocks_.plans.back().chunk != chunk ||
        (block_vertices_ > 0 && vertices > 0 && block_vertices_ + vertices > BlockSource::preferred_vertices)) {
        blocks_.plans.push_back({.counts = std::vector<Counts>(surface_count_), .chunk = chunk});
        blocks_.first_items.push_back(item_count_);
        contents_.emplace_back();
        block_vertices_ = 0;
    }
    for (std::size_t i = 0; i < counts.size(); ++i) {
        blocks_.plans.back().counts[first_surface + i] += counts[i];
    }
    std::vector<Repeat>& content = contents_.back();
    if (content.empty() || content.back().kind != kind) {
        content.push_back({kind, 0});
    }
    ++content.back().count;
    block_vertices_ += vertices;
    ++item_count_;
}

BlockPacker::Blocks BlockPacker::finish() && {
    std::map<std::vector<Repeat>, std::size_t> patterns;
    for (std::size_t block = 0; block < contents_.size(); ++block) {
        blocks_.plans[block].pattern = patterns.try_emplace(std::move(contents_[block]), block).first->second;
    }
    blocks_.first_items.push_back(item_count_);
    return std::move(blocks_);
}

}  // namespace splinecast
