// Which chunk of a layer each distance on a path is in.
#pragma once

#include <algorithm>
#include <cmath>
#include <cstddef>
#include <memory>
#include <vector>

namespace splinecast {

/// Chunks go by the path's own distance, so those of different layers line up, and a range does not renumber them.
struct Chunking {
    double length = 0;      // Metres of path in each chunk. 0: there is just one chunk.
    std::size_t first = 0;  // The number of this path's first chunk.
    std::size_t count = 1;  // How many chunks the path has. The last takes what is left over.

    struct Start {
        double distance = 0;
        std::size_t chunk = 0;
    };
    /// A kerb passes from path to path, so it lists where each of its `count` stretches starts. Null for a path.
    std::shared_ptr<const std::vector<Start>> starts;

    [[nodiscard]] double start_of(std::size_t stretch) const {
        return starts ? (*starts)[stretch].distance : static_cast<double>(stretch) * length;
    }

    [[nodiscard]] std::size_t at(double distance) const {
        if (starts) {
            return (std::ranges::upper_bound(starts->begin() + 1, starts->end(), distance, {}, &Start::distance) - 1)
                ->chunk;
        }
        constexpr double rounding = 1e-9;
        return first + (count > 1 ? std::min(count - 1, static_cast<std::size_t>(distance / length + rounding)) : 0);
    }
};

}  // namespace splinecast
