#include "formats/svg/svg_shapes.hpp"

#include "formats/common/xml_document.hpp"
#include "formats/svg/svg_values.hpp"

namespace splinecast {
namespace {

/// The element's `rx` and `ry`. One that is missing or `auto` is the same as the other.
Vec2 radii_of(pugi::xml_node element, const SvgMeasures& measures) {
    const auto is_given = [&](const char* name) {
        return !element.attribute(name).empty() && std::string_view(element.attribute(name).value()) != "auto";
    };
    if (!is_given("rx") && !is_given("ry")) {
        return Vec2(0);
    }
    return svg_lengths(element, is_given("rx") ? "rx" : "ry", is_given("ry") ? "ry" : "rx", measures);
}

void draw_rectangle(pugi::xml_node element, const SvgMeasures& measures, SvgPen& pen) {
    const Vec2 size = svg_lengths(element, "width", "height", measures);
    if (size.x <= 0 || size.y <= 0) {
        return;
    }
    const Vec2 low = svg_lengths(element, "x", "y", measures);
    const Vec2 high = low + size;
    Vec2 r = glm::clamp(radii_of(element, measures), Vec2(0), size / 2.0);
    r = r.x > 0 && r.y > 0 ? r : Vec2(0);
    const auto side_and_corner = [&](const Vec2& corner, const Vec2& arriving, const Vec2& leaving) {
        if (glm::dot(size - r * 2.0, glm::abs(arriving)) > 0) {
            pen.line_to(corner - arriving * r);
        }
        pen.arc_to({r}, corner + leaving * r);
    };
    pen.move_to({low.x + r.x, low.y});
    side_and_corner({high.x, low.y}, {1, 0}, {0, 1});
    side_and_corner(high, {0, 1}, {-1, 0});
    side_and_corner({low.x, high.y}, {-1, 0}, {0, -1});
    side_and_corner(low, {0, -1}, {1, 0});
    pen.close();
}

void draw_ellipse(const Vec2& centre, const Vec2& radii, SvgPen& pen) {
    if (radii.x <= 0 || radii.y <= 0) {
        return;
    }
    pen.move_to(centre + Vec2(radii.x, 0));
    for (const Vec2 quarter : {Vec2(0, 1), Vec2(-1, 0), Vec2(0, -1), Vec2(1, 0)}) {
        pen.arc_to({radii}, centre + quarter * radii);
    }
    pen.close();
}

void draw_points(pugi::xml_node element, SvgPen& pen) {
    SvgScanner scanner(element.attribute("points").value());
    if (!scanner.at_end()) {
        pen.move_to(scanner.point());
    }
    while (!scanner.at_end()) {
        pen.line_to(scanner.point());
    }
}

}  // namespace

Vec2 svg_lengths(pugi::xml_node element, const char* x, const char* y, const SvgMeasures& measures) {
    return {parse_svg_length(element.attribute(x).value(), measures.viewport.x, measures),
            parse_svg_length(element.attribute(y).value(), measures.viewport.y, measures)};
}

bool is_svg_shape(pugi::xml_node element) {
    constexpr auto shapes =
        std::to_array<std::string_view>({"path", "rect", "circle", "ellipse", "line", "polyline", "polygon"});
    return std::ranges::count(shapes, local_name(element)) > 0;
}

void draw_svg_shape(pugi::xml_node element, const SvgMeasures& measures, SvgPen& pen) {
    const std::string_view name = local_name(element);
    if (name == "path") {
        pen.draw(element.attribute("d").value());
    } else if (name == "rect") {
        draw_rectangle(element, measures, pen);
    } else if (name == "circle") {
        draw_ellipse(svg_lengths(element, "cx", "cy", measures),
                     svg_lengths(element, "r", "r",
                                 {Vec2(glm::length(measures.viewport) / std::numbers::sqrt2), measures.font_size}),
                     pen);
    } else if (name == "ellipse") {
        draw_ellipse(svg_lengths(element, "cx", "cy", measures), radii_of(element, measures), pen);
    } else if (name == "line") {
        pen.move_to(svg_lengths(element, "x1", "y1", measures));
        pen.line_to(svg_lengths(element, "x2", "y2", measures));
    } else if (name == "polyline" || name == "polygon") {
        draw_points(element, pen);
        if (name == "polygon") {
            pen.close();
        }
    }
}

}  // namespace splinecast
