#include "formats/drawing/edge_chains.hpp"

#include <algorithm>

namespace splinecast {
namespace {

class Chainer {
public:
    explicit Chainer(const std::vector<Edge>& edges) : edges_(edges), used_(edges.size()) {
        for (std::size_t i = 0; i < edges.size(); ++i) {
            touches_.insert(touches_.end(), {{edges[i][0], i}, {edges[i][1], i}});
        }
        std::ranges::sort(touches_);
    }

    std::vector<EdgeChain> chains() && {
        std::vector<EdgeChain> found;
        for (std::size_t i = 0; i < edges_.size(); ++i) {
            if (!used_[i]) {
                used_[i] = true;
                const EdgeChain ahead = follow(edges_[i][1]);
                EdgeChain& chain = found.emplace_back(follow(edges_[i][0]));
                std::ranges::reverse(chain);
                std::ranges::for_each(chain, [](ChainLink& link) { link.is_reversed = !link.is_reversed; });
                chain.push_back({i});
                chain.insert(chain.end(), ahead.begin(), ahead.end());
            }
        }
        return found;
    }

private:
    using Touch = std::pair<std::size_t, std::size_t>;  // A vertex, and an edge that has it.

    EdgeChain follow(std::size_t vertex) {
        EdgeChain chain;
        while (true) {
            const auto touches = std::ranges::equal_range(touches_, vertex, {}, &Touch::first);
            const auto is_unused = [&](const Touch& touch) { return !used_[touch.second]; };
            const auto next = touches.size() == 2 ? std::ranges::find_if(touches, is_unused) : touches.end();
            if (next == touches.end()) {
                return chain;
            }
            used_[next->second] = true;
            chain.push_back({next->second, edges_[next->second][0] != vertex});
            vertex = chain.back().end_in(edges_);
        }
    }

    const std::vector<Edge>& edges_;
    std::vector<Touch> touches_;
    std::vector<bool> used_;
};

}  // namespace

std::vector<EdgeChain> chain_edges(const std::vector<Edge>& edges) {
    return Chainer(edges).chains();
}

}  // namespace splinecast
