#include "formats/svg/svg_values.hpp"

#include <charconv>
#include <vector>

#include <fmt/core.h>

#include "core/words.hpp"

namespace splinecast {
namespace {

constexpr std::size_t affine_numbers = 6;

/// The size of a CSS unit, in user units or in degrees. `whole` is what 100% is.
double css_unit_size(std::string_view unit, double whole, const SvgMeasures& measures) {
    constexpr double inch = 96;
    constexpr double centimetre = inch / 2.54;
    constexpr double per_cent = 0.01;
    const auto sizes = std::to_array<std::pair<std::string_view, double>>({{"", 1},
                                                                           {"px", 1},
                                                                           {"%", whole * per_cent},
                                                                           {"in", inch},
                                                                           {"cm", centimetre},
                                                                           {"mm", centimetre / 10},
                                                                           {"q", centimetre / 40},
                                                                           {"pt", inch / 72},
                                                                           {"pc", inch / 6},
                                                                           {"em", measures.font_size},
                                                                           {"ex", measures.font_size / 2},
                                                                           {"ch", measures.font_size / 2},
                                                                           {"rem", SvgMeasures::medium_font_size},
                                                                           {"vw", measures.viewport.x * per_cent},
                                                                           {"vh", measures.viewport.y * per_cent},
                                                                           {"deg", 1},
                                                                           {"rad", degrees(1)},
                                                                           {"grad", 0.9},
                                                                           {"turn", full_turn_degrees}});
    const auto* found = std::ranges::find(sizes, lowercase(unit), [](const auto& entry) { return entry.first; });
    if (found == sizes.end()) {
        throw SvgFault(fmt::format("the unit {} is not known; use plain numbers", quote(unit)));
    }
    return found->second;
}

/// Spells one of CSS's further transforms, or one on a single axis, by its plain name. Seen from above, the third
/// dimension plays no part.
std::pair<std::string, std::vector<double>> as_svg_transform(const std::string& name, const std::vector<double>& v) {
    constexpr std::size_t matrix_3d_numbers = 16;
    constexpr std::size_t shift_column = 12;
    const double neutral = name.starts_with("scale") ? 1 : 0;
    const std::string stem = name.substr(0, name.size() - (name.ends_with("3d") ? 2 : 1));
    if (name == "matrix3d" && v.size() == matrix_3d_numbers) {
        return {stem, {v[0], v[1], v[4], v[4 + 1], v[shift_column], v[shift_column + 1]}};
    }
    if (name == "rotatez") {
        return {stem, v};
    }
    if ((stem == "translate" || stem == "scale" || (stem == "skew" && name.back() != 'z')) &&
        v.size() == (name.ends_with("3d") ? 3 : 1)) {
        return {stem,
                {name.back() == 'y' || name.back() == 'z' ? neutral : v[0],
                 name.back() == 'x' || name.back() == 'z' ? neutral : v[v.size() / 2]}};
    }
    return {name, v};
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
    if (name == "skew" && (count == 1 || count == 2)) {
        return {1, count == 2 ? std::tan(radians(v[1])) : 0, 0, std::tan(radians(v[0])), 1, 0, 0, 0, 1};
    }
    throw SvgFault(fmt::format("{} with {} is not a transform; use matrix, translate, scale, rotate, skewX or skewY",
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
    const std::size_t end =
        std::min(rest_.size(), rest_.find_first_not_of("abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ%"));
    const std::string_view found = rest_.substr(0, end + (end > 0 && rest_.substr(end).starts_with("3d") ? 2 : 0));
    rest_.remove_prefix(found.size());
    skip_separators();
    return found;
}

void SvgScanner::fail_expecting(std::string_view wanted) const {
    throw SvgFault(fmt::format("expected {}, but found {}; correct it, or export the drawing again", wanted,
                               at_end() ? "the end" : quote(rest_)));
}

double parse_svg_length(std::string_view text, double whole, const SvgMeasures& measures, double fallback) {
    SvgScanner scanner(text);
    if (scanner.at_end() || trim(text) == "auto") {
        return fallback;
    }
    const double value = scanner.number();
    const std::string_view unit = scanner.word();
    if (!scanner.at_end()) {
        scanner.fail_expecting("one length");
    }
    return value * css_unit_size(unit, whole, measures);
}

glm::dmat3 parse_svg_transform(std::string_view text, const Vec2& box, const SvgMeasures& measures) {
    glm::dmat3 matrix(1);
    for (SvgScanner scanner(trim(text) == "none" ? "" : text); !scanner.at_end();) {
        const std::string name = lowercase(scanner.word());
        const bool opens = scanner.letter() == '(';
        std::vector<double> values;
        while (scanner.at_number()) {
            const double value = scanner.number();
            const double whole = name.ends_with('y') || !values.empty() ? box.y : box.x;
            values.push_back(value * css_unit_size(scanner.word(), name.starts_with("scale") ? 1 : whole, measures));
        }
        if (!opens || scanner.letter() != ')') {
            SvgScanner(text).fail_expecting("transforms such as translate(1 2)");
        }
        matrix *= std::apply(named_transform, as_svg_transform(name, values));
    }
    return matrix;
}

Vec2 parse_svg_origin(std::string_view text, const Vec2& box, const SvgMeasures& measures) {
    std::vector<std::string_view> words = split(text, ' ');
    std::erase(words, "");
    if (words.empty()) {
        return Vec2(0);
    }
    words.resize(2, "center");
    if (words[0] == "top" || words[0] == "bottom" || words[1] == "left" || words[1] == "right") {
        std::swap(words[0], words[1]);
    }
    const auto along = [&](std::string_view word, std::string_view low, std::string_view high, double size) {
        if (word == low || word == high) {
            return word == low ? 0 : size;
        }
        return word == "center" ? size / 2 : parse_svg_length(word, size, measures);
    };
    return {along(words[0], "left", "right", box.x), along(words[1], "top", "bottom", box.y)};
}

glm::dmat3 svg_placement(const Vec2& shift, const Vec2& scale) {
    return {scale.x, 0, 0, 0, scale.y, 0, shift.x, shift.y, 1};
}

}  // namespace splinecast
