// The outlines of SVG's `path` and its basic shapes.
#pragma once

#include <pugixml.hpp>

#include "formats/svg/svg_pen.hpp"
#include "formats/svg/svg_values.hpp"

namespace splinecast {

[[nodiscard]] bool is_svg_shape(pugi::xml_node element);

/// Draws a `path` or a basic shape, and nothing for any other element. Throws an SvgFault if an attribute is malformed.
void draw_svg_shape(pugi::xml_node element, const SvgMeasures& measures, SvgPen& pen);

/// The element's two length attributes that `x` and `y` name, in user units: horizontal and vertical.
[[nodiscard]] Vec2 svg_lengths(pugi::xml_node element, const char* x, const char* y, const SvgMeasures& measures);

}  // namespace splinecast
