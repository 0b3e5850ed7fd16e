#include "io/reports.hpp"

#include <fmt/format.h>

#include "core/names.hpp"
#include "io/encoding.hpp"
#include "io/json_document.hpp"
#include "mesh/tile.hpp"
#include "path/spline.hpp"

namespace splinecast {
namespace {

/// A bend gentler than one over this many metres is rounding noise on a straight.
constexpr double straight_radius = 1e12;

constexpr std::size_t most_corners_shown = 12;

Json to_json(const Vec3& v) {
    return {v.x + 0.0, v.y + 0.0, v.z + 0.0};
}

Json to_json(const Box& box) {
    return {{"min", to_json(box.min)}, {"max", to_json(box.max)}};
}

Json or_null(std::optional<double> value) {
    return value ? Json(*value) : Json();
}

std::string document(const Json& json) {
    return json.dump(2) + '\n';
}

std::string line(std::string_view label, const std::string& value) {
    return fmt::format("{:<14}{}\n", label, value);
}

std::string bounds_lines(const Box& box) {
    const auto point = [](const Vec3& v) {
        return fmt::format("({:.3f}, {:.3f}, {:.3f})", v.x + 0.0, v.y + 0.0, v.z + 0.0);
    };
    const Vec3 size = box.size();
    return line("bounds", point(box.min) + " to " + point(box.max)) +
           line("size", fmt::format("{:.3f} by {:.3f} by {:.3f} m (x, y, z)", size.x, size.y, size.z));
}

std::string list_corners(const std::vector<double>& corners) {
    if (corners.empty()) {
        return "none";
    }
    const auto shown = std::span(corners).first(std::min(corners.size(), most_corners_shown));
    return fmt::format("{}, at {:.2f}{} m", corners.size(), fmt::join(shown, ", "),
                       shown.size() < corners.size() ? ", ..." : "");
}

}  // namespace

std::string describe_path(const Path& path, bool as_json) {
    const Spline& spline = path.spline();
    const double curvature = spline.curve().max_curvature();
    const std::optional<double> radius = curvature * straight_radius > 1 ? std::optional(1 / curvature) : std::nullopt;
    if (as_json) {
        return document({{"kind", "path"},
                         {"length", path.length()},
                         {"closed", path.closed()},
                         {"points", spline.point_count()},
                         {"min_radius", or_null(radius)},
                         {"corners", path.corners()},
                         {"bounds", to_json(spline.curve().bounds())},
                         {"paths", Json::array({{{"index", 0}, {"name", nullptr}, {"length", path.length()}}})}});
    }
    return line("kind", path.closed() ? "closed path" : "open path") +
           line("length", fmt::format("{:.3f} m", path.length())) +
           line("points", std::to_string(spline.point_count())) +
           line("tightest bend", radius ? fmt::format("{:.3f} m in radius", *radius) : "none") +
           line("corners", list_corners(path.corners())) + bounds_lines(spline.curve().bounds());
}

std::string describe_mesh(const Mesh& mesh, bool as_json) {
    const MeshData& data = *mesh.data();
    Json json{{"kind", "mesh"},
              {"triangles", data.triangle_count()},
              {"vertices", data.vertex_count()},
              {"slices", Tile(data).slices.size()},
              {"materials", data.material_count()}};
    if (as_json) {
        json["bounds"] = to_json(data.bounds);
        return document(json);
    }
    std::string text;
    for (const auto& [key, value] : json.items()) {
        text += line(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    return text + bounds_lines(data.bounds);
}

std::string report_json(const std::vector<Layer>& layers, const std::vector<Warning>& warnings) {
    Json report{{"version", 1}, {"triangles", 0}, {"layers", Json::array()}, {"warnings", Json::array()}};
    std::uint64_t triangles = 0;
    for (const Layer& layer : layers) {
        triangles += layer.triangles();
        report["layers"].push_back({{"name", as_utf8(layer.name())},
                                    {"length", layer.length()},
                                    {"pieces", layer.pieces()},
                                    {"stretch", layer.stretch()},
                                    {"triangles", layer.triangles()}});
    }
    report["triangles"] = triangles;
    for (const Warning& warning : warnings) {
        report["warnings"].push_back({{"kind", names::of(names::warning_kinds, warning.kind)},
                                      {"from", or_null(warning.from)},
                                      {"to", or_null(warning.to)},
                                      {"message", as_utf8(warning.message)}});
    }
    return document(report);
}

}  // namespace splinecast
