#include "formats/geo/geojson_crs.hpp"

#include <fmt/core.h>

#include "formats/common/coordinate_doubts.hpp"
#include "formats/common/json_document.hpp"
#include "formats/common/projection.hpp"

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

/// The last number of four digits or more, in a URN or a link. 0 if there is none.
double crs_code(std::string name) {
    std::ranges::replace_if(
        name, [](char letter) { return letter < '0' || letter > '9'; }, ' ');
    double code = 0;
    for (const std::string_view digits : split(name, ' ')) {
        code = digits.size() >= 4 ? parse_number(digits).value_or(0) : code;
    }
    return code;
}

/// EPSG numbers only a handful of geographic systems in these ranges, and mixes the two kinds elsewhere.
bool is_mostly_projected(double code) {
    constexpr auto ranges = std::to_array<std::pair<double, double>>({{2000, 3999}, {20'000, 32'999}});
    return std::ranges::any_of(ranges, [&](const auto& range) { return code >= range.first && code <= range.second; });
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
    constexpr std::array always_geographic{4326, 4979, 4258, 4269};
    const std::string name = crs_name(root);
    const double code = crs_code(name);
    if (name.empty() || lowercase(name).find("crs8") != std::string::npos || name.ends_with("CRS27") ||
        std::ranges::count(always_geographic, code) > 0) {
        return false;
    }
    const std::vector<std::vector<Vec2>> lines = lines_in(root);
    const bool could_be_degrees = std::ranges::all_of(lines, [](const std::vector<Vec2>& line) {
        return std::ranges::all_of(line, [](const Vec2& place) { return geo_fault(place).empty(); });
    });
    return !could_be_degrees || (is_mostly_projected(code) && std::ranges::none_of(lines, looks_like_degrees));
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
    const std::string name = crs_name(root);
    const std::vector<std::vector<Vec2>> lines = lines_in(root);
    if (is_rescaled(reading.options) || lines.empty()) {
        return;
    }
    if (const std::optional<double> stretch = mercator_stretch(lines.front().front().y);
        stretch && std::ranges::count(mercator_codes, crs_code(name)) > 0) {
        reading.warn(
            WarningKind::doubt,
            fmt::format("{} is a Mercator map, on which lengths here are {:.3g} times too long; export the file "
                        "in WGS 84 or UTM, or give --path-scale {:.4g}",
                        quote(name), *stretch, 1 / *stretch));
    } else {
        reading.note(
            fmt::format("{} is taken as a plan in metres; give --path-scale 0.3048 if it is in feet", quote(name)));
    }
}

}  // namespace splinecast
