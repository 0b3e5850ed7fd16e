// Chooses among a layer's variant meshes.
#pragma once

#include "splinecast/generate.hpp"

namespace splinecast {

/// Gives the index of the mesh that each piece along a route uses.
class Picker {
public:
    /// Each route has a random sequence of its own.
    Picker(const LayoutOptions& options, std::size_t choices, std::size_t route);

    [[nodiscard]] std::uint32_t operator()(std::size_t piece) const;

private:
    Pick pick_;
    std::uint64_t series_;
    std::size_t choices_;
};

}  // namespace splinecast
