#include "formats/obj/obj_scenery.hpp"

#include <array>
#include <utility>

#include "formats/obj/obj_statements.hpp"
#include "mesh/processing/prepare.hpp"
#include "spatial/triangle_tree.hpp"

namespace splinecast {
namespace {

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

}  // namespace

std::optional<Scenery> read_plain_obj(const std::filesystem::path& file, Inputs& inputs) {
    constexpr double origin_grid = 4096;
    Scenery scenery{std::vector<Primitive>(1)};
    Geometry& geometry = scenery.primitives.front().geometry;
    bool has_objects = false;  // Once there is an `o`, a `g` only divides an object, and starts no new one.
    for (ObjStatements statement(inputs.read_text(file), file.string()); statement.next();) {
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

}  // namespace splinecast
