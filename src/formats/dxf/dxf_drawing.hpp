// What a DXF file holds that paths are made of: its unit, its layers, and the curves of model space and of blocks.
#pragma once

#include <map>
#include <set>

#include "formats/dxf/dxf_entities.hpp"

namespace splinecast {

/// An INSERT: copies of a block, in a grid.
struct DxfInsert {
    std::string block;    // In lower case.
    glm::dmat4 place{1};  // That of the first copy, whose base point is at zero.
    Vec3 column_step{};
    Vec3 row_step{};
    double columns = 1;
    double rows = 1;
};

/// A curve, or an insert.
struct DxfItem {
    std::string_view layer;
    std::size_t line = 0;
    std::vector<Cubic> spans;
    std::optional<DxfInsert> insert;
};

struct DxfBlock {
    Vec3 base{};
    bool is_external = false;  // Its contents are in another file.
    std::vector<DxfItem> items;
};

/// Names of blocks and layers are the same in any letter case, so the keys are in lower case.
struct DxfDrawing {
    std::optional<double> unit;  // In metres.
    DxfBlock model_space;
    std::map<std::string, DxfBlock> blocks;
    std::set<std::string> off_layers;
    std::set<std::string> frozen_layers;      // An insert on one of these hides its whole block, whatever its layers.
    std::set<std::string_view> unread_types;  // Of entities that may hold curves, and are not read.
};

/// The text and the file's name must outlive the drawing. Throws if the file is not DXF, or is cut short.
[[nodiscard]] DxfDrawing read_dxf_drawing(std::string_view text, const std::string& file);

}  // namespace splinecast
