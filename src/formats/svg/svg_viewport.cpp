#include "formats/svg/svg_viewport.hpp"

#include <optional>

#include "formats/svg/svg_shapes.hpp"

namespace splinecast {
namespace {

/// The corner and the size of an element's `viewBox`. Nothing if it has none, or one with no area.
std::optional<std::pair<Vec2, Vec2>> view_box_of(pugi::xml_node element) {
    SvgScanner scanner(element.attribute("viewBox").value());
    if (scanner.at_end()) {
        return std::nullopt;
    }
    const std::pair<Vec2, Vec2> box{scanner.point(), scanner.point()};
    return box.second.x > 0 && box.second.y > 0 ? std::optional(box) : std::nullopt;
}

}  // namespace

Vec2 page_size(pugi::xml_node root) {
    try {
        const auto box = view_box_of(root);
        return box ? box->second : svg_lengths(root, "width", "height", {});
    } catch (const SvgFault&) {
        return Vec2(0);
    }
}

void enter_viewport(pugi::xml_node element, pugi::xml_node use, glm::dmat3& transform, SvgMeasures& measures) {
    const auto extent = [&](const char* name, double whole) {
        return parse_svg_length(use.attribute(name).as_string(element.attribute(name).value()), whole, measures, whole);
    };
    const Vec2 size(extent("width", measures.viewport.x), extent("height", measures.viewport.y));
    transform *= svg_placement(svg_lengths(element, "x", "y", measures));
    measures.viewport = size;
    const auto box = view_box_of(element);
    if (!box || size.x <= 0 || size.y <= 0) {
        return;
    }
    const std::string_view fit = element.attribute("preserveAspectRatio").value();
    const auto has = [&](std::string_view word) { return fit.find(word) != std::string_view::npos; };
    const auto alignment = [&](const char* low, const char* high) {
        return 0.5 + (has(high) ? 0.5 : 0) - (has(low) ? 0.5 : 0);
    };
    Vec2 scale = size / box->second;
    if (!has("none")) {
        scale = Vec2(has("slice") ? std::max(scale.x, scale.y) : std::min(scale.x, scale.y));
    }
    const Vec2 slack = (size - box->second * scale) * Vec2(alignment("xMin", "xMax"), alignment("YMin", "YMax"));
    transform *= svg_placement(slack - box->first * scale, scale);
    measures.viewport = box->second;
}

}  // namespace splinecast
