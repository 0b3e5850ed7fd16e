#include "model/baked_node.hpp"

#include <algorithm>

#include "core/job.hpp"
#include "model/bake.hpp"

namespace splinecast {

BakedNode::BakedNode(const Node& node) : sources_(node.blocks) {
    sources_.push_back(bake_instances(node.instances, node.origin));
    for (const auto& source : sources_) {
        for (std::size_t block = 0; block < source->blocks().size(); ++block) {
            const BlockPlan& plan = source->blocks()[block];
            for (std::size_t surface = 0; surface < plan.counts.size(); ++surface) {
                if (plan.counts[surface].triangles > 0) {
                    places_.push_back({source.get(), block, surface, plan.chunk});
                }
            }
        }
    }
    std::ranges::stable_sort(places_, {}, &Place::chunk);
}

BakedNode::Part BakedNode::next_part() {
    stop_if_cancelled();
    const Place* before = next_ > 0 ? &places_[next_ - 1] : nullptr;
    const Place& place = places_.at(next_++);
    if (before == nullptr || before->source != place.source || before->block != place.block) {
        place.source->fill(place.block, Fill::everything, block_);
    }
    return {place.source->surfaces()[place.surface], std::move(block_[place.surface]), place.chunk,
            before == nullptr || before->chunk != place.chunk};
}

}  // namespace splinecast
