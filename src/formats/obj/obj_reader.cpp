#include "formats/obj/obj_reader.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "core/job.hpp"
#include "core/words.hpp"
#include "formats/obj/mtl_reader.hpp"
#include "formats/obj/obj_colours.hpp"
#include "formats/obj/obj_faces.hpp"
#include "mesh/processing/triangulate.hpp"

namespace splinecast {
namespace {

/// The three lists that a face's corner indexes, in its order.
enum ObjList : std::size_t { position_list, uv_list, normal_list };
constexpr auto list_keywords = std::to_array<std::string_view>({"v", "vt", "vn"});

/// An index into each list, from 1. 0: the corner names none.
using ObjCorner = std::array<Index, list_keywords.size()>;

/// Faces that follow one another and have one material.
struct ObjGroup {
    std::string material;  // Empty before the first `usemtl`.
    std::vector<ObjCorner> corners;
    std::vector<Index> face_sizes;

    [[nodiscard]] bool uses(ObjList list) const {
        return std::ranges::any_of(corners, [&](const ObjCorner& corner) { return corner[list] != 0; });
    }
};

class ObjReader {
public:
    ObjReader(std::string bytes, const MeshReading& reading)
        : reading_(reading),
          statement_(ObjStatements::from_bytes(std::move(bytes), reading.file.string())),
          materials_(reading),
          colours_(statement_.text()),
          objects_(reading.objects) {}

    MeshParts read() && {
        while (statement_.next()) {
            take_statement();
        }
        for (const ObjList list : {position_list, uv_list, normal_list}) {
            indices_[list].check(size_of(list), list_keywords[list], statement_.file());
        }
        if (groups_.size() == 1 && groups_.front().material.empty()) {
            groups_.front().material = materials_.only_name();  // Scanners write one material, and no `usemtl`.
        }
        if (has_free_form_) {
            reading_.note("its free-form curves and surfaces are left out; export them as polygons");
        }
        MeshParts parts;
        for (const ObjGroup& group : groups_) {
            if (!group.corners.empty()) {
                parts.push_back(part_of(group));
            }
        }
        return parts;
    }

private:
    void take_statement() {
        const std::string_view keyword = statement_.keyword();
        if (keyword == "v") {
            positions_.push_back(obj_position(statement_));
            colours_.read(statement_, positions_.size() - 1);
        } else if (keyword == "vt") {
            uvs_.emplace_back(statement_.float_number(0),
                              statement_.words().size() > 1 ? statement_.float_number(1) : 0, 0);
        } else if (keyword == "vn") {
            normals_.emplace_back(normal_part(0), normal_part(1), normal_part(2));
        } else if (keyword == "f") {
            add_face();
        } else if (keyword == "usemtl") {
            use_material(material_name(statement_));
        } else if (keyword == "mtllib") {
            materials_.read_libraries(statement_);
        } else if (!objects_.read(statement_)) {
            has_free_form_ = has_free_form_ || keyword == "surf" || keyword == "curv";
        }
    }

    /// A normal that is not a number is common, and is made again from the faces.
    [[nodiscard]] float normal_part(std::size_t word) const {
        const bool is_unusable =
            word < statement_.words().size() && !std::isfinite(parse_number(statement_.words()[word]).value_or(NAN));
        return is_unusable ? 0 : statement_.float_number(word);
    }

    void use_material(std::string name) {
        if (name != groups_.back().material && !groups_.back().corners.empty()) {
            groups_.emplace_back();
        }
        groups_.back().material = std::move(name);
    }

    void add_face() {
        if (!objects_.draws()) {
            return;
        }
        count_face(statement_, triangles_);
        for (const std::string_view word : statement_.words()) {
            groups_.back().corners.push_back(corner_of(word));
        }
        groups_.back().face_sizes.push_back(static_cast<Index>(statement_.words().size()));
    }

    ObjCorner corner_of(std::string_view word) {
        ObjCorner corner{};
        for (const ObjList list : {position_list, uv_list, normal_list}) {
            const std::string_view part = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(word.size(), part.size() + 1));
            if (list == position_list || !part.empty()) {
                corner[list] = indices_[list].read(statement_, part, size_of(list)) + 1;
            }
        }
        return corner;
    }

    [[nodiscard]] std::size_t size_of(ObjList list) const {
        return std::array{positions_.size(), uvs_.size(), normals_.size()}[list];
    }

    /// A corner's UV or normal.
    [[nodiscard]] glm::vec3 entry(ObjList list, const ObjCorner& corner) const {
        const std::vector<glm::vec3>& entries = list == uv_list ? uvs_ : normals_;
        return corner[list] == 0 ? glm::vec3(0) : entries[corner[list] - 1];
    }

    [[nodiscard]] LocalPositions positions_of(const ObjGroup& group) const {
        std::vector<Vec3> positions(group.corners.size());
        std::ranges::transform(group.corners, positions.begin(),
                               [&](const ObjCorner& corner) { return positions_[corner[position_list] - 1]; });
        return localised(positions);
    }

    [[nodiscard]] Geometry attributes_of(const ObjGroup& group, bool has_uvs, bool has_colours) const {
        const bool has_normals = group.uses(normal_list);
        Geometry geometry;
        for (const ObjCorner& corner : group.corners) {
            stop_if_cancelled();
            if (has_normals) {
                geometry.normals.push_back(entry(normal_list, corner));
            }
            if (const glm::vec3 uv = entry(uv_list, corner); has_uvs) {
                geometry.attributes.insert(geometry.attributes.end(), {uv.x, 1 - uv.y});  // Our V runs down the image.
            }
            if (has_colours) {
                const glm::vec4 colour = colours_.of(corner[position_list] - 1).value_or(glm::vec4(1));
                geometry.attributes.insert(geometry.attributes.end(), {colour.r, colour.g, colour.b, colour.a});
            }
        }
        return geometry;
    }

    MeshPart part_of(const ObjGroup& group) {
        const bool has_uvs = group.uses(uv_list);
        const bool has_colours = std::ranges::any_of(
            group.corners, [&](const ObjCorner& corner) { return colours_.of(corner[position_list] - 1).has_value(); });
        Primitive primitive{{materials_.material(group.material)}, attributes_of(group, has_uvs, has_colours)};
        primitive.surface.attributes = usual_attributes(has_uvs, has_colours);
        auto [positions, origin] = positions_of(group);
        primitive.geometry.positions = std::move(positions);
        std::vector<Index> corners(group.corners.size());
        std::iota(corners.begin(), corners.end(), 0);
        triangulate_polygons(primitive.geometry.positions, corners, group.face_sizes, primitive.geometry.indices);
        return {std::move(primitive), {translation_by(origin)}};
    }

    const MeshReading& reading_;
    ObjStatements statement_;
    MtlReader materials_;
    ObjColours colours_;
    ObjObjects objects_;
    std::vector<Vec3> positions_;
    std::vector<glm::vec3> uvs_;
    std::vector<glm::vec3> normals_;
    std::array<ObjIndices, list_keywords.size()> indices_{};
    std::vector<ObjGroup> groups_{1};
    double triangles_ = 0;
    bool has_free_form_ = false;
};

}  // namespace

MeshParts read_obj(std::string bytes, const MeshReading& reading) {
    return ObjReader(std::move(bytes), reading).read();
}

}  // namespace splinecast
