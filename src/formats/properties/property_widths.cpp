#include "formats/properties/property_widths.hpp"

#include <array>

#include <fmt/core.h>

#include "core/job.hpp"
#include "formats/properties/property_census.hpp"
#include "formats/properties/written_amounts.hpp"
#include "path/curve/interval.hpp"
#include "path/spline/shaping.hpp"

namespace splinecast {
namespace {

constexpr std::string_view from_tags = "tags";
constexpr double lane_width = 3.25;

/// A value outside these is taken for a mistake, such as centimetres with no unit, or 9999 for "unknown".
constexpr Interval likely_widths{0.001, 1000};
constexpr Interval likely_highway_widths{0.1, 100};
constexpr Interval likely_lanes{0.5, 30};

struct HighwayWidth {
    std::string_view kind;
    double metres;
};

/// One carriageway each, since a divided road is two ways. docs/path-formats.md lists them for users.
constexpr auto highway_widths = std::to_array<HighwayWidth>({
    {"raceway", 12},        {"motorway", 11},     {"trunk", 9},          {"primary", 8},        {"secondary", 7},
    {"tertiary", 6.5},      {"residential", 6},   {"unclassified", 5.5}, {"road", 5.5},         {"motorway_link", 5},
    {"trunk_link", 5},      {"living_street", 5}, {"pedestrian", 5},     {"primary_link", 4.5}, {"secondary_link", 4.5},
    {"tertiary_link", 4.5}, {"service", 4},       {"busway", 4},         {"bus_guideway", 4},   {"escape", 4},
    {"track", 3},           {"cycleway", 2.5},    {"bridleway", 2.5},    {"footway", 2},        {"steps", 2},
    {"corridor", 2},        {"platform", 2},      {"path", 1.5},
});

/// The mean, if the tag lists several kinds. Nothing if the table has none of them.
std::optional<double> width_of_highway(std::string_view kinds) {
    double sum = 0;
    double count = 0;
    for (const std::string_view kind : split(kinds, ';')) {
        const auto* found = std::ranges::find(highway_widths, lowercase(trim(kind)), &HighwayWidth::kind);
        if (found != highway_widths.end()) {
            sum += found->metres;
            ++count;
        }
    }
    return count > 0 ? std::optional(sum / count) : std::nullopt;
}

/// Finds the widths of paths, and keeps count of the values that it passes over.
class WidthFinder {
public:
    explicit WidthFinder(std::string_view source) : source_(source) {}

    std::optional<double> width_of(const Properties& properties) {
        if (source_ != from_tags) {
            return amount(properties, source_, parse_written_length, likely_widths);
        }
        const auto highway = properties.find("highway");
        const bool is_highway = highway != properties.end();
        has_met_key = has_met_key || is_highway;
        if (const std::optional<double> width =
                amount(properties, "width", parse_written_length, is_highway ? likely_highway_widths : likely_widths)) {
            return width;
        }
        if (const std::optional<double> lanes = amount(properties, "lanes", parse_written_count, likely_lanes)) {
            return *lanes * lane_width;
        }
        return is_highway ? width_of_highway(highway->second) : std::nullopt;
    }

    bool has_met_key = false;
    std::size_t unusable = 0;
    std::string first_unusable;  // As KEY=VALUE.

private:
    std::optional<double> amount(const Properties& properties, std::string_view key,
                                 std::optional<double> (*parse)(std::string_view), const Interval& likely) {
        const auto found = properties.find(key);
        if (found == properties.end()) {
            return std::nullopt;
        }
        has_met_key = true;
        if (const std::optional<double> value = parse(found->second);
            value && *value >= likely.from && *value <= likely.to) {
            return value;
        }
        if (!trim(found->second).empty() && ++unusable == 1) {
            first_unusable = fmt::format("{}={}", key, found->second);
        }
        return std::nullopt;
    }

    std::string_view source_;
};

void set_total_width(PathDescription& path, double width) {
    if (path.points.empty() && !path.pieces.empty()) {
        path.points.emplace_back();  // Track pieces start here anyway, and only a point can hold a width.
    }
    for (PathPoint& point : path.points) {
        point.width = Vec2(width / 2);
    }
}

std::string why_no_widths(std::span<const ListedPath> paths, const std::vector<std::size_t>& chosen,
                          const std::string& source) {
    PropertyCensus census;
    for (const std::size_t index : chosen) {
        census.add(paths[index].description.properties);
    }
    if (source == from_tags) {
        return "--width-from has no effect, since no selected path has a 'width', 'lanes' or 'highway' property";
    }
    return fmt::format("--width-from has no effect, since no selected path has the property {}; {}", quote(source),
                       lowercase(source) == "tag" ? "did you mean 'tags'?" : census.advice_on_key(source));
}

}  // namespace

void set_widths_from_properties(std::span<ListedPath> paths, const std::vector<std::size_t>& chosen,
                                const ReadPathOptions& options, const std::string& file, Diagnostics& diagnostics) {
    const auto note = [&](const std::string& text) { diagnostics.guesses.push_back(file + ": " + text); };
    WidthFinder finder(options.width_from);
    std::vector<std::size_t> bare;
    for (const std::size_t index : chosen) {
        stop_if_cancelled();
        ListedPath& path = paths[index];
        if (const std::optional<double> width = finder.width_of(path.description.properties)) {
            set_total_width(path.description, *width);
        } else if (!has_width(path.description) && !options.path.width) {
            bare.push_back(index);
        }
    }
    if (!finder.has_met_key) {
        note(why_no_widths(paths, chosen, options.width_from));
        return;
    }
    if (finder.unusable > 0) {
        note(fmt::format("--width-from passes over {} that cannot be read or cannot be right, such as {}",
                         counted(finder.unusable, "value"), quote(finder.first_unusable)));
    }
    if (!bare.empty()) {
        const std::string& name = paths[bare.front()].description.name;
        note(
            fmt::format("--width-from leaves {} with no width, such as number {}{}; give --width for the rest, or "
                        "leave them out with --filter",
                        counted(bare.size(), "path"), bare.front(), name.empty() ? "" : " (" + quote(name) + ")"));
    }
}

}  // namespace splinecast
