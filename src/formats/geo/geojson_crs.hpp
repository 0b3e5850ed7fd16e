// The coordinate reference system that a GeoJSON file may name, as GIS programs write it.
#pragma once

#include "formats/common/json_place.hpp"
#include "formats/common/path_reading.hpp"

namespace splinecast {

/// Whether the file's positions are eastings and northings. There is no database of systems here, so where a code does
/// not settle it, the numbers do.
[[nodiscard]] bool has_projected_crs(const JsonPlace& root);

/// Each position comes as (easting, northing, height), and leaves as plan data. A height that is NaN is taken from the
/// point before, or else the first that has one. The path gets a road's frames.
void take_as_plan(PathDescription& path);

/// Notes that the numbers are taken as metres, or gives a `doubt` if the projection stretches them.
void remark_on_projection(const JsonPlace& root, const PathReading& reading);

}  // namespace splinecast
