#include "formats/elevation/map_placing.hpp"

#include <span>

#include <GeographicLib/AzimuthalEquidistant.hpp>
#include <GeographicLib/TransverseMercator.hpp>
#include <fmt/core.h>
#include <glm/gtc/type_precision.hpp>
#include <glm/matrix.hpp>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/common/projection.hpp"
#include "formats/elevation/map_system.hpp"

namespace splinecast {
namespace {

/// Between a map's own coordinates and longitude and latitude.
struct MapProjection {
    MapSystem system;
    double middle_longitude = 0;  // For degrees, which may run past 180.

    [[nodiscard]] double meridian() const {
        constexpr double zone_width = 6;
        return (system.zone - 0.5) * zone_width - full_turn_degrees / 2;
    }

    [[nodiscard]] Vec2 false_origin() const {
        constexpr double false_easting = 5e5;
        constexpr double southern_false_northing = 1e7;
        return {false_easting, system.is_north ? 0 : southern_false_northing};
    }

    [[nodiscard]] Vec2 to_lon_lat(const Vec2& on_map) const {
        Vec2 lon_lat = on_map;
        if (system.kind == MapSystem::Kind::utm) {
            const Vec2 own = on_map - false_origin();
            GeographicLib::TransverseMercator::UTM().Reverse(meridian(), own.x, own.y, lon_lat.y, lon_lat.x);
        }
        return lon_lat;
    }

    [[nodiscard]] Vec2 from_lon_lat(const Vec2& lon_lat) const {
        if (system.kind != MapSystem::Kind::utm) {
            return {middle_longitude + std::remainder(lon_lat.x - middle_longitude, full_turn_degrees), lon_lat.y};
        }
        Vec2 own(0);
        GeographicLib::TransverseMercator::UTM().Forward(meridian(), lon_lat.y, lon_lat.x, own.x, own.y);
        return own + false_origin();
    }
};

/// The inverse of `place_about`. That is all but the geodesic projection, so one correction makes it exact.
Vec2 lon_lat_of(const Vec2& origin, const Vec2& place) {
    const auto unprojected = [&](const Vec2& own) {
        Vec2 lon_lat(0);
        GeographicLib::AzimuthalEquidistant().Reverse(origin.y, origin.x, own.x, -own.y, lon_lat.y, lon_lat.x);
        return lon_lat;
    };
    return unprojected(place * 2.0 - place_about(origin, unprojected(place)));
}

Vec2 last_pixel(const Raster& raster) {
    return Vec2(raster.columns, raster.rows) - 1.0;
}

/// The bounds of what a function makes of a rectangle's corners, middle and the middles of its sides.
Rectangle bounds_through(const std::function<Vec2(const Vec2&)>& function, const Rectangle& rectangle) {
    Rectangle bounds;
    for (const double x : {0.0, 0.5, 1.0}) {
        for (const double y : {0.0, 0.5, 1.0}) {
            bounds.add(function(glm::mix(rectangle.min, rectangle.max, Vec2(x, y))));
        }
    }
    return bounds;
}

Rectangle bounds_on_map(const ElevationMap& map) {
    return bounds_through([&](const Vec2& pixel) { return map.frame.at(pixel); }, {Vec2(0), last_pixel(map.raster)});
}

bool could_be_degrees(const ElevationMap& map) {
    const Rectangle bounds = bounds_on_map(map);
    return geo_fault(bounds.min).empty() && geo_fault(bounds.max).empty();
}

/// A plane stands for only so much of the Earth, so a map of a continent is cut down to about 1,000 km each way.
void crop_about(const Vec2& centre, ElevationMap& map) {
    constexpr double degrees_kept = 9;
    constexpr double least_cosine = 0.3;
    const Vec2 reach(degrees_kept / std::max(least_cosine, std::cos(radians(centre.y))), degrees_kept);
    const Rectangle pixels =
        bounds_through([&](const Vec2& lon_lat) { return glm::inverse(map.frame.steps) * (lon_lat - map.frame.first); },
                       {centre - reach, centre + reach});
    const Vec2 last = last_pixel(map.raster);
    const glm::u64vec2 first(glm::clamp(glm::floor(pixels.min), Vec2(0), last - 1.0));
    const glm::u64vec2 end(glm::clamp(glm::ceil(pixels.max), Vec2(first) + 1.0, last) + 1.0);
    Raster kept{end.x - first.x, end.y - first.y};
    if (kept.columns * kept.rows < map.raster.values.size()) {
        for (std::size_t row = first.y; row < end.y; ++row) {
            std::ranges::copy(std::span(map.raster.values).subspan(row * map.raster.columns + first.x, kept.columns),
                              std::back_inserter(kept.values));
        }
        map.raster = std::move(kept);
        map.frame.first = map.frame.at(first);
    }
}

void check_near(const Vec2& origin, const ElevationMap& map, const MapProjection& projection, const std::string& file) {
    const Rectangle on_map = bounds_on_map(map);
    const Vec2 nearest = projection.to_lon_lat(glm::clamp(projection.from_lon_lat(origin), on_map.min, on_map.max));
    if (!(glm::length(place_about(origin, nearest)) <= far_from_geo_origin)) {
        const Rectangle span = bounds_through([&](const Vec2& own) { return projection.to_lon_lat(own); }, on_map);
        throw Error({file}, fmt::format("the path misses the terrain: its origin is at longitude {:.4f} and latitude "
                                        "{:.4f}, and the terrain spans longitude {:.4f} to {:.4f} and latitude {:.4f} "
                                        "to {:.4f}; use the tile that the path is on, and a --geo-origin near both",
                                        origin.x, origin.y, span.min.x, span.max.x, span.min.y, span.max.y));
    }
}

/// gdalwarp leaves heights as they are, and in degrees nothing would say that they are feet.
std::string cure_by_warping(const MapSystem& system, const std::string& file) {
    return fmt::format(
        "convert it with: gdalwarp -t_srs EPSG:4326 -r bilinear {} degrees.tif{}", file,
        system.metres_per_unit == 1 ? "" : ", and if its heights are in feet too: gdal_edit.py -units ft degrees.tif");
}

HeightGrid placed_on_earth(ElevationMap map, const Vec2& origin, const std::string& file) {
    constexpr double widest_cell = 20'000;
    constexpr double most_cells = 256;
    constexpr double most_error = 0.01;
    const MapProjection projection{map.system, bounds_on_map(map).centre().x};
    check_near(origin, map, projection, file);
    if (map.system.kind == MapSystem::Kind::degrees) {
        crop_about(projection.from_lon_lat(origin), map);
    }
    const Rectangle pixels{Vec2(0), last_pixel(map.raster)};
    const auto to_plan = [&](const Vec2& pixel) {
        return place_about(origin, projection.to_lon_lat(map.frame.at(pixel)));
    };
    const auto to_pixel = [&](const Vec2& place) {
        return glm::inverse(map.frame.steps) * (projection.from_lon_lat(lon_lat_of(origin, place)) - map.frame.first);
    };
    const Rectangle plan = bounds_through(to_plan, pixels);
    const double cells = glm::length(plan.size()) / widest_cell;
    const glm::ivec2 lattice(cells < most_cells ? static_cast<int>(std::ceil(cells)) : 1);
    HeightGrid grid{std::move(map.raster), {to_plan, pixels, lattice}, {to_pixel, plan, lattice}, map.frame};
    const Rectangle errors = bounds_through(
        [&](const Vec2& pixel) { return grid.to_plan(grid.to_pixel(to_plan(pixel))) - to_plan(pixel); }, pixels);
    if (!(errors.min.x <= errors.max.x && glm::length(errors.min) + glm::length(errors.max) <= most_error)) {
        throw Error({file},
                    "it is too near a pole, or too large, to be laid flat; crop it, or convert it to a local "
                    "projection with gdalwarp, and the path too");
    }
    grid.to_lon_lat = [origin](const Vec2& place) { return lon_lat_of(origin, place); };
    return grid;
}

HeightGrid placed_in_plan(ElevationMap map, const std::string& file, Diagnostics& diagnostics) {
    constexpr double finest_survey = 0.02;  // Metres. A grid that is finer than this is in degrees.
    if (map.system.kind == MapSystem::Kind::unknown && could_be_degrees(map) &&
        glm::length(map.frame.steps[0]) < finest_survey) {
        diagnostics.warnings.push_back(
            {WarningKind::doubt, file +
                                     ": its coordinates look like degrees, and are taken as metres, since no path is "
                                     "geographic; give --geo-origin LON,LAT"});
    }
    if (const std::optional<double> stretch = mercator_stretch(map.frame.first.y); stretch && map.system.is_mercator) {
        diagnostics.warnings.push_back(
            {WarningKind::doubt,
             fmt::format("{}: it is a Mercator map, on which lengths here are {:.3g} times too long; {}", file,
                         *stretch, cure_by_warping(map.system, file))});
    }
    if (const double unit = map.system.metres_per_unit; unit != 1) {
        map.frame = {map.frame.first * unit, map.frame.steps * unit};
        diagnostics.guesses.push_back(
            fmt::format("{}: its units of {:.7g} m are converted to metres, as its heights are unless it names their "
                        "unit; give a path in those units --path-scale {:.10g}",
                        file, unit, unit));
    }
    const Rectangle bounds = bounds_on_map(map);
    if (!(glm::length(bounds.min) + glm::length(bounds.max) <= limits::coordinate)) {
        throw Error({file}, fmt::format("it reaches past the limit of ±{:g} m; check its header", limits::coordinate));
    }
    return plan_grid(std::move(map.raster), std::move(map.frame));
}

}  // namespace

HeightGrid placed_map(ElevationMap map, std::optional<Vec2> origin, const std::string& file, Diagnostics& diagnostics) {
    using Kind = MapSystem::Kind;
    constexpr double least_pixel = 1e-9;
    const double area = std::abs(glm::determinant(map.frame.steps));
    const double longer = std::max(glm::length(map.frame.steps[0]), glm::length(map.frame.steps[1]));
    if (!std::isfinite(area + longer + map.frame.first.x + map.frame.first.y) ||
        !(area / longer > least_pixel * std::max({1.0, longer, glm::length(map.frame.first)}))) {
        throw Error({file}, "its pixels have no size, or no place; check its header");
    }
    if (map.system.kind == Kind::unknown && origin && could_be_degrees(map)) {
        map.system.kind = Kind::degrees;
    }
    if (map.system.kind == Kind::other && origin) {
        throw Error({file}, fmt::format("its projection, {}, cannot be placed under a geographic path; {}",
                                        quote(map.system.name), cure_by_warping(map.system, file)));
    }
    if (map.system.kind == Kind::degrees && !origin) {
        origin = bounds_on_map(map).centre();
        if (const std::string fault = geo_fault(*origin); !fault.empty()) {
            throw Error({file}, fault);
        }
        diagnostics.guesses.push_back(
            fmt::format("{}: metres are measured from its middle; give --geo-origin {:.7f},{:.7f} "
                        "to put other files in the same place",
                        file, origin->x, origin->y));
    }
    map.frame.reference = map.frame.reference.empty() ? wkt_of(map.system) : map.frame.reference;
    HeightGrid grid = origin && map.system.kind != Kind::unknown ? placed_on_earth(std::move(map), *origin, file)
                                                                 : placed_in_plan(std::move(map), file, diagnostics);
    grid.is_survey = true;
    return grid;
}

}  // namespace splinecast
