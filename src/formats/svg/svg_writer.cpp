#include "formats/svg/svg_writer.hpp"

#include <sstream>

#include <fmt/core.h>
#include <pugixml.hpp>

#include "formats/common/text_output.hpp"

namespace splinecast {
namespace {

void append_command(std::string& data, char command, std::initializer_list<Vec3> points) {
    data += data.empty() ? std::string{command} : std::string{' ', command};
    for (const Vec3& point : points) {
        data += ' ';
        append_numbers(data, {point.x, point.z});
    }
}

std::string path_data(const std::vector<Cubic>& spans, bool closed) {
    std::string data;
    append_command(data, 'M', {spans.front().start});
    for (const Cubic& span : spans) {
        if (span.out == Vec3(0) && span.in == Vec3(0)) {
            append_command(data, 'L', {span.end});
        } else {
            append_command(data, 'C', {span.start + span.out, span.end + span.in, span.end});
        }
    }
    return closed ? data + " Z" : data;
}

}  // namespace

std::string path_as_svg(const Knots& knots, const std::string& name, const std::string& file) {
    constexpr double margin_share = 0.05;
    constexpr double stroke_share = 0.002;
    constexpr double page_pixels = 1000;
    const std::vector<Cubic> spans = spans_of(knots);
    Box bounds;
    std::ranges::for_each(spans, [&](const Cubic& span) { bounds.add(span.bounds()); });
    const double size = std::max(bounds.size().x, bounds.size().z);
    if (!(size > 0)) {
        throw Error({file}, "the path is vertical, so it has no plan to draw; write .json, .csv or .obj");
    }
    const Vec3 corner = bounds.min - size * margin_share;
    const Vec3 page = bounds.size() + 2 * size * margin_share;

    const pugi::xml_document document;
    const auto add = [](pugi::xml_node parent, const char* tag,
                        std::initializer_list<std::pair<const char*, std::string>> attributes) {
        pugi::xml_node element = parent.append_child(tag);
        for (const auto& [key, value] : attributes) {
            element.append_attribute(key) = value.c_str();
        }
        return element;
    };
    const pugi::xml_node root =
        add(document.root(), "svg",
            {{"xmlns", "http://www.w3.org/2000/svg"},
             {"width", fmt::format("{:.6g}", page.x / size * page_pixels)},
             {"height", fmt::format("{:.6g}", page.z / size * page_pixels)},
             {"viewBox", fmt::format("{:.12g} {:.12g} {:.12g} {:.12g}", corner.x, corner.z, page.x, page.z)}});
    add(root, "path",
        {{"id", name.empty() ? "path" : on_one_line(name)},
         {"fill", "none"},
         {"stroke", "black"},
         {"stroke-width", fmt::format("{:.3g}", size * stroke_share)},
         {"d", path_data(spans, knots.closed)}});
    std::ostringstream text;
    document.save(text, "  ");
    return std::move(text).str();
}

}  // namespace splinecast
