#include "formats/dxf/path_dxf.hpp"

#include <fmt/format.h>
#include <glm/gtc/matrix_transform.hpp>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "formats/common/coordinate_doubts.hpp"
#include "formats/drawing/strokes.hpp"
#include "formats/dxf/dxf_drawing.hpp"
#include "path/points/point_checks.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

/// What a block's entities take from the inserts that lead to it.
struct DxfContext {
    glm::dmat4 place{1};
    std::string_view layer = "0";
    bool is_frozen = false;
    std::size_t depth = 0;
};

struct DxfLayer {
    std::string name;
    std::vector<Stroke> strokes;
};

/// Draws model space, and the blocks that it inserts, as strokes in metres with +Y up.
class DxfPlotter {
public:
    DxfPlotter(const DxfDrawing& drawing, const PathReading& reading) : drawing_(drawing), reading_(reading) {}

    /// In the order in which they are first drawn on.
    std::vector<DxfLayer> layers() && {
        check_point_count(cost_of(drawing_.model_space, 0), reading_.name, "give its blocks fewer copies");
        const double unit = drawing_.unit.value_or(1);
        plot(drawing_.model_space, {glm::dmat4(glm::dmat3(x_axis * unit, z_axis * -unit, y_axis * unit))});
        if (!hidden_.empty()) {
            reading_.note(fmt::format("layers that are frozen or off are left out: {}; --select brings one in",
                                      listed_names({hidden_.begin(), hidden_.end()})));
        }
        if (!absent_.empty()) {
            reading_.note(fmt::format("blocks that are not in this file are left out: {}; bind them into the drawing",
                                      listed_names({absent_.begin(), absent_.end()})));
        }
        return std::move(layers_);
    }

private:
    [[nodiscard]] const DxfBlock* block_of(const DxfItem& item) const {
        const auto found = item.insert ? drawing_.blocks.find(item.insert->block) : drawing_.blocks.end();
        return found == drawing_.blocks.end() || found->second.is_external ? nullptr : &found->second;
    }

    void check_depth(std::size_t depth, const DxfItem& item) const {
        if (depth >= limits::nesting) {
            throw Error({reading_.name, item.line},
                        fmt::format("blocks nest past the limit of {} deep; look for one that inserts itself",
                                    limits::nesting));
        }
    }

    /// The number of spans and copies that a block draws. Inserts multiply them, so they are counted before any is
    /// made.
    double cost_of(const DxfBlock& block, std::size_t depth) {
        if (const auto known = costs_.find(&block); known != costs_.end()) {
            return known->second;
        }
        double cost = 0;
        for (const DxfItem& item : block.items) {
            const DxfBlock* inserted = block_of(item);
            check_depth(depth, item);
            cost += inserted == nullptr
                        ? static_cast<double>(std::max<std::size_t>(1, item.spans.size()))
                        : item.insert->columns * item.insert->rows * (1 + cost_of(*inserted, depth + 1));
        }
        return costs_[&block] = cost;
    }

    /// What a block has on layer 0 takes the layer of its insert.
    void plot(const DxfBlock& block, const DxfContext& outer) {
        for (const DxfItem& item : block.items) {
            stop_if_cancelled();
            check_depth(outer.depth, item);
            const std::string_view layer = shortened(item.layer == "0" ? outer.layer : item.layer, longest_layer_name);
            const bool is_frozen = outer.is_frozen || drawing_.frozen_layers.contains(lowercase(layer));
            const std::string name = unescaped_dxf_name(layer);
            if (item.insert) {
                plot_insert(item, {outer.place, layer, is_frozen, outer.depth + 1});
            } else if ((is_frozen || drawing_.off_layers.contains(lowercase(layer))) &&
                       lowercase(name) != lowercase(reading_.options.select)) {
                hidden_.insert(name);
            } else {
                add_stroke(item, outer.place, name);
            }
        }
    }

    void plot_insert(const DxfItem& item, const DxfContext& context) {
        const DxfInsert& insert = *item.insert;
        const DxfBlock* block = block_of(item);
        if (block == nullptr) {
            absent_.insert(insert.block);
            return;
        }
        for (int row = 0; row < insert.rows; ++row) {
            for (int column = 0; column < insert.columns; ++column) {
                const Vec3 shift =
                    insert.column_step * static_cast<double>(column) + insert.row_step * static_cast<double>(row);
                DxfContext copy = context;
                copy.place = glm::translate(glm::translate(context.place, shift) * insert.place, -block->base);
                plot(*block, copy);
            }
        }
    }

    void add_stroke(const DxfItem& item, const glm::dmat4& place, const std::string& name) {
        Stroke stroke;
        for (const Cubic& span : item.spans) {
            const Cubic& moved = stroke.emplace_back(transformed_span(span, place));
            for (const Vec3& vector : {moved.start, moved.out, moved.in, moved.end}) {
                if (!(glm::length(vector) < infinity) || Box{vector, vector}.reach() > limits::coordinate) {
                    throw Error({reading_.name, item.line},
                                fmt::format("the entity reaches past the limit of ±{:g} m; check the drawing's units",
                                            limits::coordinate));
                }
            }
        }
        const auto [known, is_new] = layer_numbers_.try_emplace(lowercase(name), layers_.size());
        if (is_new) {
            layers_.push_back({name});
        }
        layers_[known->second].strokes.push_back(std::move(stroke));
    }

    /// In bytes. AutoCAD allows 255 letters, and an escape takes seven bytes.
    static constexpr std::size_t longest_layer_name = 2048;

    const DxfDrawing& drawing_;
    const PathReading& reading_;
    std::map<const DxfBlock*, double> costs_;
    std::map<std::string, std::size_t> layer_numbers_;
    std::vector<DxfLayer> layers_;
    std::set<std::string> hidden_;
    std::set<std::string> absent_;
};

void note_what_is_assumed(const DxfDrawing& drawing, const PathReading& reading) {
    if (!drawing.unit && !is_rescaled(reading.options)) {
        reading.note("it names no unit in $INSUNITS, so metres are assumed; give --path-scale 0.001 for millimetres");
    } else if (drawing.unit.value_or(1) != 1 && reading.options.path.scale != 1) {
        reading.note(fmt::format("its unit of {:g} m is applied first, and --path-scale after that", *drawing.unit));
    }
    if (!drawing.unread_types.empty()) {
        reading.note(fmt::format("these entities are not read: {}; explode them into lines, arcs or polylines",
                                 listed_names({drawing.unread_types.begin(), drawing.unread_types.end()})));
    }
}

}  // namespace

std::vector<ListedPath> read_dxf_paths(std::string bytes, const PathReading& reading) {
    if (bytes.starts_with("AutoCAD Binary DXF") || bytes.starts_with("AC10")) {
        throw Error({reading.name}, "this is binary DXF or DWG, which is not read; save it as text (ASCII) DXF");
    }
    const std::string text = decode_text(std::move(bytes), reading.name);
    const DxfDrawing drawing = read_dxf_drawing(text, reading.name);
    note_what_is_assumed(drawing, reading);
    std::vector<ListedPath> paths;
    for (const DxfLayer& layer : DxfPlotter(drawing, reading).layers()) {
        for (PathDescription& path : join_strokes(layer.strokes)) {
            path.name = layer.name;
            path.file = reading.name;
            paths.push_back({std::move(path)});
        }
    }
    return paths;
}

}  // namespace splinecast
