// The ground's own vertices in one patch, sorted into strips so that those in a triangle are quick to scan.
#pragma once

#include "terrain/meshing/gauge.hpp"

namespace splinecast {

class VertexStrips {
public:
    /// Holds the vertices that lie strictly inside the region.
    VertexStrips(const Ground& ground, const Rectangle& region);

    /// The vertex in the triangle that is furthest from its plane, if any is further than `least`. Corners run
    /// anticlockwise. In a large triangle, it may give any vertex that misses by much more than that.
    [[nodiscard]] Miss worst_in(const Triangle& corners, double least) const;

private:
    /// Vertices from `first` up to the next strip's, in order of x. Their z is from `low` to `high`.
    struct Strip {
        std::size_t first = 0;
        double low = infinity;
        double high = -infinity;
    };

    [[nodiscard]] std::size_t strip_at(double z) const;
    [[nodiscard]] Miss scan(const Triangle& corners, std::size_t stride, double least) const;

    double start_;
    double spacing_;
    std::vector<Strip> strips_;  // The last only marks the end.
    std::vector<Vec3> vertices_;
};

}  // namespace splinecast
