#include "formats/svg/css_selector.hpp"

#include <algorithm>
#include <utility>

#include "core/words.hpp"
#include "formats/common/xml_document.hpp"

namespace splinecast {

std::vector<std::string_view> classes_of(pugi::xml_node element) {
    std::vector<std::string_view> classes = split(element.attribute("class").value(), ' ');
    std::erase(classes, "");
    return classes;
}

bool CssSelector::Condition::holds(pugi::xml_node element) const {
    if (mark == '#') {
        return word == element.attribute("id").value();
    }
    if (mark == '.') {
        return (' ' + std::string(element.attribute("class").value()) + ' ').find(' ' + word + ' ') !=
               std::string::npos;
    }
    if (mark == '[') {
        const pugi::xml_attribute attribute = element.attribute(word.c_str());
        return !attribute.empty() && value.value_or(attribute.value()) == attribute.value();
    }
    return word == "*" || word == local_name(element);
}

bool CssSelector::Step::holds(pugi::xml_node element) const {
    return std::ranges::all_of(conditions, [&](const Condition& condition) { return condition.holds(element); });
}

std::optional<CssSelector::Condition> CssSelector::take_condition(std::string_view& text) {
    Condition condition{text.find_first_of("#.[") == 0 ? text.front() : '\0'};
    text.remove_prefix(condition.mark == 0 ? 0 : 1);
    const std::string_view word = text.substr(0, text.find_first_of(condition.mark == '[' ? "]" : "#.[> \t\n"));
    text.remove_prefix(std::min(text.size(), word.size() + (condition.mark == '[' ? 1 : 0)));
    condition.word = trim(word.substr(0, word.find('=')));
    if (word.find('=') != std::string_view::npos) {
        condition.value = trim(word.substr(word.find('=') + 1));
        std::erase_if(*condition.value, [](char letter) { return letter == '"' || letter == '\''; });
    }
    const bool is_followed = !condition.word.empty() && condition.word.find_first_of(":+~|^$(") == std::string::npos;
    return is_followed ? std::optional(std::move(condition)) : std::nullopt;
}

std::optional<CssSelector> CssSelector::parse(std::string_view text) {
    CssSelector selector;
    for (text = trim(text); !text.empty(); text = trim(text)) {
        Step& step = selector.steps_.emplace_back(Step{.is_child = text.starts_with('>')});
        text = trim(text.substr(step.is_child ? 1 : 0));
        while (step.conditions.empty() || (!text.empty() && text.find_first_of("> \t\n") != 0)) {
            std::optional<Condition> condition = take_condition(text);
            if (!condition) {
                return std::nullopt;
            }
            step.conditions.push_back(std::move(*condition));
        }
    }
    return selector.steps_.empty() ? std::nullopt : std::optional(std::move(selector));
}

// Each step keeps every ancestor that it could stand for, nearest first, so nothing is tried twice.
bool CssSelector::matches(pugi::xml_node element) const {
    std::vector<pugi::xml_node> candidates{element};
    for (auto step = steps_.rbegin(); step != steps_.rend(); ++step) {
        std::erase_if(candidates,
                      [&](pugi::xml_node node) { return node.type() != pugi::node_element || !step->holds(node); });
        if (candidates.empty()) {
            return false;
        }
        std::ranges::transform(candidates, candidates.begin(), &pugi::xml_node::parent);
        if (!step->is_child && step + 1 != steps_.rend()) {
            for (candidates.resize(1); !candidates.back().empty();) {
                candidates.push_back(candidates.back().parent());
            }
        }
    }
    return true;
}

std::array<std::size_t, 3> CssSelector::specificity() const {
    std::array<std::size_t, 3> counts{};
    for (const Step& step : steps_) {
        for (const Condition& condition : step.conditions) {
            counts[0] += condition.mark == '#' ? 1U : 0U;
            counts[1] += condition.mark == '.' || condition.mark == '[' ? 1U : 0U;
            counts[2] += condition.mark == 0 && condition.word != "*" ? 1U : 0U;
        }
    }
    return counts;
}

std::string CssSelector::key() const {
    const std::vector<Condition>& conditions = steps_.back().conditions;
    for (const char mark : {'#', '.', '\0'}) {
        if (const auto found = std::ranges::find(conditions, mark, &Condition::mark);
            found != conditions.end() && found->word != "*") {
            return mark == 0 ? found->word : mark + found->word;
        }
    }
    return {};
}

}  // namespace splinecast
