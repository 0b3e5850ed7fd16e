#include "formats/geo/path_geojson.hpp"

#include <fmt/core.h>

#include "formats/common/json_document.hpp"
#include "formats/geo/geojson_crs.hpp"
#include "formats/properties/json_properties.hpp"
#include "formats/properties/shared_properties.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

/// Each multi-geometry is its plain one in a list, and a polygon is a list of rings.
struct GeometryType {
    std::string_view name;
    int lists;  // How many arrays are nested around each list of positions. A lone position has -1.
    bool has_lines;
    bool has_rings;
};

constexpr auto geometry_types = std::to_array<GeometryType>({{"Point", -1, false, false},
                                                             {"MultiPoint", 0, false, false},
                                                             {"LineString", 0, true, false},
                                                             {"MultiLineString", 1, true, false},
                                                             {"Polygon", 1, true, true},
                                                             {"MultiPolygon", 2, true, true}});

std::vector<std::string> names_of(const JsonPlace& feature) {
    std::vector<std::string> names;
    const auto add = [&](const Json& value) {
        if (value.is_string() || value.is_number()) {
            names.push_back(value.is_string() ? shortened_name(value.get<std::string>()) : value.dump());
        }
    };
    add(member_or_null(feature.value(), "id"));
    for (const char* wanted : {"id", "name"}) {
        for (const auto& property : member_or_null(feature.value(), "properties").items()) {
            if (lowercase(property.key()) == wanted) {
                add(property.value());
            }
        }
    }
    return names;
}

Properties properties_of_feature(const JsonPlace& feature) {
    Properties properties = properties_in(member_or_null(feature.value(), "properties"));
    if (const std::optional<std::string> id = property_text(member_or_null(feature.value(), "id"))) {
        properties.try_emplace("id", *id);
    }
    return properties;
}

class GeoJsonReader {
public:
    GeoJsonReader(const PathReading& reading, bool is_projected)
        : reading_(reading), is_projected_(is_projected), properties_(reading) {}

    void read(const JsonPlace& object) {
        const JsonPlace type = object.member("type");
        const std::string name = type.text();
        if (name == "FeatureCollection" || name == "GeometryCollection") {
            const JsonPlace members = object.member(name == "FeatureCollection" ? "features" : "geometries");
            for (std::size_t i = 0; i < members.size(); ++i) {
                read(members.item(i));
            }
        } else if (name == "Feature") {
            names_ = names_of(object);
            properties_.begin_feature(properties_of_feature(object));
            layer_ = layer_in(member_or_null(object.value(), "properties"));
            if (const std::optional<JsonPlace> geometry = object.find("geometry")) {
                read(*geometry);
            }
        } else if (const auto* known = std::ranges::find(geometry_types, name, &GeometryType::name);
                   known != geometry_types.end()) {
            read_coordinates(object.member("coordinates"), *known, known->lists);
        } else {
            type.fail(fmt::format(
                "{} is not a GeoJSON type; use LineString, Polygon, Feature or one of their collections", quote(name)));
        }
    }

    std::vector<ListedPath> paths;

private:
    [[nodiscard]] Vec3 read_position(const JsonPlace& place) const {
        const bool lacks_elevation = place.is_array() && place.size() == 3 && place.value()[2].is_null();
        const std::vector<double> v =
            lacks_elevation ? std::vector{place.item(0).number(), place.item(1).number()}
                            : place.numbers(2, 4, "[longitude, latitude] or [longitude, latitude, elevation]");
        if (const std::string fault = geo_fault({v[0], v[1]}); !fault.empty() && !is_projected_) {
            place.fail(fault + ", or give the file a crs if it is projected");
        }
        return {v[0], v[1], v.size() > 2 ? v[2] : NAN};
    }

    void read_coordinates(const JsonPlace& list, const GeometryType& type, int lists) {
        if (lists < 0) {
            if (list.size() > 0 && !is_projected_) {
                reading_.projection.note(read_position(list));  // A Point may be the file's first, and so the origin.
            }
            return;
        }
        if (lists > 0 || !type.has_lines) {
            for (std::size_t i = 0; i < list.size(); ++i) {
                read_coordinates(list.item(i), type, lists - 1);
            }
            return;
        }
        check_point_count(points_ += static_cast<double>(list.size()), reading_.name);
        PathDescription path{.closed = type.has_rings,
                             .interpolation = Interpolation::linear,
                             .name = names_.empty() ? "" : names_.front(),
                             .file = reading_.name,
                             .layer = layer_,
                             .properties = properties_.next_copy()};
        for (std::size_t i = 0; i < list.size(); ++i) {
            path.points.push_back({read_position(list.item(i))});
        }
        is_projected_ ? take_as_plan(path)
                      : reading_.projection.project(path, GeoSource::drawn, reading_.inputs.diagnostics());
        paths.push_back({std::move(path), names_});
    }

    const PathReading& reading_;
    bool is_projected_;
    SharedProperties properties_;
    std::vector<std::string> names_;
    double layer_ = 0;
    double points_ = 0;
};

}  // namespace

bool is_geojson(const JsonPlace& root) {
    return root.find("type") &&
           (root.find("features") || root.find("geometry") || root.find("geometries") || root.find("coordinates"));
}

std::vector<ListedPath> read_geojson_paths(const JsonPlace& root, const PathReading& reading) {
    const bool is_projected = has_projected_crs(root);
    GeoJsonReader reader(reading, is_projected);
    reader.read(root);
    if (is_projected) {
        remark_on_projection(root, reading);
    }
    return std::move(reader.paths);
}

}  // namespace splinecast
