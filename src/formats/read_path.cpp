// Chooses the reader for a path file, and defines the public `read_paths` and `read_path`.
#include <fmt/core.h>

#include "formats/common/json_document.hpp"
#include "formats/geo/path_geojson.hpp"
#include "formats/geo/path_gpx.hpp"
#include "formats/godot/path_godot.hpp"
#include "formats/input_formats.hpp"
#include "formats/json/path_json.hpp"
#include "formats/obj/path_obj.hpp"
#include "formats/path_file.hpp"
#include "formats/svg/path_svg.hpp"
#include "formats/table/path_table.hpp"
#include "path/points/knots.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"

namespace splinecast {
namespace {

bool has_length(const ListedPath& listed) {
    const std::vector<PathPoint>& points = listed.description.points;
    return points.size() > 1 && std::ranges::any_of(points, [&](const PathPoint& point) {
               return !same_place(point.position, points.front().position) ||
                      !same_place(point.in.value_or(Vec3(0)), Vec3(0));
           });
}

/// Drops the paths that have no length, such as the dots and empty tracks of drawings and recordings. Throws if none is
/// left, with `wanted` to say what the file should hold.
std::vector<ListedPath> with_length(std::vector<ListedPath> paths, const std::string& file, std::string_view wanted) {
    std::erase_if(paths, [](const ListedPath& path) { return !has_length(path); });
    if (paths.empty()) {
        throw Error({file}, fmt::format("the file holds no path; give it {}", wanted));
    }
    return paths;
}

std::vector<ListedPath> only(PathDescription path) {
    std::vector<ListedPath> paths;
    paths.push_back({std::move(path)});
    return paths;
}

std::vector<ListedPath> read_format(const std::string& format, std::string text, const PathReading& reading,
                                    PathFile& file) {
    if (format == "json" || format == "geojson") {
        const Json json = parse_json(text, reading.name);
        const JsonPlace root(json, reading.name);
        if (format == "geojson" || is_geojson(root)) {
            return with_length(read_geojson_paths(root, reading), reading.name, "a LineString or a Polygon");
        }
        file.own_text = std::move(text);
        return only(read_json_path(root, reading.options.up));
    }
    if (format == "svg") {
        return with_length(read_svg_paths(text, reading), reading.name, "a visible path or shape");
    }
    if (format == "gpx") {
        return with_length(read_gpx_paths(text, reading), reading.name,
                           "a track or a route of two points or more; waypoints are not joined");
    }
    if (format == "obj") {
        return with_length(read_obj_paths(std::move(text), reading), reading.name,
                           "lines ('l'), and put the path before the mesh");
    }
    if (format == "tres" || format == "tscn") {
        return with_length(read_godot_paths(text, reading), reading.name, "a Curve3D of two points or more");
    }
    file.may_be_inverted = true;
    return only(read_table_path(text, reading));
}

}  // namespace

PathFile read_path_file(const std::filesystem::path& file, const ReadPathOptions& options, Inputs& inputs) {
    PathFile result{input_name(file)};
    const std::string format = options.format.empty() ? extension_of(file) : options.format;
    if (std::ranges::find(path_formats, format) == path_formats.end()) {
        throw Error({result.name}, fmt::format("no extension says what kind of path it is; give --path-format {}",
                                               alternatives(path_formats)));
    }
    if (const std::string fault = geo_fault(options.geo_origin.value_or(Vec2(0))); !fault.empty()) {
        throw Error({.key = "the geographic origin"}, fault);
    }
    GeoProjection projection(options.geo_origin);
    result.paths =
        read_format(format, inputs.read_text(file), {file, result.name, options, projection, inputs}, result);
    result.geo_origin = projection.origin();
    if (result.geo_origin && !options.geo_origin) {
        inputs.diagnostics().guesses.push_back(
            fmt::format("{}: metres are measured from the first point; give --geo-origin {},{} to put other files in "
                        "the same place",
                        result.name, result.geo_origin->x, result.geo_origin->y));
    }
    return result;
}

std::vector<Path> read_paths(const std::filesystem::path& file, const ReadPathOptions& options,
                             Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    PathFile read = read_path_file(file, options, inputs);
    const Selection selection = select_paths(read, options, diagnostics);
    return build_paths(std::move(read), selection, diagnostics);
}

Path read_path(const std::filesystem::path& file, const ReadPathOptions& options, Diagnostics& diagnostics) {
    const std::vector<Path> paths = read_paths(file, options, diagnostics);
    if (paths.size() > 1) {
        throw Error(
            {input_name(file)},
            fmt::format("{} paths are selected, where one is needed; select one by its name or index", paths.size()));
    }
    return paths.front();
}

}  // namespace splinecast
