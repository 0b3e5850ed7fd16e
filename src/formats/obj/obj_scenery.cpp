#include "formats/obj/obj_scenery.hpp"

#include <utility>

#include "formats/obj/obj_faces.hpp"
#include "mesh/processing/triangulate.hpp"

namespace splinecast {

Scenery read_obj_scenery(const MeshReading& reading) {
    Scenery scenery;
    std::vector<Vec3> positions;
    ObjIndices indices;
    ObjObjects objects(reading.objects);
    std::vector<Index> corners;
    std::vector<Index> face_sizes;
    double triangles = 0;
    for (ObjStatements statement = ObjStatements::from_bytes(reading.inputs.read(reading.file), reading.file.string());
         statement.next();) {
        if (statement.keyword() == "v") {
            positions.push_back(obj_position(statement));
        } else if (statement.keyword() == "f") {
            count_face(statement, triangles);
            for (const std::string_view word : statement.words()) {
                corners.push_back(indices.read(statement, word.substr(0, word.find('/')), positions.size()));
            }
            face_sizes.push_back(static_cast<Index>(statement.words().size()));
        } else if (objects.read(statement) &&
                   (scenery.objects.empty() || scenery.objects.back().second != objects.name())) {
            scenery.objects.emplace_back(3 * static_cast<std::size_t>(triangles), objects.name());
        }
    }
    indices.check(positions.size(), "v", reading.file.string());
    LocalPositions local = localised(std::exchange(positions, {}), corners);
    scenery.mesh.origin = local.origin;
    Geometry& geometry = scenery.mesh.primitives.emplace_back().geometry;
    geometry.positions = std::move(local.positions);
    triangulate_polygons(geometry.positions, corners, face_sizes, geometry.indices);
    return scenery;
}

}  // namespace splinecast
