// Loose edges, joined end to end.
#pragma once

#include <array>
#include <vector>

namespace splinecast {

/// The numbers of the vertices where an edge starts and ends, which must differ.
using Edge = std::array<std::size_t, 2>;

struct ChainLink {
    std::size_t edge = 0;
    bool is_reversed = false;

    /// The vertices where the link starts and ends, as its chain runs.
    [[nodiscard]] std::size_t start_in(const std::vector<Edge>& edges) const {
        return edges[edge][is_reversed ? 1 : 0];
    }
    [[nodiscard]] std::size_t end_in(const std::vector<Edge>& edges) const { return edges[edge][is_reversed ? 0 : 1]; }
};
using EdgeChain = std::vector<ChainLink>;

/// Every edge is in one chain, which stops where the edges stop or branch. A chain runs the way of its first edge in
/// the list, and one that is a ring starts there.
[[nodiscard]] std::vector<EdgeChain> chain_edges(const std::vector<Edge>& edges);

}  // namespace splinecast
