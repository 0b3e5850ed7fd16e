#include "formats/geo/geojson_crs.hpp"

#include <fmt/core.h>

#include "formats/common/coordinate_doubts.hpp"
#include "formats/common/json_document.hpp"

namespace splinecast {
namespace {

/// Such as "urn:ogc:def:crs:EPSG::32633". Empty if the file names none.
std::string crs_name(const JsonPlace& root) {
    const Json& properties = member_or_null(member_or_null(root.value(), "crs"), "properties");
    for (const char* key : {"name", "code", "href"}) {
        if (const Json& value = member_or_null(properties, key); value.is_string() || value.is_number()) {
            return value.is_string() ? value.get<std::string>() : "EPSG:" + value.dump();
        }
    }
    return {};
}

double crs_code(const std::string& name) {
    return parse_number(name.substr(name.find_last_of(":/") + 1)).value_or(0);
}

/// The lists of positions under any `coordinates` key.
void gather_lines(const Json& value, bool is_coordinates, std::vector<std::vector<Vec2>>& lines) {
    std::vector<Vec2> line;
    for (const auto& member : value.is_structured() ? value.items() : member_or_null(value, "").items()) {
        const Json& item = member.value();
        if (is_coordinates && item.is_array() && item.size() > 1 && item[0].is_number() && item[1].is_number()) {
            line.emplace_back(item[0].get<double>(), item[1].get<double>());
        } else if (value.is_array() || member.key() != "properties") {
            gather_lines(item, is_coordinates || (value.is_object() && member.key() == "coordinates"), lines);
        }
    }
    if (!line.empty()) {
        lines.push_back(std::move(line));
    }
}

std::vector<std::vector<Vec2>> lines_in(const JsonPlace& root) {
    std::vector<std::vector<Vec2>> lines;
    gather_lines(root.value(), false, lines);
    return lines;
}

}  // namespace

bool has_projected_crs(const JsonPlace& root) {
    // EPSG numbers most geographic systems in this range, with a few projected ones among them.
    constexpr double first_geographic = 4001;
    constexpr double last_geographic = 4999;
    constexpr std::array always_geographic{4326, 4979, 4258, 4269};
    constexpr std::array later_geographic{6318, 6319, 6668, 6667, 6706, 6783, 7843, 7844, 7912, 8252, 8255, 9057, 9755};
    const std::string name = crs_name(root);
    const double code = crs_code(name);
    if (name.empty() || lowercase(name).find("crs8") != std::string::npos || name.ends_with("CRS27") ||
        std::ranges::count(always_geographic, code) + std::ranges::count(later_geographic, code) > 0) {
        return false;
    }
    const std::vector<std::vector<Vec2>> lines = lines_in(root);
    const bool could_be_degrees = std::ranges::all_of(lines, [](const std::vector<Vec2>& line) {
        return std::ranges::all_of(line, [](const Vec2& place) { return geo_fault(place).empty(); });
    });
    return !could_be_degrees ||
           ((code < first_geographic || code > last_geographic) && std::ranges::none_of(lines, looks_like_degrees));
}

void take_as_plan(PathDescription& path) {
    const auto first =
        std::ranges::find_if(path.points, [](const PathPoint& point) { return !std::isnan(point.position.z); });
    double height = first == path.points.end() ? 0 : first->position.z;
    for (PathPoint& point : path.points) {
        height = std::isnan(point.position.z) ? height : point.position.z;
        point.position = from_plan(point.position.x, point.position.y, height);
    }
    path.frame = FrameMode::road;
}

void remark_on_projection(const JsonPlace& root, const PathReading& reading) {
    constexpr std::array mercator_codes{3857, 3395, 3785, 900913, 102100, 102113};
    constexpr double equator_radius = 6'378'137;
    constexpr double slight_stretch = 1.01;
    const std::string name = crs_name(root);
    const std::vector<std::vector<Vec2>> lines = lines_in(root);
    if (is_rescaled(reading.options) || lines.empty()) {
        return;
    }
    if (const double stretch = std::cosh(lines.front().front().y / equator_radius);
        std::ranges::count(mercator_codes, crs_code(name)) > 0 && stretch > slight_stretch) {
        reading.warn(
            WarningKind::doubt,
            fmt::format("{} is a Mercator map, on which lengths here are {:.3g} times too long; export the file "
                        "in WGS 84 or UTM, or give --path-scale {:.4g}",
                        quote(name), stretch, 1 / stretch));
    } else {
        reading.note(
            fmt::format("{} is taken as a plan in metres; give --path-scale 0.3048 if it is in feet", quote(name)));
    }
}

}  // namespace splinecast
