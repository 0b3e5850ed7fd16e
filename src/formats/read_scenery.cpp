// Terrains and obstacles. Only where their triangles are matters, so nothing is tidied and no material is kept.
#include <map>
#include <utility>

#include "formats/images/pixels.hpp"
#include "formats/mesh_readers.hpp"
#include "formats/obj/obj_statements.hpp"
#include "generate/clearance/obstacle.hpp"
#include "mesh/prepare.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"
#include "splinecast/io.hpp"

namespace splinecast {
namespace {

struct Scenery {
    std::vector<Primitive> primitives;
    Vec3 origin{};

    /// In a plain OBJ file, which is one primitive: where among its indices each named object starts.
    std::vector<std::pair<std::size_t, std::string>> objects;
};

/// Adds the face as a fan. False if a fan will not do, or the face names a vertex that is not yet known.
bool add_fan(const ObjStatements& face, Geometry& geometry) {
    const std::size_t count = geometry.positions.size();
    std::array<Index, 3> corners{};
    Vec3 last_normal(0);
    for (std::size_t i = 0; i < face.words().size(); ++i) {
        const std::size_t vertex = face.index(face.words()[i].substr(0, face.words()[i].find('/')), count);
        if (vertex >= count) {
            return false;
        }
        corners = {i == 0 ? static_cast<Index>(vertex) : corners[0], corners[2], static_cast<Index>(vertex)};
        if (i >= 2) {
            const Vec3 normal = face_normal(
                {geometry.positions[corners[0]], geometry.positions[corners[1]], geometry.positions[corners[2]]});
            if (glm::dot(normal, std::exchange(last_normal, normal)) < 0) {
                return false;
            }
            geometry.indices.insert(geometry.indices.end(), corners.begin(), corners.end());
        }
    }
    return face.words().size() >= corners.size();
}

/// Several times as fast as Assimp, and a surveyed terrain far from the origin keeps its digits. Nothing if the file
/// is not a plain one.
std::optional<Scenery> read_plain_obj(const std::filesystem::path& file, Diagnostics& diagnostics) {
    constexpr double origin_grid = 4096;
    Scenery scenery{std::vector<Primitive>(1)};
    Geometry& geometry = scenery.primitives.front().geometry;
    bool has_objects = false;  // Groups then only divide them.
    for (ObjStatements statement(decode_text(read_file(file, diagnostics), file.string()), file.string());
         statement.next();) {
        if (statement.keyword() == "v") {
            const Vec3 position{statement.number(0), statement.number(1), statement.number(2)};
            scenery.origin =
                geometry.positions.empty() ? glm::trunc(position / origin_grid) * origin_grid : scenery.origin;
            geometry.positions.emplace_back(position - scenery.origin);
        } else if (statement.keyword() == "f" && !add_fan(statement, geometry)) {
            return std::nullopt;
        } else if (statement.keyword() == "o" || (statement.keyword() == "g" && !has_objects)) {
            has_objects = statement.keyword() == "o";
            scenery.objects.emplace_back(geometry.indices.size(), statement.rest());
        }
        check_base_triangle_count(static_cast<double>(geometry.triangle_count()), file.string());
    }
    return scenery;
}

Scenery read_scenery(const std::filesystem::path& file, const std::filesystem::path& project,
                     Diagnostics& diagnostics) {
    std::optional<Scenery> scenery = extension_of(file) == "obj" ? read_plain_obj(file, diagnostics) : std::nullopt;
    if (!scenery) {
        const std::size_t warnings = diagnostics.warnings.size();
        scenery = {read_primitives(file, project, diagnostics)};
        diagnostics.warnings.resize(warnings);  // They are all of missing textures and materials.
    }
    checked_bounds(scenery->primitives, file.string());
    return std::move(*scenery);
}

World world_by_material(Scenery scenery) {
    std::map<const Material*, Geometry> by_material;
    for (Primitive& primitive : scenery.primitives) {
        append_geometry(
            by_material[primitive.surface.material.get()],
            {.positions = std::move(primitive.geometry.positions), .indices = std::move(primitive.geometry.indices)});
    }
    World::Shape shape;
    for (const Primitive& primitive : scenery.primitives) {
        if (Geometry geometry = std::exchange(by_material[primitive.surface.material.get()], {});
            !geometry.indices.empty()) {
            shape.emplace_back(std::move(geometry.positions), std::move(geometry.indices));
        }
    }
    return world_of(std::move(shape), scenery.origin);
}

std::vector<Primitive> parted_by_object(Scenery scenery) {
    if (scenery.objects.empty()) {
        return std::move(scenery.primitives);
    }
    const Geometry& whole = scenery.primitives.front().geometry;
    scenery.objects.insert(scenery.objects.begin(), {0, ""});
    scenery.objects.emplace_back(whole.indices.size(), "");
    std::vector<Primitive> parts;
    for (auto object = scenery.objects.begin(); object + 1 != scenery.objects.end(); ++object) {
        const auto own = std::span(whole.indices).subspan(object->first, (object + 1)->first - object->first);
        std::vector<Index> used(own.begin(), own.end());
        std::ranges::sort(used);
        used.erase(std::unique(used.begin(), used.end()), used.end());
        Geometry& part = parts.emplace_back(Primitive{{}, gather_vertices(whole, used), object->second}).geometry;
        for (const Index index : own) {
            part.indices.push_back(static_cast<Index>(std::ranges::lower_bound(used, index) - used.begin()));
        }
    }
    return parts;
}

/// With a shape for each node, so that a clash can name it.
ObstacleData obstacle_of(Scenery scenery, const std::string& file) {
    const glm::dmat4x3 place{x_axis, y_axis, z_axis, scenery.origin};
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

Terrain read_terrain(const std::filesystem::path& file, const TerrainOptions& options, Diagnostics& diagnostics) {
    if (extension_of(file) != "png") {
        return Terrain(mesh_ground(world_by_material(read_scenery(file, options.project, diagnostics)), file.string()));
    }
    const Vec3& size = options.size;
    if (!(size.x > 0 && size.y >= 0 && size.z > 0)) {
        throw Error({file.string()},
                    "a heightmap needs its size in metres; give --terrain-size X,Y,Z, with X and Z above 0");
    }
    const Vec3 least = options.origin - square_to(y_axis, size) / 2.0;
    return Terrain(heightmap_ground(decode_heightmap(read_file(file, diagnostics), file.string()),
                                    {least, least + size}, file.string()));
}

Obstacle read_obstacle(const std::filesystem::path& file, Diagnostics& diagnostics) {
    return Obstacle(
        std::make_shared<const ObstacleData>(obstacle_of(read_scenery(file, {}, diagnostics), file.string())));
}

}  // namespace splinecast
