// The outlines of SVG's `path` and its basic shapes.
#pragma once

#include <pugixml.hpp>

#include "formats/svg/svg_pen.hpp"

namespace splinecast {

/// Draws a `path` or a basic shape, and nothing for any other element. Percentages are of `viewport`. Throws an Error
/// with no location if an attribute is malformed.
void draw_svg_shape(pugi::xml_node element, const Vec2& viewport, SvgPen& pen);

/// The element's two length attributes that `x` and `y` name, in user units: horizontal and vertical.
[[nodiscard]] Vec2 svg_lengths(pugi::xml_node element, const char* x, const char* y, const Vec2& viewport);

}  // namespace splinecast
