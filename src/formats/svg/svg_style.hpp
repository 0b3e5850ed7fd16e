// Just enough CSS to know what an SVG file hides and how it moves things.
#pragma once

#include <map>
#include <string>

#include <pugixml.hpp>

namespace splinecast {

/// Of the rules in `<style>`, those whose selector is one class, id or element name are followed.
class SvgStyle {
public:
    void add_sheet(std::string_view css);

    /// The element's own value, from its `style`, a rule or an attribute, in that order. Empty if it has none.
    [[nodiscard]] std::string value(pugi::xml_node element, const char* property) const;

private:
    std::map<std::string, std::string> rules_;  // By selector and property, with a space between.
};

}  // namespace splinecast
