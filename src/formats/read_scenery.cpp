#include "formats/read_scenery.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/distinct.hpp"
#include "core/words.hpp"
#include "formats/arrays/array_reader.hpp"
#include "formats/images/pixels.hpp"
#include "formats/input_formats.hpp"
#include "formats/obj/obj_scenery.hpp"
#include "formats/read_mesh.hpp"
#include "generate/clearance/obstacle.hpp"
#include "mesh/processing/prepare.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

Scenery read_scenery(const std::filesystem::path& file, const std::filesystem::path& project, Inputs& inputs) {
    ObjectTree objects;
    const MeshReading reading{file, project, objects, inputs};
    std::vector<Warning>& warnings = inputs.diagnostics().warnings;
    const std::size_t earlier = warnings.size();
    Scenery scenery = extension_of(file) == "obj" ? read_obj_scenery(reading) : Scenery{read_mesh_file(reading)};
    warnings.resize(earlier);  // The new warnings are all about textures and materials.
    checked_bounds(scenery.mesh.primitives, file.string());
    return scenery;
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

std::vector<Primitive> parted_by_object(Scenery scenery) {
    if (scenery.objects.empty()) {
        return std::move(scenery.mesh.primitives);
    }
    const Geometry& whole = scenery.mesh.primitives.front().geometry;
    scenery.objects.insert(scenery.objects.begin(), {0, ""});
    scenery.objects.emplace_back(whole.indices.size(), "");
    std::vector<Primitive> parts;
    for (auto object = scenery.objects.begin(); object + 1 != scenery.objects.end(); ++object) {
        const auto own = std::span(whole.indices).subspan(object->first, (object + 1)->first - object->first);
        std::vector<Index> used(own.begin(), own.end());
        sort_distinct(used);
        Geometry& part = parts.emplace_back(Primitive{{}, gather_vertices(whole, used), object->second}).geometry;
        for (const Index index : own) {
            part.indices.push_back(static_cast<Index>(std::ranges::lower_bound(used, index) - used.begin()));
        }
    }
    return parts;
}

/// Makes an obstacle with a shape for each node, so that a clash can name the node.
ObstacleData obstacle_of(Scenery scenery, const std::string& file) {
    const glm::dmat4x3 place{x_axis, y_axis, z_axis, scenery.mesh.origin};
    std::vector<World::Shape> shapes;
    std::vector<World::Placement> placements;
    std::vector<std::string> nodes;
    for (Primitive& primitive : parted_by_object(std::move(scenery))) {
        if (!primitive.geometry.indices.empty()) {
            placements.push_back({shapes.size(), place});
            shapes.emplace_back().emplace_back(std::move(primitive.geometry.positions),
                                               std::move(primitive.geometry.indices));
            nodes.push_back(as_utf8(primitive.node));
        }
    }
    return {file, {std::move(shapes), std::move(placements)}, std::move(nodes)};
}

}  // namespace

Terrain heightmap_terrain(Heightmap map, const TerrainOptions& options, const std::string& name) {
    check_heightmap_size(options.size, name);
    const Vec3 least = options.origin - perpendicular_to(y_axis, options.size) / 2.0;
    return Terrain(heightmap_ground(std::move(map), {least, least + options.size}, name));
}

Terrain load_terrain(const std::filesystem::path& file, const TerrainOptions& options, Inputs& inputs) {
    if (extension_of(file) != "png" && std::ranges::count(mesh_formats, extension_of(file)) == 0) {
        throw Error({file.string()},
                    fmt::format("a terrain is a png heightmap, or a mesh in {}; save it as one of those",
                                alternatives(mesh_formats)));
    }
    if (extension_of(file) != "png") {
        return Terrain(mesh_ground(world_by_material(read_scenery(file, options.project, inputs).mesh), file.string()));
    }
    check_heightmap_size(options.size, file.string());
    return heightmap_terrain(decode_heightmap(inputs.read(file), file.string()), options, file.string());
}

void check_heightmap_size(const Vec3& size, const std::string& name) {
    if (!(size.x > 0 && size.y >= 0 && size.z > 0)) {
        throw Error({name}, "a heightmap needs its size in metres; give --terrain-size X,Y,Z, with X and Z above 0");
    }
}

Terrain read_terrain(const std::filesystem::path& file, const TerrainOptions& options, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    return load_terrain(file, options, inputs);
}

Obstacle read_obstacle(const std::filesystem::path& file, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    return Obstacle(std::make_shared<const ObstacleData>(obstacle_of(read_scenery(file, {}, inputs), file.string())));
}

Terrain make_terrain(const MeshArrays& arrays) {
    std::vector<Primitive> primitives = read_arrays(arrays);
    checked_bounds(primitives, arrays.name);
    return Terrain(mesh_ground(world_by_material({std::move(primitives)}), arrays.name));
}

}  // namespace splinecast
