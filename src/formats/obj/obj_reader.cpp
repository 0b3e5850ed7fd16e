#include "formats/obj/obj_reader.hpp"

#include <algorithm>
#include <array>
#include <span>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/assimp/polygons.hpp"
#include "formats/obj/mtl_reader.hpp"
#include "mesh/processing/prepare.hpp"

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
    ObjReader(const std::filesystem::path& file, Inputs& inputs)
        : file_(file.string()), statement_(inputs.read_text(file), file_), materials_(file, inputs) {}

    std::vector<Primitive> read() && {
        while (statement_.next()) {
            take_statement();
        }
        check_indices();
        name_first_group();
        std::vector<Primitive> primitives;
        for (const ObjGroup& group : groups_) {
            if (!group.corners.empty()) {
                primitives.push_back(primitive_of(group));
            }
        }
        return primitives;
    }

private:
    /// A face may name a vertex that comes after it, so indices are checked at the end.
    struct HighestIndex {
        std::size_t index = 0;
        std::size_t line = 0;
    };

    void take_statement() {
        const std::string_view keyword = statement_.keyword();
        if (keyword == "v") {
            add_position();
        } else if (keyword == "vt") {
            lists_[uv_list].emplace_back(statement_.float_number(0),
                                         statement_.words().size() > 1 ? statement_.float_number(1) : 0, 0);
        } else if (keyword == "vn") {
            lists_[normal_list].emplace_back(normal_part(0), normal_part(1), normal_part(2));
        } else if (keyword == "f") {
            add_face();
        } else if (keyword == "usemtl") {
            use_material(material_name(statement_));
        } else if (keyword == "mtllib") {
            materials_.read_libraries(statement_);
        }
    }

    [[nodiscard]] glm::vec3 vector_at(std::size_t word) const {
        return {statement_.float_number(word), statement_.float_number(word + 1), statement_.float_number(word + 2)};
    }

    void add_position() {
        constexpr std::size_t numbers_with_colour = 6;
        lists_[position_list].push_back(vector_at(0));
        if (statement_.words().size() >= numbers_with_colour) {
            colours_.emplace_back(glm::clamp(vector_at(3), 0.0F, 1.0F), 1);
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
        const std::size_t size = statement_.words().size();
        if (size < 3) {
            statement_.fail(fmt::format("a face has {} corners; give it at least 3", size));
        }
        if (size > limits::face_corners) {
            statement_.fail(
                fmt::format("a face has {} corners, past the limit of {}; triangulate it", size, limits::face_corners));
        }
        check_base_triangle_count(triangles_ += static_cast<double>(size - 2), file_);
        for (const std::string_view word : statement_.words()) {
            groups_.back().corners.push_back(corner_of(word));
        }
        groups_.back().face_sizes.push_back(static_cast<Index>(size));
    }

    ObjCorner corner_of(std::string_view word) {
        ObjCorner corner{};
        for (std::size_t list = 0; list < corner.size(); ++list) {
            const std::string_view part = word.substr(0, word.find('/'));
            word.remove_prefix(std::min(word.size(), part.size() + 1));
            if (list == position_list || !part.empty()) {
                corner[list] = static_cast<Index>(statement_.index(part, lists_[list].size()) + 1);
            }
            if (corner[list] > highest_[list].index) {
                highest_[list] = {corner[list], statement_.line()};
            }
        }
        return corner;
    }

    void check_indices() const {
        if (triangles_ == 0) {
            throw Error({file_}, "the file holds no triangles; export a mesh with faces");
        }
        for (std::size_t list = 0; list < lists_.size(); ++list) {
            if (const auto [index, line] = highest_[list]; index > lists_[list].size()) {
                throw Error({file_, line},
                            fmt::format("a face names '{}' number {}, but there are only {}; export the mesh again",
                                        list_keywords[list], index, lists_[list].size()));
            }
        }
    }

    /// Faces before any `usemtl` take the last material that was defined, or else the first that is used.
    void name_first_group() {
        if (std::string& name = groups_.front().material; name.empty()) {
            name = materials_.last_name().empty() && groups_.size() > 1 ? groups_[1].material : materials_.last_name();
        }
        if (groups_.size() > 1 && groups_[0].material == groups_[1].material) {
            std::ranges::copy(groups_[1].corners, std::back_inserter(groups_[0].corners));
            std::ranges::copy(groups_[1].face_sizes, std::back_inserter(groups_[0].face_sizes));
            groups_.erase(groups_.begin() + 1);
        }
    }

    [[nodiscard]] glm::vec3 entry(ObjList list, const ObjCorner& corner) const {
        return corner[list] == 0 ? glm::vec3(0) : lists_[list][corner[list] - 1];
    }

    [[nodiscard]] Geometry vertices_of(const ObjGroup& group, bool has_uvs) const {
        const bool has_normals = group.uses(normal_list);
        Geometry geometry;
        for (const ObjCorner& corner : group.corners) {
            stop_if_cancelled();
            geometry.positions.push_back(entry(position_list, corner));
            if (has_normals) {
                geometry.normals.push_back(entry(normal_list, corner));
            }
            if (const glm::vec3 uv = entry(uv_list, corner); has_uvs) {
                geometry.attributes.insert(geometry.attributes.end(), {uv.x, 1 - uv.y});  // Our V runs down the image.
            }
            if (const Index number = corner[position_list]; !colours_.empty()) {
                const glm::vec4 colour = number <= colours_.size() ? colours_[number - 1] : glm::vec4(0);
                geometry.attributes.insert(geometry.attributes.end(), {colour.r, colour.g, colour.b, colour.a});
            }
        }
        return geometry;
    }

    Primitive primitive_of(const ObjGroup& group) {
        const bool has_uvs = group.uses(uv_list);
        Primitive primitive{{materials_.material(group.material)}, vertices_of(group, has_uvs)};
        if (has_uvs) {
            primitive.surface.attributes.push_back({"TEXCOORD_0", 2});
        }
        if (!colours_.empty()) {
            primitive.surface.attributes.push_back({"COLOR_0", 4});
        }
        primitive.geometry.indices = triangulate_polygons(primitive.geometry.positions, group.face_sizes);
        transform_geometry(primitive.geometry, Matrix(1));  // This makes the normals unit vectors.
        return primitive;
    }

    std::string file_;
    ObjStatements statement_;
    MtlReader materials_;
    std::array<std::vector<glm::vec3>, list_keywords.size()> lists_;
    std::array<HighestIndex, list_keywords.size()> highest_{};
    std::vector<glm::vec4> colours_;
    std::vector<ObjGroup> groups_{1};
    double triangles_ = 0;
};

}  // namespace

std::vector<Primitive> read_obj(const std::filesystem::path& file, Inputs& inputs) {
    return ObjReader(file, inputs).read();
}

}  // namespace splinecast
