#include "formats/properties/written_amounts.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "core/geometry.hpp"
#include "core/words.hpp"

namespace splinecast {
namespace {

struct WrittenUnit {
    std::string_view spellings;  // With spaces between them.
    double metres;
};

constexpr WrittenUnit written_feet{"ft feet foot ' ′ ’", international_foot};
constexpr WrittenUnit written_inches{"in inch inches \" '' ″ ”", 0.0254};
constexpr auto written_units = std::to_array<WrittenUnit>({
    {"m metre metres meter meters", 1},
    {"cm centimetre centimetres centimeter centimeters", 0.01},
    {"mm millimetre millimetres millimeter millimeters", 0.001},
    {"km", 1000},
    {"yd yard yards", 0.9144},
    written_feet,
    written_inches,
});

/// A number, and the metres in its unit. That is 0 if it has none.
struct WrittenTerm {
    double number = 0;
    double unit = 0;
};

/// Takes the first of the marks that the text starts with. Gives whether there was one.
bool take_mark(std::string_view& rest, std::initializer_list<std::string_view> marks) {
    const auto* mark = std::ranges::find_if(marks, [&](std::string_view one) { return rest.starts_with(one); });
    if (mark != marks.end()) {
        rest = trim(rest.substr(mark->size()));
    }
    return mark != marks.end();
}

/// Takes the longest spelling of a unit that the text starts with. Gives its metres, or 0 if there is none.
double take_written_unit(std::string_view& rest) {
    std::size_t longest = 0;
    double metres = 0;
    for (const WrittenUnit& unit : written_units) {
        for (const std::string_view spelling : split(unit.spellings, ' ')) {
            if (spelling.size() > longest && rest.starts_with(spelling)) {
                longest = spelling.size();
                metres = unit.metres;
            }
        }
    }
    rest = trim(rest.substr(longest));
    if (metres > 0) {
        take_mark(rest, {"."});
    }
    return metres;
}

std::optional<WrittenTerm> take_written_term(std::string_view& rest) {
    std::string digits(rest.substr(0, rest.find_first_not_of("0123456789.,")));
    rest = trim(rest.substr(digits.size()));
    std::ranges::replace(digits, ',', '.');
    const std::optional<double> number = parse_number(digits);
    return number ? std::optional(WrittenTerm{*number, take_written_unit(rest)}) : std::nullopt;
}

/// Takes a term, and if it is in feet, any inches that follow: `24'6"`, `24'-6"` or `24'6`.
std::optional<WrittenTerm> take_feet_or_term(std::string_view& rest) {
    std::optional<WrittenTerm> term = take_written_term(rest);
    if (term && term->unit == written_feet.metres) {
        std::string_view after = rest;
        const bool has_dash = take_mark(after, {"-"});
        const std::optional<WrittenTerm> inches = take_written_term(after);
        if (inches && (inches->unit == written_inches.metres || (inches->unit == 0 && !has_dash))) {
            term->number += inches->number * written_inches.metres / written_feet.metres;
            rest = after;
        }
    }
    return term;
}

/// One amount, or the middle of a range. One unit serves both ends.
std::optional<double> middle_of_written(std::string_view text, bool may_have_unit) {
    take_mark(text, {"~", "≈", "ca.", "ca", "c.", "approx.", "approx", "about"});
    const std::optional<WrittenTerm> low = take_feet_or_term(text);
    const std::optional<WrittenTerm> high = take_mark(text, {"-", "–", "to"}) ? take_feet_or_term(text) : low;
    if (!low || !high || !text.empty() || low->number <= 0 || high->number <= 0) {
        return std::nullopt;
    }
    const double shared_unit = std::max(low->unit, high->unit);
    if (shared_unit == 0) {
        return (low->number + high->number) / 2;
    }
    const auto metres = [&](const WrittenTerm& end) { return end.number * (end.unit > 0 ? end.unit : shared_unit); };
    return may_have_unit ? std::optional((metres(*low) + metres(*high)) / 2) : std::nullopt;
}

std::optional<double> mean_of_written(std::string_view text, bool may_have_unit) {
    std::string plain = lowercase(text);
    for (const std::string_view fixed_space : {"\u00A0", "\u202F"}) {
        for (std::size_t at = plain.find(fixed_space); at != std::string::npos; at = plain.find(fixed_space, at)) {
            plain.replace(at, fixed_space.size(), fixed_space.size(), ' ');
        }
    }
    const std::vector<std::string_view> items = split(plain, ';');
    double sum = 0;
    for (const std::string_view item : items) {
        sum += middle_of_written(trim(item), may_have_unit).value_or(NAN);
    }
    return std::isfinite(sum) ? std::optional(sum / static_cast<double>(items.size())) : std::nullopt;
}

}  // namespace

std::optional<double> parse_written_length(std::string_view text) {
    return mean_of_written(text, true);
}

std::optional<double> parse_written_count(std::string_view text) {
    return mean_of_written(text, false);
}

}  // namespace splinecast
