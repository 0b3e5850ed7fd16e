// Longitude and latitude on the WGS 84 ellipsoid, as local metres.
#pragma once

#include <optional>
#include <vector>

#include "core/geometry.hpp"
#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// Why the place is not on the Earth, or nothing.
[[nodiscard]] std::string geo_fault(const Vec2& lon_lat);

/// A line that was drawn may well have a long spur, or end with one long or steep leg, as a recording does not.
enum class GeoSource { recorded, drawn };

/// Distances and directions from the origin are kept, with north at -Z.
class GeoProjection {
public:
    /// With no origin, the first place that it is told of becomes that.
    explicit GeoProjection(std::optional<Vec2> origin) : origin_(origin) {}

    [[nodiscard]] const std::optional<Vec2>& origin() const { return origin_; }
    void note(const Vec2& lon_lat) { origin_ = origin_.value_or(lon_lat); }

    /// Each position comes as (longitude, latitude, elevation), and leaves in metres. Lost fixes and absurd elevations
    /// are dropped with a note, and an elevation that is NaN or was dropped is taken from the points on either side.
    /// The path gets a road's frames.
    void project(PathDescription& path, GeoSource source, Diagnostics& diagnostics);

private:
    std::optional<Vec2> origin_;
};

}  // namespace splinecast
