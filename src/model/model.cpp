#include "model/model.hpp"

#include <algorithm>

namespace splinecast {

std::vector<const Node*> Model::nodes() const {
    std::vector<const Node*> all;
    for (const Layer& layer : layers) {
        std::ranges::copy(layer.plan().subtree(), std::back_inserter(all));
    }
    return all;
}

std::uint64_t Model::triangle_count() const {
    std::uint64_t count = 0;
    for (const Layer& layer : layers) {
        count += layer.triangles();
    }
    return count;
}

}  // namespace splinecast
