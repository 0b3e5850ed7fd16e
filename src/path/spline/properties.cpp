#include "path/spline/properties.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/option_error.hpp"
#include "core/words.hpp"

namespace splinecast {

PropertyFilter::PropertyFilter(std::string_view text) {
    const std::size_t sign = text.find('=');
    const std::string_view key = trim(text.substr(0, sign));
    excludes_ = sign != std::string_view::npos && key.ends_with('!');
    key_ = trim(key.substr(0, key.size() - (excludes_ ? 1 : 0)));
    if (sign != std::string_view::npos) {
        const std::string_view list = trim(text.substr(sign + 1));
        values_.emplace(list);  // A name may itself hold a comma.
        for (const std::string_view value : split(list, ',')) {
            values_.emplace(trim(value));
        }
    }
    if (key_.empty() || values_.contains("") || (!values_.empty() && text.substr(sign).starts_with("=="))) {
        throw OptionError(
            fmt::format("{} is not a filter; write KEY, KEY=VALUE,VALUE or KEY!=VALUE,VALUE", quote(text)));
    }
}

bool PropertyFilter::passes(const Properties& properties) const {
    const auto found = properties.find(key_);
    return (found != properties.end() && (values_.empty() || values_.contains(found->second))) != excludes_;
}

bool passes_all(const std::vector<PropertyFilter>& filters, const Properties& properties) {
    return std::ranges::all_of(filters, [&](const PropertyFilter& filter) { return filter.passes(properties); });
}

// A passage through a building is tagged as a tunnel, but lies at the level of the street.
MapLevel MapLevel::of(const PathDescription& description) {
    constexpr auto denials = std::to_array<std::string_view>({"", "no", "false", "f", "0", "building_passage"});
    const auto is_set = [&](std::string_view key) {
        const auto found = description.properties.find(key);
        return found != description.properties.end() && std::ranges::count(denials, lowercase(found->second)) == 0;
    };
    return {description.layer, (is_set("bridge") ? 1 : 0) - (is_set("tunnel") ? 1 : 0)};
}

}  // namespace splinecast
