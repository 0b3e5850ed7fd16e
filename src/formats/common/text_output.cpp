#include "formats/common/text_output.hpp"

#include <algorithm>
#include <array>
#include <charconv>

#include "formats/common/json_document.hpp"
#include "platform/encoding.hpp"

namespace splinecast {

void append_number(std::string& text, double value) {
    constexpr std::size_t longest_double = 24;
    std::array<char, longest_double> digits{};
    text.append(digits.data(), std::to_chars(digits.begin(), digits.end(), value + 0.0).ptr);
}

void append_numbers(std::string& text, std::initializer_list<double> values) {
    for (const double& value : values) {
        if (&value != values.begin()) {
            text += ',';
        }
        append_number(text, value);
    }
}

std::string json_quoted(const std::string& name) {
    return Json(as_utf8(name)).dump();
}

std::string csv_quoted(std::string_view name) {
    std::string field = name.find_first_of("=+-@\t\r") == 0 ? "\"'" : "\"";
    for (const char letter : as_utf8(std::string(name))) {
        field.append(letter == '"' ? 2 : 1, letter);
    }
    return field + '"';
}

std::string on_one_line(std::string name) {
    for (const std::string_view line_break : {"\u0085", "\u2028", "\u2029"}) {
        for (std::size_t at = name.find(line_break); at != std::string::npos; at = name.find(line_break, at)) {
            name.replace(at, line_break.size(), "_");
        }
    }
    std::ranges::replace_if(
        name, [](char letter) { return static_cast<unsigned char>(letter) < ' '; }, '_');
    if (name.ends_with('\\')) {
        name.back() = '_';
    }
    return name;
}

}  // namespace splinecast
