#include "formats/dxf/dxf_drawing.hpp"

#include <utility>

#include <glm/gtc/matrix_transform.hpp>

#include "core/geometry.hpp"
#include "core/words.hpp"
#include "path/points/point_checks.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// The size in metres of each `$INSUNITS`, from 1: inch, foot, mile, mm, cm, m, km, microinch, mil, yard, ångström, nm,
/// µm, dm, dam, hm, Gm, astronomical unit, light year, parsec, and the US survey foot, inch, yard and mile.
constexpr std::array insertion_units{0.0254,
                                     international_foot,
                                     1609.344,
                                     1e-3,
                                     1e-2,
                                     1.0,
                                     1e3,
                                     2.54e-8,
                                     2.54e-5,
                                     0.9144,
                                     1e-10,
                                     1e-9,
                                     1e-6,
                                     0.1,
                                     10.0,
                                     100.0,
                                     1e9,
                                     1.495978707e11,
                                     9.4607304725808e15,
                                     3.0856775814914e16,
                                     1200.0 / 3937,
                                     100.0 / 3937,
                                     3600.0 / 3937,
                                     6336000.0 / 3937};

/// Entities that are plainly no path, and are passed over in silence.
constexpr auto annotation_types = std::to_array<std::string_view>(
    {"TEXT",     "MTEXT",       "ATTRIB",    "ATTDEF", "DIMENSION",  "ARC_DIMENSION", "LEADER",
     "MLEADER",  "MULTILEADER", "TOLERANCE", "POINT",  "HATCH",      "SOLID",         "IMAGE",
     "VIEWPORT", "WIPEOUT",     "XLINE",     "RAY",    "ACAD_TABLE", "SEQEND"});

std::optional<double> unit_in(const DxfRecord& header) {
    const auto variable = std::ranges::find_if(
        header.pairs, [](const DxfPair& pair) { return pair.code == dxf::variable && pair.value == "$INSUNITS"; });
    const double code = header.pairs.end() - variable > 1 ? header.number_in(*(variable + 1)) : 0;
    return code >= 1 && code <= insertion_units.size()
               ? std::optional(insertion_units.at(static_cast<std::size_t>(code) - 1))
               : std::nullopt;
}

DxfInsert insert_of(const DxfRecord& entity) {
    const glm::dmat4 turned = glm::rotate(glm::translate(object_to_world(entity), entity.vector(dxf::point)),
                                          radians(entity.number(dxf::start_angle)), z_axis);
    const Vec3 scale{entity.number(dxf::x_scale, 1), entity.number(dxf::x_scale + 1, 1),
                     entity.number(dxf::x_scale + 2, 1)};
    return {lowercase(entity.text(dxf::name)),
            glm::scale(turned, scale),
            turned[0] * entity.number(dxf::column_spacing),
            turned[1] * entity.number(dxf::row_spacing),
            std::max(1.0, std::floor(entity.number(dxf::columns))),
            std::max(1.0, std::floor(entity.number(dxf::rows)))};
}

class DrawingReader {
public:
    DrawingReader(std::string_view text, const std::string& file) : records_(text, file), file_(file) {}

    DxfDrawing read() && {
        bool has_entities = false;
        for (advance(); record_;) {
            has_entities = has_entities || section_ == "ENTITIES";
            take_record();
        }
        if (!section_.empty() || !has_entities) {
            throw Error({file_},
                        section_.empty()
                            ? "the file has no ENTITIES section, so it is cut short or is not DXF; export it again"
                            : "the file ends within a section, so it is cut short; export it again");
        }
        return std::move(drawing_);
    }

private:
    DxfRecord advance() { return std::exchange(record_, records_.next()).value_or(DxfRecord{}); }

    void take_record() {
        const DxfRecord record = advance();
        if (record.type == "SECTION" || record.type == "ENDSEC") {
            section_ = record.type == "SECTION" ? record.text(dxf::name, "?") : "";
            block_ = section_ == "ENTITIES" ? &drawing_.model_space : nullptr;
            drawing_.unit = section_ == "HEADER" ? unit_in(record) : drawing_.unit;
        } else if (record.type == "LAYER" && (record.has_flag(1) || record.number(dxf::colour) < 0)) {
            (record.has_flag(1) ? drawing_.frozen_layers : drawing_.off_layers)
                .insert(lowercase(record.text(dxf::name)));
        } else if (record.type == "BLOCK") {
            block_ = &drawing_.blocks[lowercase(record.text(dxf::name))];
            *block_ = {record.vector(dxf::point), record.has_flag(4)};
        } else if (record.type == "ENDBLK") {
            block_ = nullptr;
        } else if (block_ != nullptr && record_) {  // A file that ends here is cut short, and is refused as that.
            add_entity(record);
        }
    }

    /// A polyline that was fitted to a spline keeps its old vertices as controls, beside those that are drawn.
    std::vector<DxfVertex> take_vertices() {
        constexpr unsigned control_flag = 16;
        std::vector<DxfVertex> vertices;
        while (record_ && record_->type == "VERTEX") {
            if (const DxfRecord vertex = advance(); !vertex.has_flag(control_flag)) {
                vertices.push_back({vertex.vector(dxf::point), vertex.number(dxf::bulge)});
            }
        }
        return vertices;
    }

    void add_entity(const DxfRecord& entity) {
        std::vector<DxfVertex> vertices = take_vertices();
        if (std::ranges::count(annotation_types, entity.type) > 0 || entity.number(dxf::paper_space) != 0 ||
            entity.number(dxf::invisible) != 0) {
            return;
        }
        DxfItem item{entity.text(dxf::layer, "0"), entity.line};
        if (entity.type == "INSERT") {
            item.insert = insert_of(entity);
        } else if (std::optional<std::vector<Cubic>> spans = entity_spans(entity, std::move(vertices))) {
            item.spans = std::move(*spans);
            check_point_count(spans_ += static_cast<double>(item.spans.size()), file_);
        } else {
            drawing_.unread_types.insert(entity.type == "POLYLINE" ? "POLYLINE meshes" : entity.type);
        }
        if (item.insert || !item.spans.empty()) {
            block_->items.push_back(std::move(item));
        }
    }

    DxfRecords records_;
    const std::string& file_;
    std::optional<DxfRecord> record_;  // The next one.
    std::string_view section_;
    DxfBlock* block_ = nullptr;
    double spans_ = 0;
    DxfDrawing drawing_;
};

}  // namespace

DxfDrawing read_dxf_drawing(std::string_view text, const std::string& file) {
    return DrawingReader(text, file).read();
}

}  // namespace splinecast
