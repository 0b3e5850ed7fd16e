// Just enough CSS to know what an SVG file hides and how it moves things.
#pragma once

#include <map>
#include <memory>
#include <string>

#include "formats/svg/css_selector.hpp"

namespace splinecast {

class SvgStyle {
public:
    /// Takes the rules of a `<style>` that hold on any screen.
    void add_sheet(pugi::xml_node style);

    /// The element's own value by the cascade of its `style`, the rules and its attributes. Empty if it has none.
    [[nodiscard]] std::string value(pugi::xml_node element, const char* property) const;

private:
    struct Rule {
        CssSelector selector;
        std::shared_ptr<const std::string> value;
        bool is_important = false;
        std::size_t order = 0;
        std::size_t selector_bytes = 0;
    };

    void add_rules(std::string_view css);
    void add_rule(std::string_view selectors, std::string_view declarations);

    std::multimap<std::pair<std::string, std::string>, Rule> rules_;  // By property, and the selector's key.
    mutable std::size_t work_ = 0;
};

}  // namespace splinecast
