// Which mesh each piece of a route is.
#pragma once

#include "splinecast/generate.hpp"

namespace splinecast {

/// Which of several meshes each piece along a route is.
class Picker {
public:
    /// Each route has a series of its own.
    Picker(const LayoutOptions& options, std::size_t choices, std::size_t route);

    [[nodiscard]] std::uint32_t operator()(std::size_t piece) const;

private:
    Pick pick_;
    std::uint64_t series_;
    std::size_t choices_;
};

}  // namespace splinecast
