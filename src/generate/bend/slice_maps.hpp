// The slice maps along a run. A dense tile has so many slices that finding each one's frame would take longer than
// bending its vertices, so over a smooth stretch they come from a quartic through five exact maps.
#pragma once

#include <array>

#include "generate/bend/bend_slice.hpp"

namespace splinecast {

/// It remembers what it found last, so distances should come in order. The bend must outlive it.
class SliceMaps {
public:
    /// Positions come out relative to `origin`.
    SliceMaps(const Bend& bend, const Vec3& origin) : bend_(&bend), origin_(origin) {}

    [[nodiscard]] const Bend& bend() const { return *bend_; }
    [[nodiscard]] const Vec3& origin() const { return origin_; }

    /// What the slices that are asked for next are like.
    struct Slicing {
        double stretch = 0;  // Metres of line for each metre of tile.
        double spacing = 0;  // The mean distance between them, on the line.
        double reach = 0;    // How far their vertices may lie from it.
    };
    void set_slicing(const Slicing& slicing);

    /// The map for a slice that another piece may share, whose positions must have the same bits there.
    [[nodiscard]] const SliceMap& exact(double distance, Approach approach);

    /// The map for any other slice. It is good to about a micrometre.
    [[nodiscard]] SliceMap near(double distance);

private:
    static constexpr std::size_t node_count = 5;
    using Floats = std::array<float, sizeof(SliceMap) / sizeof(float)>;

    void start_span(double distance);
    [[nodiscard]] bool fit_span();

    const Bend* bend_;
    Vec3 origin_;
    Slicing slicing_;

    double exact_distance_ = NAN;
    std::optional<SliceMap> exact_;

    Interval span_{NAN, NAN};
    bool is_smooth_ = false;
    std::array<Floats, node_count> differences_{};  // Newton's forward differences, from the first map itself up.
};

}  // namespace splinecast
