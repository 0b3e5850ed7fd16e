#include "formats/read_terrain.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/arrays/array_reader.hpp"
#include "formats/common/projection.hpp"
#include "formats/elevation/esri_grid.hpp"
#include "formats/elevation/geotiff.hpp"
#include "formats/elevation/map_placing.hpp"
#include "formats/elevation/png_heights.hpp"
#include "formats/elevation/raw_grids.hpp"
#include "formats/input_formats.hpp"
#include "formats/read_mesh.hpp"
#include "formats/read_scenery.hpp"
#include "mesh/processing/normals.hpp"
#include "mesh/processing/prepare.hpp"
#include "terrain/mesh_ground.hpp"

namespace splinecast {
namespace {

MeshFile stood_up(MeshFile mesh, UpAxis up) {
    if (up == UpAxis::z) {
        const glm::dmat3 stand(x_axis, -z_axis, y_axis);
        mesh.origin = stand * mesh.origin;
        for (Primitive& primitive : mesh.primitives) {
            transform_geometry(primitive.geometry, Matrix(stand));
        }
    }
    return mesh;
}

World world_by_material(MeshFile mesh) {
    std::map<const Material*, Geometry> by_material;
    for (Primitive& primitive : mesh.primitives) {
        append_geometry(
            by_material[primitive.surface.material.get()],
            {.positions = std::move(primitive.geometry.positions), .indices = std::move(primitive.geometry.indices)});
    }
    World::Shape shape;
    for (const Primitive& primitive : mesh.primitives) {
        if (Geometry geometry = std::exchange(by_material[primitive.surface.material.get()], {});
            !geometry.indices.empty()) {
            shape.emplace_back(std::move(geometry.positions), std::move(geometry.indices));
        }
    }
    return world_of(std::move(shape), mesh.origin);
}

Terrain grid_terrain(HeightGrid grid, const std::string& name) {
    if (std::ranges::all_of(grid.raster.values, [](float value) { return std::isnan(value); })) {
        throw Error({name}, "none of its pixels has data; use a terrain that has heights");
    }
    return Terrain(grid_ground(std::move(grid), name));
}

ElevationMap read_map(const std::filesystem::path& file, Inputs& inputs) {
    const std::string format = extension_of(file);
    if (format == "asc") {
        return read_esri_grid(file, inputs);
    }
    return format == "hgt" ? read_hgt(inputs.read(file), file, inputs.diagnostics()) : read_geotiff(file, inputs);
}

[[noreturn]] void refuse_terrain(const std::filesystem::path& file) {
    static const std::map<std::string, std::string> near_kin{
        {"zip", "unzip it"},
        {"gz", "unzip it"},
        {"raw", "if it is square, 16-bit and little-endian, name it .r16"},
        {"las", "make a grid of it, as with PDAL"},
        {"laz", "make a grid of it, as with PDAL"}};
    const std::string extension = extension_of(file);
    throw Error({file.string()},
                fmt::format("a terrain is a heightmap in {}, a map in {}, or a mesh in {}; {}",
                            alternatives(heightmap_formats), alternatives(map_formats), alternatives(mesh_formats),
                            near_kin.contains(extension) ? near_kin.at(extension) : "save it as one of those"));
}

}  // namespace

TerrainKind terrain_kind_of(const std::filesystem::path& file) {
    if (std::ranges::count(map_formats, extension_of(file)) > 0) {
        return TerrainKind::map;
    }
    return std::ranges::count(heightmap_formats, extension_of(file)) > 0 ? TerrainKind::heightmap : TerrainKind::mesh;
}

Terrain heightmap_terrain(Raster raster, const TerrainOptions& options, const std::string& name) {
    check_heightmap_size(options.size, name);
    const Vec2 cells = glm::max(Vec2(raster.columns, raster.rows) - 1.0, 1.0);
    const Vec2 to_north(1, -1);
    HeightGrid grid = plan_grid(std::move(raster), {in_plan(options.origin - options.size / 2.0) * to_north,
                                                    scaling_matrix(in_plan(options.size) / cells * to_north)});
    grid.base = options.origin.y;
    grid.has_16_bit_scale = options.encoding == TerrainEncoding::grey;
    grid.unit = grid.has_16_bit_scale ? options.size.y / UINT16_MAX : 1;
    return grid_terrain(std::move(grid), name);
}

Terrain load_terrain(const std::filesystem::path& file, const TerrainOptions& options, Inputs& inputs) {
    const std::string name = file.string();
    const TerrainKind kind = terrain_kind_of(file);
    if (kind == TerrainKind::map) {
        if (const std::string fault = geo_fault(options.geo_origin.value_or(Vec2(0))); !fault.empty()) {
            throw Error({.key = "the geographic origin"}, fault);
        }
        return grid_terrain(placed_map(read_map(file, inputs), options.geo_origin, name, inputs.diagnostics()), name);
    }
    if (kind == TerrainKind::mesh) {
        if (std::ranges::count(mesh_formats, extension_of(file)) == 0) {
            refuse_terrain(file);
        }
        return Terrain(mesh_ground(
            world_by_material(stood_up(read_scenery(file, options.project, inputs).mesh, options.up)), name));
    }
    check_heightmap_size(options.size, name);
    if (extension_of(file) == "r16") {
        return heightmap_terrain(read_r16(inputs.read(file), name, inputs.diagnostics()),
                                 {options.size, options.origin}, name);
    }
    return heightmap_terrain(read_png_heights(inputs.read(file), options.encoding, name, inputs.diagnostics()), options,
                             name);
}

void check_heightmap_size(const Vec3& size, const std::string& name) {
    if (!(size.x > 0 && size.y >= 0 && size.z > 0)) {
        throw Error({name}, "a heightmap needs its size in metres; give --terrain-size X,Y,Z, with X and Z above 0");
    }
}

GroundSkin load_ground_skin(const std::filesystem::path& file, const TerrainOptions& options, Inputs& inputs) {
    ObjectTree objects;
    std::vector<std::string>& notes = inputs.diagnostics().guesses;
    const std::size_t earlier = notes.size();
    MeshFile mesh = stood_up(read_mesh_file({file, options.project, objects, inputs}), options.up);
    notes.resize(earlier);  // Reading its shape gave the same ones.
    checked_bounds(mesh.primitives, file.string());
    for (Primitive& primitive : mesh.primitives) {
        Geometry& geometry = primitive.geometry;
        const bool has_normals =
            std::ranges::any_of(geometry.normals, [](const glm::vec3& own) { return own != glm::vec3(0); });
        if (has_normals && !primitive.has_made_normals) {
            mend_normals(geometry);
        } else {
            geometry.normals.clear();
        }
    }
    return {std::move(mesh.primitives), mesh.origin};
}

Terrain read_terrain(const std::filesystem::path& file, const TerrainOptions& options, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    return load_terrain(file, options, inputs);
}

Terrain make_terrain(const MeshArrays& arrays) {
    std::vector<Primitive> primitives = read_arrays(arrays);
    checked_bounds(primitives, arrays.name);
    return Terrain(mesh_ground(world_by_material({std::move(primitives)}), arrays.name));
}

}  // namespace splinecast
