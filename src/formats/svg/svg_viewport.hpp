// SVG's viewports, which set what percentages are of, and may move and scale what is in them.
#pragma once

#include <pugixml.hpp>

#include "formats/svg/svg_values.hpp"

namespace splinecast {

/// The size of the outermost viewport in user units, or zero if it cannot be told. Only percentages depend on it.
[[nodiscard]] Vec2 page_size(pugi::xml_node root);

/// A nested `<svg>` or a `<symbol>` fits its view box into a rectangle, whose size a `<use>` may give.
void enter_viewport(pugi::xml_node element, pugi::xml_node use, glm::dmat3& transform, SvgMeasures& measures);

}  // namespace splinecast
