#include "options/option.hpp"

#include <fmt/format.h>

namespace splinecast {
namespace {

/// The values that a type takes, in words, such as "a number above 0, up to 1e+09".
std::string describe(const ValueType& type) {
    const Range& range = type.range;
    std::string what = type.kind == ValueType::Kind::whole ? "a whole number" : "a number";
    if (type.most > 1) {
        what = fmt::format("{}, with each number", type.form);
    }
    return fmt::format("{} {} {:g}{} to {:g}{}", what, range.above_least ? "above" : "from", range.least,
                       range.above_least ? ", up" : "", range.most,
                       type.distances > 0 ? ", or for a distance the name of a point or a piece" : "");
}

bool fits(const ValueType& type, const std::vector<double>& numbers) {
    const auto in_range = [&](double number) {
        const Range& range = type.range;
        return (range.above_least ? number > range.least : number >= range.least) && number <= range.most &&
               (type.kind != ValueType::Kind::whole || number == std::floor(number));
    };
    return (numbers.size() == type.fewest || numbers.size() == type.most || type.most == any_count) &&
           std::ranges::all_of(numbers, in_range);
}

/// A name may hold a comma, where that leaves no doubt.
std::vector<std::string_view> parts_of(const ValueType& type, std::string_view text) {
    if (type.distances > 0 && type.most == 1) {
        return {text};
    }
    const std::size_t colon = type.form.find(':') == std::string_view::npos ? std::string_view::npos : text.rfind(':');
    if (colon == std::string_view::npos) {
        return split(text, ',');
    }
    std::vector<std::string_view> parts = split(text.substr(colon + 1), ',');
    parts.insert(parts.begin(), text.substr(0, colon));
    return parts;
}

Value parse_numbers(const ValueType& type, const std::string& text) {
    Value value;
    for (const std::string_view part : parts_of(type, text)) {
        const std::optional<double> number = parse_number(trim(part));
        const bool is_name = value.names.size() < type.distances && !number && !trim(part).empty();
        if (value.names.size() < type.distances) {
            value.names.emplace_back(is_name ? trim(part) : "");
        }
        value.numbers.push_back(is_name ? 0 : number.value_or(NAN));
    }
    value.text = type.distances > 0 ? fmt::format("{}", fmt::join(value.names, ",")) : "";
    if (!fits(type, value.numbers)) {
        throw OptionError(fmt::format("{} will not do; give {}", quote(text), describe(type)));
    }
    return value;
}

Value parse_choice(Words words, const std::string& text) {
    const auto found = std::ranges::find(words, lowercase(text));
    if (found == words.end()) {
        throw OptionError(fmt::format("{} is not known; use {}", quote(text), alternatives(words)));
    }
    return {{static_cast<double>(found - words.begin())}, std::string(*found)};
}

}  // namespace

Value parse_value(const ValueType& type, const std::string& text) {
    if (type.kind == ValueType::Kind::numbers || type.kind == ValueType::Kind::whole) {
        return parse_numbers(type, text);
    }
    if (type.kind == ValueType::Kind::choice) {
        return parse_choice(type.words, text);
    }
    if (text.empty()) {
        throw OptionError(fmt::format("it is empty; give {}", type.form));
    }
    return {.text = text};
}

std::string form_of(const ValueType& type) {
    return type.kind == ValueType::Kind::choice ? fmt::format("{}", fmt::join(type.words, "|"))
                                                : std::string(type.form);
}

std::string label_of(const Option& option, Command command) {
    if (option.positional.has(command)) {
        return std::string(option.type.form);
    }
    return option.letter != 0 ? fmt::format("-{}", option.letter) : fmt::format("--{}", option.name);
}

}  // namespace splinecast
