#include "formats/properties/property_census.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/job.hpp"

namespace splinecast {
namespace {

std::vector<PropertyCensus::Tally> commonest_first(std::vector<PropertyCensus::Tally> tallies) {
    std::ranges::sort(tallies, [](const PropertyCensus::Tally& a, const PropertyCensus::Tally& b) {
        return a.paths != b.paths ? a.paths > b.paths : a.text < b.text;
    });
    return tallies;
}

std::string listed_tallies(const std::vector<PropertyCensus::Tally>& tallies) {
    constexpr std::size_t most_shown = 12;
    std::string text;
    for (std::size_t i = 0; i < std::min(tallies.size(), most_shown); ++i) {
        text += (i == 0 ? "" : ", ") + quote(tallies[i].text);
    }
    return tallies.size() > most_shown ? fmt::format("{} and {} more", text, tallies.size() - most_shown) : text;
}

}  // namespace

PropertyCensus::PropertyCensus(std::span<const ListedPath> paths) {
    for (const ListedPath& path : paths) {
        add(path.description.properties);
    }
}

void PropertyCensus::add(const Properties& properties) {
    stop_if_cancelled();
    for (const auto& [key, value] : properties) {
        ++counts_[key][value];
    }
}

std::vector<PropertyCensus::Tally> PropertyCensus::keys() const {
    std::vector<Tally> tallies;
    for (const auto& [key, counts] : counts_) {
        Tally& tally = tallies.emplace_back(Tally{key});
        for (const auto& [value, count] : counts) {
            tally.paths += count;
        }
    }
    return commonest_first(std::move(tallies));
}

std::vector<PropertyCensus::Tally> PropertyCensus::values(std::string_view key) const {
    std::vector<Tally> tallies;
    if (const auto found = counts_.find(key); found != counts_.end()) {
        for (const auto& [value, count] : found->second) {
            tallies.push_back({value, count});
        }
    }
    return commonest_first(std::move(tallies));
}

std::string PropertyCensus::advice_on_key(std::string_view key) const {
    const std::vector<Tally> known = keys();
    if (known.empty()) {
        return "there are no properties at all, so leave the option out";
    }
    std::vector<std::string> in_lower_case;
    std::ranges::transform(known, std::back_inserter(in_lower_case), lowercase, &Tally::text);
    const std::vector<std::string_view> words(in_lower_case.begin(), in_lower_case.end());
    if (const std::optional<std::string_view> near = nearest_word(key, words)) {
        const auto index = static_cast<std::size_t>(std::ranges::find(words, *near) - words.begin());
        return fmt::format("did you mean {}?", quote(known[index].text));
    }
    return "use one of " + listed_tallies(known);
}

std::string PropertyCensus::listed_values(std::string_view key) const {
    return listed_tallies(values(key));
}

}  // namespace splinecast
