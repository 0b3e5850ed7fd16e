// The CSS selectors that editors write: names, classes, ids and attributes, of an element and of its ancestors.
#pragma once

#include <array>
#include <optional>
#include <string>
#include <vector>

#include <pugixml.hpp>

namespace splinecast {

/// The words of a `class` attribute.
[[nodiscard]] std::vector<std::string_view> classes_of(pugi::xml_node element);

class CssSelector {
public:
    /// Nothing if it has a pseudo-class, a sibling or anything else that is not followed.
    [[nodiscard]] static std::optional<CssSelector> parse(std::string_view text);

    [[nodiscard]] bool matches(pugi::xml_node element) const;

    /// How many ids it has, how many classes and attributes, and how many names.
    [[nodiscard]] std::array<std::size_t, 3> specificity() const;

    /// Something that any element that it matches has: "#id", ".class" or a name. Empty if there is nothing.
    [[nodiscard]] std::string key() const;

private:
    /// `mark` is '#' for an id, '.' for a class, '[' for an attribute, or 0 for the element's name.
    struct Condition {
        char mark = 0;
        std::string word;
        std::optional<std::string> value;  // What an attribute must be.

        [[nodiscard]] bool holds(pugi::xml_node element) const;
    };

    /// What one element must be. With `is_child`, the step before must be its parent, and not just an ancestor.
    struct Step {
        std::vector<Condition> conditions;
        bool is_child = false;

        [[nodiscard]] bool holds(pugi::xml_node element) const;
    };

    static std::optional<Condition> take_condition(std::string_view& text);

    std::vector<Step> steps_;
};

}  // namespace splinecast
