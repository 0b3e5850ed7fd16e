#include "model/node.hpp"

#include <algorithm>

#include <fmt/core.h>

namespace splinecast {

std::string Node::name_in_chunk(std::size_t chunk, const std::string& part) const {
    return (is_chunked ? fmt::format("{}_chunk_{}", name, chunk) : name) + part + name_suffix;
}

std::uint64_t Node::triangle_count() const {
    std::uint64_t count = 0;
    for (const auto& source : blocks) {
        count += source->triangle_count();
    }
    for (const InstanceSet& set : instances) {
        for (const std::size_t mesh : set.drawn_meshes()) {
            count += set.uses(mesh) * set.meshes[mesh]->triangle_count();
        }
    }
    return count;
}

std::vector<const Node*> Node::subtree() const {
    std::vector<const Node*> nodes{this};
    for (const Node& child : children) {
        std::ranges::copy(child.subtree(), std::back_inserter(nodes));
    }
    return nodes;
}

}  // namespace splinecast
