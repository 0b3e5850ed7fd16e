// Union-find over the numbers from 0.
#pragma once

#include <cstddef>
#include <numeric>
#include <vector>

namespace splinecast {

class DisjointSets {
public:
    explicit DisjointSets(std::size_t count) : parents_(count) { std::iota(parents_.begin(), parents_.end(), 0); }

    /// The representative of the set that holds `member`.
    [[nodiscard]] std::size_t root(std::size_t member) {
        while (parents_[member] != member) {
            member = parents_[member] = parents_[parents_[member]];
        }
        return member;
    }

    /// Merges two sets. The root of `kept` becomes the root of both.
    void join(std::size_t kept, std::size_t other) {
        const std::size_t kept_root = root(kept);
        parents_[root(other)] = kept_root;
    }

private:
    std::vector<std::size_t> parents_;
};

}  // namespace splinecast
