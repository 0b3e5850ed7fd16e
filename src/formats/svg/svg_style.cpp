#include "formats/svg/svg_style.hpp"

#include <algorithm>

#include "core/words.hpp"
#include "formats/common/xml_document.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// The properties that decide whether and where a shape is drawn.
constexpr std::array placing_properties{"display",          "visibility",    "transform",
                                        "transform-origin", "transform-box", "font-size"};

/// A rule may be tried on many elements, so the work could grow as the square of the file's size. It is counted in
/// bytes that are compared, with some for each trial.
constexpr std::size_t most_style_work = 2'000'000'000;
constexpr std::size_t work_per_trial = 100;

struct Declared {
    std::string_view value;  // Empty if the property is not declared.
    bool is_important = false;
};

/// A property in a list of CSS declarations, of which the last wins unless an earlier one is important.
Declared declared(std::string_view declarations, std::string_view property) {
    Declared found;
    for (const std::string_view declaration : split(declarations, ';')) {
        const std::size_t colon = declaration.find(':');
        const std::size_t bang = declaration.find('!', colon);
        if (colon != std::string_view::npos && lowercase(trim(declaration.substr(0, colon))) == property &&
            (!found.is_important || bang != std::string_view::npos)) {
            found = {trim(declaration.substr(colon + 1, bang - colon - 1)), bang != std::string_view::npos};
        }
    }
    return found;
}

/// A query on the size or the colours of the screen does not hold on every one.
bool holds_on_any_screen(std::string_view queries) {
    const std::string lower = lowercase(queries);
    return std::ranges::any_of(split(lower, ','), [](std::string_view query) {
        return std::ranges::count(std::to_array<std::string_view>({"", "all", "screen", "only screen", "not print"}),
                                  trim(query)) > 0;
    });
}

/// Where the block that opens at `brace` closes, or else the end of the text.
std::size_t end_of_block(std::string_view css, std::size_t brace) {
    std::size_t depth = 0;
    for (; (brace = css.find_first_of("{}", brace)) != std::string_view::npos; ++brace) {
        if (depth = css[brace] == '{' ? depth + 1 : depth - 1; depth == 0) {
            return brace;
        }
    }
    return css.size();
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

void SvgStyle::add_sheet(pugi::xml_node style) {
    if (holds_on_any_screen(style.attribute("media").value())) {
        add_rules(without_comments(whole_text(style)));
    }
}

// The rules within an at-rule that holds are taken as if it were not there, and any other is passed over whole.
void SvgStyle::add_rules(std::string_view css) {
    for (std::size_t brace = css.find('{'); brace != std::string_view::npos; brace = css.find('{')) {
        const std::string_view before = css.substr(0, brace);
        const std::string_view head = trim(before.substr(before.find_last_of(";}") + 1));
        const std::string lower = lowercase(head);
        constexpr std::string_view media = "@media";
        if ((lower.starts_with(media) && holds_on_any_screen(lower.substr(media.size()))) ||
            lower.starts_with("@layer")) {
            css.remove_prefix(brace + 1);
            continue;
        }
        const std::size_t end = end_of_block(css, brace);
        if (!head.starts_with('@')) {
            add_rule(head, css.substr(brace + 1, end - brace - 1));
        }
        css.remove_prefix(std::min(css.size(), end + 1));
    }
}

void SvgStyle::add_rule(std::string_view selectors, std::string_view declarations) {
    for (const char* property : placing_properties) {
        const auto [value, is_important] = declared(declarations, property);
        const auto shared_value = std::make_shared<const std::string>(value);
        for (const std::string_view text : value.empty() ? std::vector<std::string_view>() : split(selectors, ',')) {
            if (std::optional<CssSelector> selector = CssSelector::parse(text)) {
                const std::pair<std::string, std::string> key(property, selector->key());
                rules_.emplace(key, Rule{std::move(*selector), shared_value, is_important, rules_.size(), text.size()});
            }
        }
    }
}

std::string SvgStyle::value(pugi::xml_node element, const char* property) const {
    const Rule* best = nullptr;
    const std::size_t class_bytes = std::string_view(element.attribute("class").value()).size();
    const auto rank = [](const Rule& rule) {
        return std::tuple(rule.is_important, rule.selector.specificity(), rule.order);
    };
    const auto try_rules = [&](const char* mark, std::string_view word) {
        for (auto [entry, end] = rules_.equal_range({property, std::string(mark).append(word)}); entry != end;
             ++entry) {
            const Rule& rule = entry->second;
            if (work_ += work_per_trial + rule.value->size() + rule.selector_bytes * (1 + class_bytes / work_per_trial);
                work_ > most_style_work) {
                throw Error(
                    "its style rules are past the limit on the work of matching them; export the drawing with inline "
                    "styles");
            }
            best = (best == nullptr || rank(rule) > rank(*best)) && rule.selector.matches(element) ? &rule : best;
        }
    };
    if (!rules_.empty()) {
        try_rules("", "");
        try_rules("", local_name(element));
        try_rules("#", element.attribute("id").value());
        std::ranges::for_each(classes_of(element), [&](std::string_view name) { try_rules(".", name); });
    }
    const std::string style = without_comments(element.attribute("style").value());
    if (const Declared own = declared(style, property);
        !own.value.empty() && (own.is_important || best == nullptr || !best->is_important)) {
        return std::string(own.value);
    }
    return best != nullptr ? *best->value : std::string(trim(element.attribute(property).value()));
}

}  // namespace splinecast
