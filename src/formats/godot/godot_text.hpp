// The text format of Godot's scenes and resources, versions 3 and 4: sections in brackets, each with properties.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

/// A value as it is written. The file's text and name must outlive it.
struct GodotValue {
    std::string_view text;
    std::string_view whole;  // The whole file's text, from which errors get their line number.
    const std::string* file = nullptr;

    /// The text within the value's brackets and quotes: `1` for both `SubResource( 1 )` and `SubResource("1")`.
    [[nodiscard]] std::string inner() const;

    /// The numbers in the value's brackets. Throws unless their count is a multiple of `group`.
    [[nodiscard]] std::vector<double> numbers(std::size_t group) const;

    /// An entry of a dictionary. Its text is empty if there is none.
    [[nodiscard]] GodotValue entry(std::string_view key) const;

    [[noreturn]] void fail(const std::string& problem) const;
};

struct GodotSection {
    GodotValue tag;
    std::map<std::string_view, GodotValue> attributes;
    std::map<std::string_view, GodotValue> properties;

    /// The `inner` text of the attribute with this key. Empty if there is none.
    [[nodiscard]] std::string attribute(std::string_view key) const;
    [[nodiscard]] const GodotValue* property(std::string_view key) const;
};

[[nodiscard]] std::vector<GodotSection> parse_godot_text(std::string_view text, const std::string& file);

}  // namespace splinecast
