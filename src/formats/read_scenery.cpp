#include "formats/read_scenery.hpp"

#include "core/distinct.hpp"
#include "formats/read_mesh.hpp"
#include "generate/clearance/obstacle.hpp"
#include "mesh/processing/prepare.hpp"
#include "platform/encoding.hpp"
#include "splinecast/io.hpp"

namespace splinecast {
namespace {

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

Obstacle read_obstacle(const std::filesystem::path& file, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    return Obstacle(std::make_shared<const ObstacleData>(obstacle_of(read_scenery(file, {}, inputs), file.string())));
}

}  // namespace splinecast
