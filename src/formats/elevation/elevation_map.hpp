// What the readers of elevation files give: heights, and where on the map they lie.
#pragma once

#include "splinecast/diagnostics.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {

/// A coordinate reference system, as far as placing a terrain needs to know it.
struct MapSystem {
    enum class Kind { unknown, degrees, utm, other };

    Kind kind = Kind::unknown;
    std::string name;  // What messages call it.
    int zone = 0;      // For UTM.
    bool is_north = true;
    bool is_mercator = false;
    double metres_per_unit = 1;
    std::optional<double> metres_per_height;  // Empty: heights are in the plan's unit.
};

struct ElevationMap {
    Raster raster;  // In metres.
    MapFrame frame;
    MapSystem system;
};

/// Throws unless a raster of this size has pixels, and is within the limit.
void check_raster_size(double columns, double rows, const std::string& file);

/// Sets the values that stand for no data to NaN: the one that the file declares, and with a note, those that are the
/// custom and are no height on Earth.
void mark_voids(Raster& raster, std::optional<double> no_data, const std::string& file, Diagnostics& diagnostics);

}  // namespace splinecast
