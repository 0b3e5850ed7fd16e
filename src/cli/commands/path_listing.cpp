#include "cli/commands/path_listing.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "formats/common/text_output.hpp"
#include "formats/properties/property_census.hpp"
#include "path/spline/shaping.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

constexpr std::size_t most_keys_shown = 30;

std::string brief(std::string_view text) {
    constexpr std::size_t most_bytes = 40;
    return on_one_line(as_utf8(std::string(shortened(text, most_bytes)))) + (text.size() > most_bytes ? "..." : "");
}

/// The commonest values, each with its count if that is over 1, as far as they fit on a line.
std::string value_summary(const std::vector<PropertyCensus::Tally>& values) {
    constexpr std::size_t line_bytes = 72;
    std::string text;
    std::size_t shown = 0;
    for (; shown < values.size() && text.size() < line_bytes; ++shown) {
        const auto& [value, paths] = values[shown];
        text +=
            fmt::format("{}{}{}", shown == 0 ? "" : ", ", brief(value), paths > 1 ? fmt::format(" ({})", paths) : "");
    }
    return shown < values.size() ? fmt::format("{} and {} more", text, values.size() - shown) : text;
}

/// Members are appended, since adding each by its key would search the others.
Json properties_json(const Properties& properties) {
    Json::object_t object;
    object.reserve(properties.size());
    for (const auto& [key, value] : properties) {
        object.emplace_back(as_utf8(key), as_utf8(value));
    }
    return object;
}

}  // namespace

PathListing::PathListing(const PathFile& file, const Selection& selection) : chosen_(selection.chosen) {
    entries_.reserve(file.paths.size());
    for (const ListedPath& listed : file.paths) {
        stop_if_cancelled();
        const PathDescription& path = listed.description;
        const double length = file.paths.size() == 1 ? 0 : plain_length(path, selection.options);
        entries_.push_back({as_utf8(path.name), length * selection.options.scale, path.properties});
    }
}

void PathListing::take_lengths(const std::vector<Path>& built) {
    for (std::size_t i = 0; built.size() == chosen_.size() && i < built.size(); ++i) {
        entries_[chosen_[i]].length = built[i].length();
    }
}

Json PathListing::json() const {
    Json listing = Json::array();
    for (const auto& [name, length, properties] : entries_) {
        listing.push_back({{"index", listing.size()},
                           {"name", name.empty() ? Json() : Json(name)},
                           {"length", length},
                           {"properties", properties_json(properties)}});
    }
    return listing;
}

std::string PathListing::text() const {
    return (entries_.size() > 1 ? path_lines() : "") + property_lines();
}

std::string PathListing::path_lines() const {
    std::string lines = fmt::format("{:<14}{}, with * beside what is selected\n", "paths", entries_.size());
    for (std::size_t i = 0; i < entries_.size(); ++i) {
        const Entry& entry = entries_[i];
        lines += fmt::format("{} {:>4} {:>14.3f} m{}\n", std::ranges::binary_search(chosen_, i) ? '*' : ' ', i,
                             entry.length, entry.name.empty() ? "" : "  " + on_one_line(entry.name));
    }
    return lines;
}

std::string PathListing::property_lines() const {
    PropertyCensus census;
    bool adds_to_list = false;
    for (const auto& [name, length, properties] : entries_) {
        census.add(properties);
        const bool has_only_name =
            properties.size() == 1 && *properties.begin() == Properties::value_type("name", name);
        adds_to_list = adds_to_list || (!properties.empty() && (!has_only_name || entries_.size() == 1));
    }
    if (!adds_to_list) {
        return "";
    }
    const std::vector<PropertyCensus::Tally> keys = census.keys();
    std::string lines =
        fmt::format("{:<14}{}, with how many paths have each, and its commonest values\n", "properties", keys.size());
    for (const auto& [key, paths] : std::span(keys).first(std::min(keys.size(), most_keys_shown))) {
        lines += fmt::format("  {:<18} {:>6}  {}\n", brief(key), paths, value_summary(census.values(key)));
    }
    if (keys.size() > most_keys_shown) {
        lines += fmt::format("  and {} more, which --json lists\n", keys.size() - most_keys_shown);
    }
    return lines;
}

}  // namespace splinecast
