#include "formats/obj/write/obj_writer.hpp"

#include <fmt/core.h>

#include "core/srgb.hpp"
#include "core/version.hpp"
#include "formats/common/ordered_text.hpp"
#include "formats/common/text_output.hpp"
#include "formats/obj/write/mtl_writer.hpp"
#include "formats/obj/write/obj_line.hpp"
#include "model/baked_node.hpp"
#include "platform/encoding.hpp"
#include "platform/output/output_name.hpp"

namespace splinecast {
namespace {

/// The OBJ text of one surface in one block: its positions, UVs, normals and faces, in that order.
struct PartLines {
    Geometry geometry;
    Vec3 origin{};
    glm::dmat3x2 uv_transform{};
    std::size_t width = 0;  // Floats of attributes for each vertex.
    std::optional<std::size_t> uv_offset;
    std::optional<std::size_t> colour_offset;
    std::uint64_t first_vertex = 0;
    std::uint64_t first_uv = 0;
    std::string material_line;
    std::string object_line;

    [[nodiscard]] std::size_t uv_count() const { return uv_offset ? geometry.positions.size() : 0; }
    [[nodiscard]] std::size_t count() const {
        return 2 * geometry.positions.size() + uv_count() + geometry.triangle_count();
    }

    void append(std::size_t row, std::string& text) const {
        const std::size_t vertices = geometry.positions.size();
        const std::size_t first_face = 2 * vertices + uv_count();
        ObjLine line;
        if (row == 0) {
            text += object_line;
        }
        if (row < vertices) {
            put_position(row, line);
        } else if (row < vertices + uv_count()) {
            put_uv(row - vertices, line);
        } else if (row < first_face) {
            put_vector("vn", geometry.normals[row - vertices - uv_count()], line);
        } else {
            if (row == first_face) {
                text += material_line;
            }
            put_face(row - first_face, line);
        }
        line.put("\n");
        text += line.text();
    }

    static void put_vector(std::string_view keyword, const Vec3& vector, ObjLine& line) {
        line.put(keyword);
        line.put_decimal(vector.x);
        line.put_decimal(vector.y);
        line.put_decimal(vector.z);
    }

    void put_position(std::size_t vertex, ObjLine& line) const {
        put_vector("v", origin + Vec3(geometry.positions[vertex]), line);
        if (colour_offset) {
            const float* colour = &geometry.attributes[vertex * width + *colour_offset];
            put_vector("", {srgb::from_linear(colour[0]), srgb::from_linear(colour[1]), srgb::from_linear(colour[2])},
                       line);
        }
    }

    void put_uv(std::size_t vertex, ObjLine& line) const {
        const float* given = &geometry.attributes[vertex * width + uv_offset.value_or(0)];
        const Vec2 uv = uv_transform * Vec3(given[0], given[1], 1);
        line.put("vt");
        line.put_decimal(uv.x);
        line.put_decimal(uv.y);
    }

    void put_face(std::size_t face, ObjLine& line) const {
        line.put("f");
        for (const Index index : std::span(geometry.indices).subspan(3 * face, 3)) {
            line.put(" ");
            line.put_whole(first_vertex + index);
            line.put("/");
            if (uv_offset) {
                line.put_whole(first_uv + index);
            }
            line.put("/");
            line.put_whole(first_vertex + index);
        }
    }
};

class ObjWriter {
public:
    ObjWriter(const Model& model, const std::filesystem::path& name, Sink& sink)
        : stem_(on_one_line(name.stem().string())), table_(model), library_(table_, stem_), file_(sink.open(name)) {
        file_.append(fmt::format("# {}\n", name_and_version()));
        if (!table_.materials().empty() && can_have_side_files(name)) {
            sink.open(name.parent_path() / (stem_ + ".mtl"), Access::in_order, Role::side).append(library_.text);
            for (const std::size_t image : library_.images) {
                sink.add_side_file(name.parent_path() / table_.image_file(stem_, image), table_.images()[image]->bytes);
            }
            for (const auto& [source, made] : library_.opacity_maps) {
                if (!made.bytes.empty()) {
                    sink.add_side_file(name.parent_path() / made.name, made.bytes);
                }
            }
            file_.append(fmt::format("mtllib {}.mtl\n", stem_));
        }
    }

    /// Writes a node, as an OBJ object for each chunk.
    void write(const Node& node) {
        BakedNode baked(node);
        write_row_groups(file_, baked.part_count(), [&](std::size_t /*group*/) {
            BakedNode::Part part = baked.next_part();
            PartLines lines = lines_of(part.surface, std::move(part.geometry), node.origin);
            if (part.starts_chunk) {
                lines.object_line = fmt::format("o {}\n", on_one_line(as_utf8(node.name_in_chunk(part.chunk))));
            }
            return Rows{lines.count(),
                        [lines = std::move(lines)](std::size_t row, std::string& text) { lines.append(row, text); }};
        });
    }

private:
    PartLines lines_of(const Surface& surface, Geometry geometry, const Vec3& origin) {
        const ObjMaterial& material =
            library_.materials[table_.number_of(surface.material.get()).value_or(library_.materials.size() - 1)];
        PartLines lines{.geometry = std::move(geometry),
                        .origin = origin,
                        .uv_transform = material.uv_transform,
                        .width = surface.attribute_width(),
                        .uv_offset = surface.attribute_offset(fmt::format("TEXCOORD_{}", material.uv_set)),
                        .colour_offset = surface.attribute_offset("COLOR_0"),
                        .first_vertex = next_vertex_,
                        .first_uv = next_uv_,
                        .material_line = table_.materials().empty() ? "" : fmt::format("usemtl {}\n", material.name)};
        next_vertex_ += lines.geometry.positions.size();
        next_uv_ += lines.uv_count();
        return lines;
    }

    std::string stem_;
    MaterialTable table_;
    MtlLibrary library_;
    OutputStream& file_;
    std::uint64_t next_vertex_ = 1;
    std::uint64_t next_uv_ = 1;
};

}  // namespace

void write_obj(const Model& model, const Output& output, Sink& sink) {
    ObjWriter writer(model, output.file, sink);
    for (const Node* node : model.nodes()) {
        writer.write(*node);
    }
}

}  // namespace splinecast
