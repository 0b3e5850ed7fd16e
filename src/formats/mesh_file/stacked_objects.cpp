#include "formats/mesh_file/stacked_objects.hpp"

#include <algorithm>
#include <array>
#include <map>

#include <fmt/core.h>

#include "core/words.hpp"

namespace splinecast {
namespace {

struct DetailLevel {
    std::string stem;  // The name before "LOD".
    double number = 0;
};

/// Reads a name such as `wall_LOD1`, `wall.lod_1` or `LOD1_wall`.
std::optional<DetailLevel> detail_level_of(const std::string& name) {
    constexpr std::string_view mark = "lod";
    const std::string lower = lowercase(name);
    const std::size_t start = lower.rfind(mark);
    if (start == std::string::npos) {
        return std::nullopt;
    }
    std::string_view rest = std::string_view(lower).substr(start + mark.size());
    rest.remove_prefix(rest.find_first_of("_-. ") == 0 ? 1 : 0);
    const std::optional<double> number = parse_number(rest.substr(0, rest.find_first_not_of("0123456789")));
    const bool ends_a_word = name[start] == 'l' && start > 0 && lower[start - 1] >= 'a' && lower[start - 1] <= 'z';
    return number && !ends_a_word ? std::optional(DetailLevel{lower.substr(0, start), *number}) : std::nullopt;
}

/// Whether the name marks a collision shape, for Unreal or for Godot.
bool names_a_collider(const std::string& name) {
    return std::ranges::any_of(std::array{"UCX_", "UBX_", "USP_", "UCP_"},
                               [&](const char* prefix) { return name.starts_with(prefix); }) ||
           name.ends_with("-colonly") || name.ends_with("-convcolonly");
}

/// The names of the first thing that has several levels, from the most detailed. Empty if none has.
std::vector<std::string> stacked_levels(const std::vector<std::string>& names) {
    std::map<std::string, std::map<double, std::string>> things;
    for (const std::string& name : names) {
        if (const std::optional<DetailLevel> level = detail_level_of(name); level && !names_a_collider(name)) {
            things[level->stem].try_emplace(level->number, name);
        }
    }
    std::vector<std::string> found;
    const auto stacked = std::ranges::find_if(things, [](const auto& thing) { return thing.second.size() > 1; });
    if (stacked != things.end()) {
        std::ranges::transform(stacked->second, std::back_inserter(found),
                               [](const auto& level) { return level.second; });
    }
    return found;
}

}  // namespace

void warn_of_stacked_objects(const ObjectTree& objects, const std::string& file, Diagnostics& diagnostics) {
    const auto warn = [&](const std::vector<std::string>& stacked, const char* kind, const std::string& wanted) {
        diagnostics.warnings.push_back(
            {WarningKind::doubt,
             fmt::format("{}: it holds {} ({}), and all are used; choose what to keep, as with --object {}", file, kind,
                         listed_names(stacked), quote(wanted))});
    };
    std::vector<std::string> colliders;
    std::vector<std::string> others;
    std::ranges::partition_copy(objects.shape_names(), std::back_inserter(colliders), std::back_inserter(others),
                                names_a_collider);
    if (const std::vector<std::string> levels = stacked_levels(objects.drawn_names()); !levels.empty()) {
        warn(levels, "several levels of detail", levels.front());
    } else if (!colliders.empty() && !others.empty()) {
        warn(colliders, "collision shapes beside what is seen", others.front());
    }
}

}  // namespace splinecast
