// Longitude and latitude on the WGS 84 ellipsoid, as local metres.
#pragma once

#include <optional>
#include <vector>

#include "core/geometry.hpp"
#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// A message that says why the longitude and latitude are not on the Earth. Empty if they are.
[[nodiscard]] std::string geo_fault(const Vec2& lon_lat);

/// How many times too long lengths are on a Mercator map, at this northing. Nothing if they are within 1%.
[[nodiscard]] std::optional<double> mercator_stretch(double northing);

/// At this distance from the origin, in metres, the projection widens a shape by 0.016%, and further out it soon ruins
/// it. So a path that starts beyond this is projected about its own start, and then moved to its place.
constexpr double far_from_geo_origin = 200'000;

/// The x and z that a GeoProjection with this origin gives a place that is near it.
[[nodiscard]] Vec2 place_about(const Vec2& origin, const Vec2& lon_lat);

/// Where geographic points came from. A drawn path may well have a long spur, or end with one long or steep leg, as a
/// recording does not.
enum class GeoSource { recorded, drawn };

/// An azimuthal equidistant projection: distances and directions from the origin are kept, with north at -Z.
class GeoProjection {
public:
    /// With no origin given, the first place that is noted or projected becomes the origin.
    explicit GeoProjection(std::optional<Vec2> origin) : origin_(origin) {}

    [[nodiscard]] const std::optional<Vec2>& origin() const { return origin_; }
    [[nodiscard]] bool is_used() const { return is_used_; }
    void note(const Vec2& lon_lat) {
        origin_ = origin_.value_or(lon_lat);
        is_used_ = true;
    }

    /// Each position comes as (longitude, latitude, elevation), and leaves in metres. Lost fixes, which are GPS
    /// outliers, and absurd elevations are dropped with a note, and an elevation that is NaN or was dropped is taken
    /// from the points on either side. The path gets a road's frames.
    void project(PathDescription& path, GeoSource source, Diagnostics& diagnostics);

private:
    std::optional<Vec2> origin_;
    bool is_used_ = false;
};

}  // namespace splinecast
