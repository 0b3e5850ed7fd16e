// Chooses the reader for a path file, and defines the public `read_paths` and `read_path`.
#include <map>

#include <fmt/core.h>

#include "formats/common/coordinate_doubts.hpp"
#include "formats/common/json_document.hpp"
#include "formats/dxf/path_dxf.hpp"
#include "formats/geo/path_geojson.hpp"
#include "formats/geo/path_gpx.hpp"
#include "formats/geo/path_kml.hpp"
#include "formats/godot/path_godot.hpp"
#include "formats/input_formats.hpp"
#include "formats/json/path_json.hpp"
#include "formats/obj/path_obj.hpp"
#include "formats/osm/osm_xml.hpp"
#include "formats/osm/overpass_json.hpp"
#include "formats/path_file.hpp"
#include "formats/svg/path_svg.hpp"
#include "formats/table/path_table.hpp"
#include "path/points/knots.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"

namespace splinecast {
namespace {

constexpr std::string_view wanted_of_osm = "a way with two nodes or more; lone nodes and relations are not read";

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

std::vector<ListedPath> only(ListedPath path) {
    std::vector<ListedPath> paths;
    paths.push_back(std::move(path));
    return paths;
}

std::vector<ListedPath> read_json_paths(const std::string& format, std::string text, const PathReading& reading,
                                        PathFile& file) {
    const Json json = parse_json(text, reading.name);
    const JsonPlace root(json, reading.name);
    if (format == "osm" || is_overpass(root)) {
        return with_length(read_overpass_paths(root, reading), reading.name, wanted_of_osm);
    }
    if (root.find("layers") && !root.find("type")) {
        throw Error({reading.name}, "this is a scene, where a path is needed; give it to splinecast build");
    }
    if (format == "geojson" || is_geojson(root)) {
        return with_length(read_geojson_paths(root, reading), reading.name, "a LineString or a Polygon");
    }
    file.own_text = std::move(text);
    std::vector<ListedPath> paths = only({read_json_path(root, reading.options.up)});
    warn_if_survey_is_y_up(paths.front().description, reading.options, reading.inputs.diagnostics());
    return paths;
}

std::vector<ListedPath> read_format(const std::string& format, std::string bytes, const PathReading& reading,
                                    PathFile& file) {
    if (format == "obj") {
        std::vector<ListedPath> paths = with_length(read_obj_paths(std::move(bytes), reading), reading.name,
                                                    "lines ('l'), and put the path before the mesh");
        warn_if_survey_is_y_up(paths.front().description, reading.options, reading.inputs.diagnostics());
        return paths;
    }
    if (format == "dxf") {
        return with_length(read_dxf_paths(std::move(bytes), reading), reading.name,
                           "a line, an arc, a polyline or a spline in model space");
    }
    if (format == "osm") {
        refuse_other_osm_forms(bytes, reading.name);
    }
    std::string text = decode_text(std::move(bytes), reading.name);
    if (format == "json" || format == "geojson" || (format == "osm" && trim(text).starts_with('{'))) {
        return read_json_paths(format, std::move(text), reading, file);
    }
    if (format == "osm") {
        return with_length(read_osm_paths(text, reading), reading.name, wanted_of_osm);
    }
    if (format == "svg") {
        return with_length(read_svg_paths(text, reading), reading.name,
                           "a visible path or shape, and convert any text to paths");
    }
    if (format == "gpx") {
        return with_length(read_gpx_paths(text, reading), reading.name,
                           "a track or a route of two points or more; waypoints are not joined");
    }
    if (format == "kml") {
        return with_length(read_kml_paths(text, reading), reading.name,
                           "a LineString, a Polygon or a gx:Track; points are not joined, and links are not followed");
    }
    if (format == "tres" || format == "tscn") {
        return with_length(read_godot_paths(text, reading), reading.name, "a Curve3D of two points or more");
    }
    file.may_be_inverted = true;
    return only(read_table_path(text, reading));
}

/// Says why a file's extension names no path format, and what would be read.
std::string advice_on_extension(const std::string& extension) {
    static const std::map<std::string, std::string> near_kin{
        {"kmz", "unzip it, and give the .kml inside"},
        {"svgz", "save it as plain .svg"},
        {"dwg", "save it as text .dxf"},
        {"ai", "save it as .svg"},
        {"shp", "export it as .geojson"},
        {"gpkg", "export it as .geojson"},
        {"pbf", "convert it with osmium cat FILE -o map.osm"},
        {"o5m", "convert it with osmium cat FILE -o map.osm"},
        {"osc", "apply it to an extract with osmium apply-changes"},
        {"bz2", "unpack it with bunzip2, and give the file inside"},
        {"gz", "unpack it with gunzip, and give the file inside"},
        {"xlsx", "save it as .csv"},
        {"xls", "save it as .csv"},
        {"ods", "save it as .csv"},
        {"blend", "export a curve as .obj, or a mesh as .glb"},
        {"drc", "convert it to .glb"},
        {"res", "save it as .tres"},
        {"scn", "save it as .tscn"}};
    if (near_kin.contains(extension)) {
        return fmt::format(".{} is not read; {}", extension, near_kin.at(extension));
    }
    if (std::ranges::count(mesh_formats, extension) > 0) {
        return "this is a mesh, where a path is needed; put the path before the mesh";
    }
    return fmt::format("{}; give --path-format {}",
                       extension.empty() ? "no extension says what kind of path it is"
                                         : quote(extension) + " is not the extension of a path format",
                       alternatives(path_formats));
}

}  // namespace

PathFile read_path_file(const std::filesystem::path& file, const ReadPathOptions& options, Inputs& inputs) {
    PathFile result{input_name(file)};
    const std::string format = options.format.empty() ? extension_of(file) : options.format;
    if (std::ranges::find(path_formats, format) == path_formats.end()) {
        throw Error({result.name}, advice_on_extension(format));
    }
    if (const std::string fault = geo_fault(options.geo_origin.value_or(Vec2(0))); !fault.empty()) {
        throw Error({.key = "the geographic origin"}, fault);
    }
    GeoProjection projection(options.geo_origin);
    result.paths = read_format(format, inputs.read(file), {file, result.name, options, projection, inputs}, result);
    result.geo_origin = projection.origin();
    result.is_geographic = projection.is_used();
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
