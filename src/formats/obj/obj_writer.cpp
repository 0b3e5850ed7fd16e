// OBJ, in world coordinates, with every instance baked.
#include <fmt/core.h>

#include "core/version.hpp"
#include "formats/common/ordered_text.hpp"
#include "formats/common/output.hpp"
#include "formats/common/text_output.hpp"
#include "formats/obj/mtl_writer.hpp"
#include "formats/obj/obj_line.hpp"
#include "model/bake.hpp"
#include "model/layer_plan.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"

namespace splinecast {
namespace {

/// The lines of one surface in one block: its positions, UVs, normals and faces, in that order.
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
            put_vector("", {colour[0], colour[1], colour[2]}, line);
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

std::optional<std::size_t> offset_of(const Surface& surface, const std::string& attribute) {
    const std::size_t offset = surface.attribute_offset(attribute);
    return offset < surface.attribute_width() ? std::optional(offset) : std::nullopt;
}

/// One surface of one block.
struct Group {
    const BlockSource* source;
    std::size_t block;
    std::size_t surface;
    std::size_t chunk;
};

/// Those that have triangles, chunk by chunk.
std::vector<Group> groups_of(const std::vector<std::shared_ptr<const BlockSource>>& sources) {
    std::vector<Group> groups;
    for (const auto& source : sources) {
        for (std::size_t block = 0; block < source->blocks().size(); ++block) {
            const BlockPlan& plan = source->blocks()[block];
            for (std::size_t surface = 0; surface < plan.counts.size(); ++surface) {
                groups.insert(groups.end(), plan.counts[surface].triangles > 0 ? 1 : 0,
                              {source.get(), block, surface, plan.chunk});
            }
        }
    }
    std::ranges::stable_sort(groups, {}, &Group::chunk);
    return groups;
}

class ObjWriter {
public:
    ObjWriter(const std::vector<Layer>& layers, const std::filesystem::path& name, Sink& sink)
        : stem_(on_one_line(name.stem().string())), table_(layers), library_(table_, stem_), file_(sink.open(name)) {
        file_.append(fmt::format("# {}\n", name_and_version()));
        if (!table_.materials().empty() && name != standard_stream) {
            sink.open(name.parent_path() / (stem_ + ".mtl"), Access::in_order, Role::side).append(library_.text);
            for (const std::size_t image : library_.images) {
                sink.add_side_file(name.parent_path() / table_.image_file(stem_, image), table_.images()[image]->bytes);
            }
            file_.append(fmt::format("mtllib {}.mtl\n", stem_));
        }
    }

    void write(const LayerPlan& layer) {
        std::vector<std::shared_ptr<const BlockSource>> drawn = layer.bent;
        drawn.push_back(bake_instances(layer.rigid, layer.origin));
        write(drawn, layer, chunk_name);
        write(layer.colliders, layer, collider_name);
    }

private:
    /// An object for each chunk.
    void write(const std::vector<std::shared_ptr<const BlockSource>>& sources, const LayerPlan& layer,
               std::string (*name_of)(const LayerPlan&, std::size_t)) {
        std::vector<Group> groups = groups_of(sources);
        std::vector<Geometry> parts;
        write_row_groups(file_, groups.size(), [&](std::size_t i) {
            const Group& group = groups[i];
            if (i == 0 || groups[i - 1].source != group.source || groups[i - 1].block != group.block) {
                group.source->fill(group.block, Fill::everything, parts);
            }
            PartLines lines =
                lines_of(group.source->surfaces()[group.surface], std::move(parts[group.surface]), layer.origin);
            if (i == 0 || groups[i - 1].chunk != group.chunk) {
                lines.object_line = fmt::format("o {}\n", on_one_line(as_utf8(name_of(layer, group.chunk))));
            }
            return Rows{lines.count(),
                        [lines = std::move(lines)](std::size_t row, std::string& text) { lines.append(row, text); }};
        });
    }

    PartLines lines_of(const Surface& surface, Geometry geometry, const Vec3& origin) {
        const ObjMaterial& material =
            library_.materials[table_.number_of(surface.material.get()).value_or(library_.materials.size() - 1)];
        PartLines lines{.geometry = std::move(geometry),
                        .origin = origin,
                        .uv_transform = material.uv_transform,
                        .width = surface.attribute_width(),
                        .uv_offset = offset_of(surface, fmt::format("TEXCOORD_{}", material.uv_set)),
                        .colour_offset = offset_of(surface, "COLOR_0"),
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

void write_obj(const std::vector<Layer>& layers, const Output& output, Sink& sink) {
    ObjWriter writer(layers, output.file, sink);
    for (const Layer& layer : layers) {
        writer.write(layer.plan());
    }
}

}  // namespace splinecast
