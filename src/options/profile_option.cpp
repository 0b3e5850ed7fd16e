#include "options/profile_option.hpp"

#include <charconv>

#include <fmt/core.h>

#include "core/srgb.hpp"
#include "generate/extrude/prism.hpp"
#include "options/option.hpp"
#include "platform/input_file.hpp"

namespace splinecast {

std::optional<Profile> parse_profile(const std::string& text) {
    constexpr double usual_sides = 16;
    const std::size_t colon = text.find(':');
    const std::string shape = lowercase(text.substr(0, colon));
    const std::string sizes = colon == std::string::npos ? "" : text.substr(colon + 1);
    if (shape == "rect") {
        const Value size = parse_value(takes::numbers("rect:W,H", 2, 2, positive), sizes);
        return rectangle_profile(size.numbers[0], size.numbers[1]);
    }
    if (shape == "flat") {
        return flat_profile(parse_value(takes::number("flat:W", positive), sizes).number());
    }
    if (shape == "circle") {
        const Value size = parse_value(takes::numbers("circle:R[,SIDES]", 1, 2, positive), sizes);
        const double sides = size.numbers.size() == 2 ? size.numbers[1] : usual_sides;
        if (sides < 3 || sides > most_profile_points || sides != std::floor(sides)) {
            throw Error(fmt::format("a circle cannot have {} sides; give a whole number from 3 to {}", sides,
                                    most_profile_points));
        }
        return circle_profile(size.number(), static_cast<std::size_t>(sides));
    }
    if (extension_of(text).empty() || parse_number(split(sizes, ',').front())) {
        throw Error(
            fmt::format("{} is not a profile; use rect:W,H, circle:R[,SIDES], flat:W or a path file", quote(text)));
    }
    return std::nullopt;
}

Vec3 parse_color(const std::string& text) {
    constexpr int hexadecimal = 16;

    const std::string_view digits = std::string_view(text).substr(text.starts_with('#') ? 1 : 0);
    Vec3 color;
    for (std::size_t i = 0; i < 3; ++i) {
        unsigned level = 0;
        const char* const pair = digits.size() == 3 * 2 ? &digits[2 * i] : nullptr;
        if (pair == nullptr || std::from_chars(pair, pair + 2, level, hexadecimal).ptr != pair + 2) {
            throw Error(fmt::format("{} is not a colour; give '#RRGGBB', in quotes for a shell", quote(text)));
        }
        color[static_cast<int>(i)] = level / srgb::brightest;
    }
    return color;
}

}  // namespace splinecast
