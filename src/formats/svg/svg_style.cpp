#include "formats/svg/svg_style.hpp"

#include "core/words.hpp"
#include "formats/common/xml_document.hpp"

namespace splinecast {
namespace {

/// A property's value in a list of CSS declarations, of which the last wins. `fallback` if there is none.
std::string_view declared(std::string_view declarations, std::string_view property, std::string_view fallback) {
    for (const std::string_view declaration : split(declarations, ';')) {
        if (const std::size_t colon = declaration.find(':');
            colon != std::string_view::npos && trim(declaration.substr(0, colon)) == property) {
            fallback = declaration.substr(colon + 1);
        }
    }
    return trim(fallback.substr(0, fallback.find('!')));
}

std::string without_comments(std::string_view css) {
    std::string text;
    for (std::size_t start = css.find("/*"); start != std::string_view::npos; start = css.find("/*")) {
        text += css.substr(0, start);
        const std::size_t end = css.find("*/", start + 2);
        css.remove_prefix(end == std::string_view::npos ? css.size() : end + 2);
    }
    return text.append(css);
}

}  // namespace

void SvgStyle::add_sheet(std::string_view css) {
    const std::string text = without_comments(css);
    for (const std::string_view rule : split(text, '}')) {
        const std::size_t brace = rule.find('{');
        if (brace == std::string_view::npos) {
            continue;
        }
        for (const char* property : {"display", "visibility", "transform", "transform-origin"}) {
            const std::string_view found = declared(rule.substr(brace + 1), property, "");
            for (const std::string_view selector :
                 found.empty() ? std::vector<std::string_view>() : split(rule.substr(0, brace), ',')) {
                rules_[std::string(trim(selector)) + " " + property] = found;
            }
        }
    }
}

std::string SvgStyle::value(pugi::xml_node element, const char* property) const {
    std::string_view found = element.attribute(property).value();
    const auto apply = [&](const char* mark, std::string_view name) {
        if (const auto rule = rules_.find(std::string(mark).append(name).append(" ").append(property));
            rule != rules_.end()) {
            found = rule->second;
        }
    };
    if (!rules_.empty()) {
        apply("", local_name(element));
        for (const std::string_view name : split(element.attribute("class").value(), ' ')) {
            apply(".", name);
        }
        apply("#", element.attribute("id").value());
    }
    return std::string(declared(element.attribute("style").value(), property, found));
}

}  // namespace splinecast
