// The slice maps along a short, smooth stretch, as a quartic through five exact ones. A dense tile has many slices in
// such a stretch, and finding each one's frame would take longer than bending its vertices.
#pragma once

#include <array>

#include "generate/bend/bend_slice.hpp"

namespace splinecast {

class SliceMapSpan {
public:
    static constexpr std::size_t node_count = 5;

    /// The maps are at even steps from the start of the stretch to its end.
    explicit SliceMapSpan(const std::array<SliceMap, node_count>& nodes);

    /// Whether a cubic would already match the maps to a float's precision, for vertices within `reach` metres of the
    /// line. If not, something changes suddenly in the stretch.
    [[nodiscard]] bool is_smooth(float reach) const;

    /// The map at a fraction of the stretch.
    [[nodiscard]] SliceMap at(double share) const;

private:
    using Floats = std::array<float, sizeof(SliceMap) / sizeof(float)>;

    std::array<Floats, node_count> differences_{};  // Newton's forward differences, from the first map itself up.
};

}  // namespace splinecast
