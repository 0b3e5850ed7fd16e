#include "formats/obj/obj_scenery.hpp"

#include "formats/obj/obj_faces.hpp"
#include "mesh/processing/triangulate.hpp"

namespace splinecast {

Scenery read_obj_scenery(const MeshReading& reading) {
    Scenery scenery;
    ObjPositions positions;
    ObjIndices indices;
    ObjObjects objects(reading.objects);
    std::vector<Index> corners;
    std::vector<Index> face_sizes;
    double triangles = 0;
    for (ObjStatements statement = ObjStatements::from_bytes(reading.inputs.read(reading.file), reading.file.string());
         statement.next();) {
        if (statement.keyword() == "v") {
            positions.read(statement);
        } else if (statement.keyword() == "f") {
            count_face(statement, triangles);
            for (const std::string_view word : statement.words()) {
                corners.push_back(indices.read(statement, word.substr(0, word.find('/')), positions.list.size()));
            }
            face_sizes.push_back(static_cast<Index>(statement.words().size()));
        } else if (objects.read(statement) &&
                   (scenery.objects.empty() || scenery.objects.back().second != objects.name())) {
            scenery.objects.emplace_back(3 * static_cast<std::size_t>(triangles), objects.name());
        }
    }
    indices.check(positions.list.size(), "v", reading.file.string());
    scenery.mesh.origin = positions.origin;
    Geometry& geometry = scenery.mesh.primitives.emplace_back().geometry;
    geometry.positions = std::move(positions.list);
    triangulate_polygons(geometry.positions, corners, face_sizes, geometry.indices);
    return scenery;
}

}  // namespace splinecast
