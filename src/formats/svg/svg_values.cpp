#include "formats/svg/svg_values.hpp"

#include <charconv>
#include <map>
#include <vector>

#include <fmt/core.h>
#include <glm/matrix.hpp>

#include "core/words.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

constexpr std::size_t affine_numbers = 6;

/// The size of a CSS unit, in user units or in degrees.
double unit_size(std::string_view unit) {
    constexpr double inch = 96;
    constexpr double centimetre = inch / 2.54;
    static const std::map<std::string_view, double> sizes{
        {"", 1},           {"px", 1},        {"in", inch}, {"cm", centimetre},  {"mm", centimetre / 10},
        {"pt", inch / 72}, {"pc", inch / 6}, {"deg", 1},   {"rad", degrees(1)}, {"turn", full_turn_degrees}};
    if (!sizes.contains(unit)) {
        throw Error(fmt::format("the unit {} is not known; use plain numbers", quote(unit)));
    }
    return sizes.at(unit);
}

glm::dmat3 named_transform(std::string_view name, const std::vector<double>& v) {
    const std::size_t count = v.size();
    if (name == "matrix" && count == affine_numbers) {
        return {v[0], v[1], 0, v[2], v[3], 0, v[4], v.back(), 1};
    }
    if (name == "translate" && (count == 1 || count == 2)) {
        return svg_placement({v[0], count == 2 ? v[1] : 0});
    }
    if (name == "scale" && (count == 1 || count == 2)) {
        return svg_placement(Vec2(0), {v[0], v.back()});
    }
    if (name == "rotate" && (count == 1 || count == 3)) {
        const Vec2 centre = count == 3 ? Vec2(v[1], v[2]) : Vec2(0);
        const Vec2 turn(std::cos(radians(v[0])), std::sin(radians(v[0])));
        return svg_placement(centre) * glm::dmat3(turn.x, turn.y, 0, -turn.y, turn.x, 0, 0, 0, 1) *
               svg_placement(-centre);
    }
    if ((name == "skewX" || name == "skewY") && count == 1) {
        const glm::dmat3 skew_y(1, std::tan(radians(v[0])), 0, 0, 1, 0, 0, 0, 1);
        return name == "skewY" ? skew_y : glm::transpose(skew_y);
    }
    throw Error(fmt::format("{} with {} is not a transform; use matrix, translate, scale, rotate, skewX or skewY",
                            quote(name), counted(count, "number")));
}

}  // namespace

void SvgScanner::skip_separators() {
    rest_.remove_prefix(std::min(rest_.size(), rest_.find_first_not_of(" \t\n\r\f,")));
}

bool SvgScanner::at_number() const {
    return !rest_.empty() && std::string_view("0123456789+-.").find(rest_.front()) != std::string_view::npos;
}

double SvgScanner::number() {
    const std::string_view text = rest_.substr(rest_.starts_with('+') ? 1 : 0);
    double value = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
    if (error != std::errc() || !std::isfinite(value)) {
        fail_expecting("a number");
    }
    rest_.remove_prefix(static_cast<std::size_t>(end - rest_.data()));
    skip_separators();
    return value;
}

Vec2 SvgScanner::point() {
    return Vec2{number(), number()};  // Braces evaluate in order.
}

bool SvgScanner::flag() {
    if (!rest_.starts_with('0') && !rest_.starts_with('1')) {
        fail_expecting("an arc's flag, 0 or 1");
    }
    return letter() == '1';
}

char SvgScanner::letter() {
    if (at_end()) {
        fail_expecting("more");
    }
    const char found = rest_.front();
    rest_.remove_prefix(1);
    skip_separators();
    return found;
}

std::string_view SvgScanner::word() {
    const std::string_view found = rest_.substr(0, rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzXY%"));
    rest_.remove_prefix(found.size());
    skip_separators();
    return found;
}

void SvgScanner::fail_expecting(std::string_view wanted) const {
    throw Error(fmt::format("expected {}, but found {}; correct it, or export the drawing again", wanted,
                            at_end() ? "the end" : quote(rest_)));
}

double parse_svg_length(std::string_view text, double whole) {
    constexpr double percent = 100;
    SvgScanner scanner(text);
    if (scanner.at_end()) {
        return 0;
    }
    const double value = scanner.number();
    const std::string_view unit = scanner.word();
    if (!scanner.at_end()) {
        scanner.fail_expecting("one length");
    }
    return value * (unit == "%" ? whole / percent : unit_size(unit));
}

glm::dmat3 parse_svg_transform(std::string_view text) {
    glm::dmat3 matrix(1);
    for (SvgScanner scanner(trim(text) == "none" ? "" : text); !scanner.at_end();) {
        const std::string_view name = scanner.word();
        const bool opens = scanner.letter() == '(';
        std::vector<double> values;
        while (scanner.at_number()) {
            const double value = scanner.number();
            values.push_back(value * unit_size(scanner.word()));
        }
        if (!opens || scanner.letter() != ')') {
            SvgScanner(text).fail_expecting("transforms such as translate(1 2)");
        }
        matrix *= named_transform(name, values);
    }
    return matrix;
}

glm::dmat3 svg_placement(const Vec2& shift, const Vec2& scale) {
    return {scale.x, 0, 0, 0, scale.y, 0, shift.x, shift.y, 1};
}

}  // namespace splinecast
