#include "cli/commands/reports.hpp"

#include <fmt/format.h>

#include "core/names.hpp"
#include "formats/common/json_document.hpp"
#include "formats/common/text_output.hpp"
#include "mesh/tile/tile.hpp"
#include "model/layer_plan.hpp"
#include "path/spline/spline.hpp"
#include "platform/encoding.hpp"
#include "terrain/earthworks/volumes.hpp"

namespace splinecast {
namespace {

constexpr std::size_t most_corners_shown = 12;

Json to_json(const Vec3& v) {
    return {v.x + 0.0, v.y + 0.0, v.z + 0.0};
}

Json to_json(const Box& box) {
    return {{"min", to_json(box.min)}, {"max", to_json(box.max)}};
}

Json or_null(const std::string& name) {
    return name.empty() ? Json() : Json(as_utf8(name));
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

struct PathMeasures {
    double length = 0;
    bool closed = true;
    std::size_t points = 0;
    std::optional<double> radius;
    std::vector<double> corners;
    Box bounds;

    explicit PathMeasures(const std::vector<Path>& paths) {
        double curvature = 0;
        for (const Path& path : paths) {
            std::ranges::transform(path.corners(), std::back_inserter(corners),
                                   [&](double corner) { return length + corner; });
            length += path.length();
            closed = closed && path.closed();
            points += path.spline().point_count();
            curvature = std::max(curvature, path.spline().curve().max_curvature());
            bounds.add(path.spline().curve().bounds());
        }
        radius = radius_of(curvature);
    }
};

Json earthworks_json(const std::vector<std::shared_ptr<const CarvedGround>>& grounds) {
    Json json{{"cut", 0}, {"fill", 0}};
    const auto list = [&](const char* spans, const char* paths, const std::vector<Structure>& structures) {
        json.emplace(spans, Json::array());
        json.emplace(paths, Json::array());
        for (const Structure& structure : structures) {
            json[spans].push_back({structure.from, structure.to});
            json[paths].push_back(as_utf8(structure.path));
        }
    };
    for (const std::shared_ptr<const CarvedGround>& ground : grounds) {
        const Volumes volumes = volumes_of(*ground);
        json["cut"] = json["cut"].get<double>() + volumes.cut;
        json["fill"] = json["fill"].get<double>() + volumes.fill;
        list("bridges", "bridge_paths", ground->works().bridges);
        list("tunnels", "tunnel_paths", ground->works().tunnels);
    }
    return json;
}

/// Layers that differ only in their heights have a network each, with the same junctions.
Json junctions_json(const std::vector<std::shared_ptr<const Network>>& networks) {
    Json json = Json::array();
    std::set<std::tuple<double, double, std::size_t>> listed;
    for (const std::shared_ptr<const Network>& network : networks) {
        const auto earlier = listed;
        for (const Junction& junction : network->junctions()) {
            const auto name = *listed.emplace(junction.position.x, junction.position.z, junction.arms).first;
            if (!earlier.contains(name)) {
                json.push_back({{"position", to_json(junction.position)}, {"arms", junction.arms}});
            }
        }
    }
    return json;
}

}  // namespace

std::string describe_paths(const std::vector<Path>& paths, PathListing listing, bool as_json) {
    listing.take_lengths(paths);
    const auto [length, closed, points, radius, corners, bounds] = PathMeasures(paths);
    if (as_json) {
        return document({{"kind", "path"},
                         {"length", length},
                         {"closed", closed},
                         {"points", points},
                         {"min_radius", value_or_null(radius)},
                         {"corners", corners},
                         {"bounds", to_json(bounds)},
                         {"paths", listing.json()}});
    }
    return line("kind", closed ? "closed path" : "open path") + line("length", fmt::format("{:.3f} m", length)) +
           line("points", std::to_string(points)) +
           line("tightest bend", radius ? fmt::format("{:.3f} m in radius", *radius) : "none") +
           line("corners", list_corners(corners)) + bounds_lines(bounds) + listing.text();
}

std::string describe_mesh(const Mesh& mesh, bool as_json) {
    const MeshData& data = *mesh.data();
    Json json{{"kind", "mesh"},
              {"triangles", data.triangle_count()},
              {"vertices", data.vertex_count()},
              {"slices", Tile(data).slices.size()},
              {"materials", data.material_count()}};
    if (as_json) {
        json["bounds"] = to_json(data.exact_bounds.value_or(data.bounds));
        json["objects"] = data.objects;
        return document(json);
    }
    std::string text;
    for (const auto& [key, value] : json.items()) {
        text += line(key, value.is_string() ? value.get<std::string>() : value.dump());
    }
    text += bounds_lines(data.exact_bounds.value_or(data.bounds));
    for (const std::string& name : data.objects) {
        text += line("object", on_one_line(name));
    }
    return text;
}

std::string report_json(const Model& model, const std::vector<Warning>& warnings) {
    Json report{{"version", 1}, {"triangles", 0}, {"layers", Json::array()}, {"warnings", Json::array()}};
    std::uint64_t triangles = 0;
    for (const Layer& layer : model.layers) {
        triangles += layer.triangles();
        report["layers"].push_back({{"name", as_utf8(layer.name())},
                                    {"length", layer.length()},
                                    {"pieces", layer.pieces()},
                                    {"stretch", layer.stretch()},
                                    {"triangles", layer.triangles()}});
        for (const Node& child : layer.plan().children) {
            if (child.is_collider) {
                report["layers"].back()["collider_triangles"] = child.triangle_count();
            } else {
                report["layers"].back()["lod_triangles"].push_back(child.triangle_count());
            }
        }
    }
    report["triangles"] = triangles;
    if (!model.carved_grounds.empty()) {
        report["earthworks"] = earthworks_json(model.carved_grounds);
    }
    if (!model.networks.empty()) {
        report["junctions"] = junctions_json(model.networks);
    }
    for (const Warning& warning : warnings) {
        report["warnings"].push_back({{"kind", names::of(names::warning_kinds, warning.kind)},
                                      {"from", value_or_null(warning.from)},
                                      {"to", value_or_null(warning.to)},
                                      {"message", as_utf8(warning.message)},
                                      {"layer", or_null(warning.layer)},
                                      {"path", or_null(warning.path)}});
    }
    return document(report);
}

}  // namespace splinecast
