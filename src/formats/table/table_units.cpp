#include "formats/table/table_units.hpp"

#include <chrono>
#include <map>

#include <fmt/format.h>

#include "core/geometry.hpp"
#include "core/words.hpp"
#include "formats/table/table_rows.hpp"

namespace splinecast {
namespace {

struct TableUnit {
    std::string_view spellings;  // With spaces between them.
    Quantity quantity;
    double size;
};

constexpr double seconds_per_minute = 60;

constexpr auto table_units = std::to_array<TableUnit>({
    {"m metre metres meter meters", Quantity::length, 1},
    {"mm millimetre millimetres millimeter millimeters", Quantity::length, 0.001},
    {"cm centimetre centimetres centimeter centimeters", Quantity::length, 0.01},
    {"km kilometre kilometres kilometer kilometers", Quantity::length, 1000},
    {"in inch inches", Quantity::length, 0.0254},
    {"ft foot feet ift", Quantity::length, international_foot},
    {"usft ftus sft usfeet usfoot ussurveyft ussurveyfoot ussurveyfeet", Quantity::length, 1200.0 / 3937},
    {"yd yard yards", Quantity::length, 0.9144},
    {"mi mile miles", Quantity::length, 1609.344},
    {"deg degree degrees dd °", Quantity::angle, 1},
    {"rad radian radians", Quantity::angle, degrees(1)},
    {"gon", Quantity::angle, 0.9},
    {"s sec secs second seconds", Quantity::duration, 1},
    {"ms", Quantity::duration, 0.001},
    {"min minutes", Quantity::duration, seconds_per_minute},
});

std::string without_punctuation(std::string_view text) {
    std::string plain = lowercase(text);
    std::erase_if(plain,
                  [](char letter) { return std::string_view("_ -.()[]").find(letter) != std::string_view::npos; });
    return plain;
}

const TableUnit* unit_spelled(std::string_view text) {
    static const auto units = [] {
        std::map<std::string, const TableUnit*> by_spelling;
        for (const TableUnit& unit : table_units) {
            for (const std::string_view spelling : split(unit.spellings, ' ')) {
                by_spelling.emplace(spelling, &unit);
            }
        }
        return by_spelling;
    }();
    const auto found = units.find(without_punctuation(text));
    return found == units.end() ? nullptr : found->second;
}

/// The seconds in "M:S" or "H:M:S".
std::optional<double> parse_time_of_day(std::string_view text) {
    const std::vector<std::string_view> parts = split(text, ':');
    double seconds = 0;
    for (const std::string_view part : parts) {
        seconds = seconds * seconds_per_minute + parse_table_number(part).value_or(NAN);
    }
    return parts.size() >= 2 && parts.size() <= 3 && std::isfinite(seconds) ? std::optional(seconds) : std::nullopt;
}

/// The seconds from 1970 to a date that starts with its year.
std::optional<double> parse_date(std::string_view text) {
    constexpr double last_year = 9999;
    const std::vector<std::string_view> parts = split(text, text.find('/') == std::string_view::npos ? '-' : '/');
    const auto part = [&](std::size_t i, double most) {
        const double value = parts.size() == 3 ? parse_number(parts[i]).value_or(0) : 0;
        return value >= 0 && value <= most ? static_cast<int>(value) : 0;
    };
    const std::chrono::year_month_day date =
        std::chrono::year(part(0, last_year)) / part(1, UINT8_MAX) / part(2, UINT8_MAX);
    return date.ok() && parts[0].size() == 4
               ? std::optional(std::chrono::duration<double>(std::chrono::sys_days(date).time_since_epoch()).count())
               : std::nullopt;
}

}  // namespace

std::optional<double> unit_size(std::string_view unit, Quantity quantity) {
    const TableUnit* known = unit_spelled(unit);
    return known != nullptr && known->quantity == quantity ? std::optional(known->size) : std::nullopt;
}

bool is_unit(std::string_view text) {
    return unit_spelled(text) != nullptr;
}

Heading split_heading(std::string_view heading) {
    const std::string lower = lowercase(heading);
    const std::string_view text = lower;
    if (const std::size_t open = text.find_first_of("(["); open != std::string::npos) {
        const std::string_view unit = trim(text.substr(open + 1, text.find_first_of(")]", open) - open - 1));
        const std::string_view first_word = unit.substr(0, unit.find_first_of(" ,"));  // As in "ft above sea level".
        return {without_punctuation(text.substr(0, open)),
                std::string(!is_unit(unit) && is_unit(first_word) && first_word != "in" ? first_word : unit)};
    }
    for (std::size_t joint = text.find_first_of("_ /"); joint != std::string::npos;
         joint = text.find_first_of("_ /", joint + 1)) {
        constexpr std::size_t longest_unit = 16;
        const std::string_view unit = text.substr(joint + 1);
        // "z_min" is a least value, and not a number of minutes.
        if (unit.size() <= longest_unit && (unit == "px" || (is_unit(unit) && unit != "min"))) {
            return {without_punctuation(text.substr(0, joint)), std::string(unit)};
        }
    }
    return {without_punctuation(text)};
}

// Only words that speak of the whole table may come first, since "Residuals in mm" says nothing of its lengths.
std::string unit_declared_in(const std::vector<std::string_view>& fields) {
    const std::vector<std::string_view> lead_words = split(
        "all are coordinate coordinates dimensions distance distances in is length lengths linear survey unit units "
        "values",
        ' ');
    std::string line = lowercase(fmt::format("{}", fmt::join(fields, " ")));
    std::ranges::replace_if(
        line, [](char letter) { return letter == ':' || letter == '='; }, ' ');
    std::string_view rest = trim(line);
    for (std::size_t end = rest.find(' ');
         end != std::string_view::npos && std::ranges::count(lead_words, rest.substr(0, end)) > 0;
         end = rest.find(' ')) {
        rest = trim(rest.substr(end));
    }
    return unit_size(rest, Quantity::length) ? std::string(rest) : "";
}

std::optional<Amount> parse_amount(std::string_view field) {
    if (const std::optional<double> number = parse_table_number(field)) {
        return Amount{*number};
    }
    const std::size_t end = field.find_last_of("0123456789") + 1;
    const std::optional<double> number = parse_table_number(field.substr(0, end));
    return number && is_unit(field.substr(end)) ? std::optional(Amount{*number, trim(field.substr(end))})
                                                : std::nullopt;
}

// A time zone is left off, since only the differences between times matter.
std::optional<double> parse_clock_time(std::string_view field) {
    const std::size_t gap = field.substr(0, field.find(':')).find_last_of("T ");
    const std::optional<double> day = gap == std::string_view::npos ? 0 : parse_date(field.substr(0, gap));
    field.remove_prefix(gap + 1);
    const std::optional<double> time = parse_time_of_day(trim(field.substr(0, field.find_first_of("Z+-U"))));
    return day && time ? std::optional(*day + *time) : std::nullopt;
}

}  // namespace splinecast
