#include "formats/stl/stl_text.hpp"

#include <cstring>
#include <numeric>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/obj/obj_faces.hpp"
#include "mesh/processing/prepare.hpp"
#include "mesh/processing/triangulate.hpp"

namespace splinecast {
namespace {

/// STL's lines are a keyword and numbers, as OBJ's are.
class StlReader {
public:
    StlReader(std::string bytes, const MeshReading& reading)
        : reading_(reading), statement_(ObjStatements::from_bytes(std::move(bytes), reading.file.string())) {}

    MeshFile read() && {
        while (statement_.next()) {
            take_statement(lowercase(statement_.keyword()));
        }
        if (solid_) {
            statement_.fail("the file ends with no 'endsolid', so it is cut short; export it again");
        }
        return std::move(mesh_);
    }

private:
    void take_statement(const std::string& keyword) {
        if (keyword == "solid" && !solid_) {
            solid_ = reading_.objects.add(std::string(statement_.rest()));
            has_begun_ = true;
        } else if (!solid_ && (!has_begun_ || keyword == "vertex")) {
            statement_.fail(fmt::format("expected 'solid', but found {}; check the file's format and its extension",
                                        quote(statement_.keyword())));
        } else if (keyword == "vertex") {
            positions_.read(statement_);
        } else if (keyword == "endloop" || keyword == "endfacet") {
            end_facet();
        } else if (solid_ &&
                   (keyword == "endsolid" || (keyword == "end" && lowercase(statement_.rest()).starts_with("solid")))) {
            end_solid();
        }
    }

    void end_facet() {
        std::vector<Index> corners(positions_.list.size() - facet_start_);
        if (!corners.empty() && corners.size() < 3) {
            statement_.fail(fmt::format("a facet has {} corners; give it 3", corners.size()));
        }
        check_corner_count(corners.size(), {statement_.file(), statement_.line()});
        check_base_triangle_count(triangles_ += std::max(0.0, static_cast<double>(corners.size()) - 2),
                                  statement_.file());
        std::iota(corners.begin(), corners.end(), facet_start_);
        triangulate_polygon(positions_.list, corners, indices_);
        facet_start_ = positions_.list.size();
    }

    void end_solid() {
        end_facet();
        if (!indices_.empty() && reading_.objects.draws(*solid_)) {
            mesh_.add({.geometry = {.positions = std::move(positions_.list), .indices = std::move(indices_)},
                       .node = reading_.objects.name_of(*solid_)},
                      translation_by(positions_.origin));
        }
        solid_.reset();
        positions_ = {};
        indices_ = {};
        facet_start_ = 0;
    }

    const MeshReading& reading_;
    ObjStatements statement_;
    std::optional<ObjectTree::Id> solid_;
    bool has_begun_ = false;
    ObjPositions positions_;
    std::vector<Index> indices_;
    std::size_t facet_start_ = 0;
    double triangles_ = 0;
    MeshFile mesh_;
};

}  // namespace

bool is_stl_text(std::string_view bytes, const std::string& file) {
    constexpr std::size_t title_bytes = 80;
    constexpr std::size_t facet_bytes = 50;
    std::uint32_t count = 0;
    if (bytes.size() < title_bytes + sizeof count) {
        return true;
    }
    std::memcpy(&count, bytes.data() + title_bytes, sizeof count);
    const std::size_t binary_size = title_bytes + sizeof count + facet_bytes * count;
    if (bytes.size() == binary_size) {
        return false;
    }
    if (bytes[title_bytes + sizeof count - 1] == 0) {  // Text has no zero byte, and a count seldom needs all four.
        throw Error({file}, fmt::format("its {} triangles need {} bytes, but it has {}; the file is cut short or "
                                        "damaged, so export it again",
                                        count, binary_size, bytes.size()));
    }
    return true;
}

MeshFile read_stl_text(std::string bytes, const MeshReading& reading) {
    return StlReader(std::move(bytes), reading).read();
}

}  // namespace splinecast
