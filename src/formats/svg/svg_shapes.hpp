// The outlines of SVG's `path` and its basic shapes.
#pragma once

#include <pugixml.hpp>

#include "formats/svg/svg_pen.hpp"

namespace splinecast {

/// Draws nothing for any other element. Percentages are of `viewport`. Throws an Error with no location.
void draw_svg_shape(pugi::xml_node element, const Vec2& viewport, SvgPen& pen);

/// Two length attributes, across and down.
[[nodiscard]] Vec2 svg_lengths(pugi::xml_node element, const char* x, const char* y, const Vec2& viewport);

}  // namespace splinecast
