#include "formats/godot/godot_text.hpp"

#include <cmath>

#include <fmt/core.h>

#include "core/words.hpp"
#include "platform/encoding.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// Takes text from the front of `rest`, up to one of `stops` that is outside every bracket and string.
GodotValue take_until(GodotValue& rest, std::string_view stops) {
    const std::string_view text = rest.text;
    std::size_t depth = 0;
    bool quoted = false;
    std::size_t end = 0;
    for (; end < text.size() && (quoted || depth > 0 || stops.find(text[end]) == std::string_view::npos); ++end) {
        const char letter = text[end];
        if (quoted && letter == '\\') {
            ++end;
        } else if (letter == '"') {
            quoted = !quoted;
        } else if (!quoted && (letter == '(' || letter == '[' || letter == '{')) {
            ++depth;
        } else if (!quoted && depth > 0 && (letter == ')' || letter == ']' || letter == '}')) {
            --depth;
        }
    }
    if (quoted || depth > 0) {
        rest.fail("a bracket or a quote is never closed; the file may be cut short, so save it again");
    }
    rest.text.remove_prefix(end);
    return {text.substr(0, end), rest.whole, rest.file};
}

void skip(GodotValue& rest, std::string_view letters) {
    rest.text.remove_prefix(std::min(rest.text.size(), rest.text.find_first_not_of(letters)));
}

/// Takes `key = value` from the front of `rest`, up to one of `stops`.
std::pair<std::string_view, GodotValue> take_pair(GodotValue& rest, std::string_view stops) {
    const GodotValue key = take_until(rest, "=\n");
    if (!rest.text.starts_with('=')) {
        key.fail(fmt::format("expected key = value, but found {}; save it from Godot as a text scene or resource",
                             quote(key.text)));
    }
    skip(rest, "= \t");
    GodotValue value = take_until(rest, stops);
    value.text = value.text.substr(0, value.text.find_last_not_of(" \t") + 1);
    return {trim(key.text), value};
}

GodotSection read_heading(GodotValue line) {
    line.text = line.text.substr(1, line.text.rfind(']') - 1);
    GodotSection section{take_until(line, " ")};
    for (skip(line, " \n"); !line.text.empty(); skip(line, " \n")) {
        section.attributes.insert(take_pair(line, " "));
    }
    return section;
}

}  // namespace

std::string GodotValue::inner() const {
    std::string_view rest = trim(text);
    if (!rest.starts_with('"') && rest.ends_with(')')) {
        rest.remove_suffix(1);
        rest = trim(rest.substr(rest.find('(') + 1));
    }
    return std::string(rest.size() > 1 && rest.starts_with('"') ? rest.substr(1, rest.size() - 2) : rest);
}

std::vector<double> GodotValue::numbers(std::size_t group) const {
    const std::string list = inner();
    std::vector<double> values;
    for (const std::string_view word : list.empty() ? std::vector<std::string_view>() : split(list, ',')) {
        values.push_back(parse_number(trim(word)).value_or(NAN));
        if (!std::isfinite(values.back())) {
            fail(fmt::format("{} is not a finite number; correct it", quote(trim(word))));
        }
    }
    if (values.size() % group != 0) {
        fail(fmt::format("there are {} numbers, where they belong in groups of {}; save the file again", values.size(),
                         group));
    }
    return values;
}

GodotValue GodotValue::entry(std::string_view key) const {
    GodotValue rest{text.substr(std::min(text.size(), text.find(fmt::format("\"{}\"", key)))), whole, file};
    take_until(rest, ":");
    skip(rest, ": \t\n");
    return take_until(rest, ",}\n");
}

void GodotValue::fail(const std::string& problem) const {
    throw Error({*file, line_at(whole, static_cast<std::size_t>(text.data() - whole.data()))}, problem);
}

std::string GodotSection::attribute(std::string_view key) const {
    const auto found = attributes.find(key);
    return found == attributes.end() ? "" : found->second.inner();
}

const GodotValue* GodotSection::property(std::string_view key) const {
    const auto found = properties.find(key);
    return found == properties.end() ? nullptr : &found->second;
}

std::vector<GodotSection> parse_godot_text(std::string_view text, const std::string& file) {
    std::vector<GodotSection> sections;
    GodotValue rest{text, text, &file};
    for (skip(rest, " \t\n"); !rest.text.empty(); skip(rest, " \t\n")) {
        if (rest.text.starts_with(';')) {
            rest.text.remove_prefix(std::min(rest.text.size(), rest.text.find('\n')));
        } else if (rest.text.starts_with('[')) {
            sections.push_back(read_heading(take_until(rest, "\n")));
        } else if (sections.empty()) {
            rest.fail("expected [gd_scene] or [gd_resource]; save it from Godot as a text scene or resource");
        } else {
            sections.back().properties.insert(take_pair(rest, "\n"));
        }
    }
    return sections;
}

}  // namespace splinecast
