// Chooses among a file's paths by `--select` and `--filter`, and builds the chosen ones.
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/words.hpp"
#include "formats/path_doubts.hpp"
#include "formats/path_file.hpp"
#include "formats/properties/filtering.hpp"
#include "formats/properties/property_widths.hpp"
#include "network/plan/joining.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/shaping.hpp"

namespace splinecast {
namespace {

std::vector<std::string_view> names_of(const ListedPath& path) {
    std::vector<std::string_view> names(path.aliases.begin(), path.aliases.end());
    if (!path.description.name.empty()) {
        names.emplace_back(path.description.name);
    }
    return names;
}

/// The indices of the paths that best match a name. A path's own name comes before its aliases, and either before a
/// match in another letter case.
std::vector<std::size_t> paths_named(const PathFile& file, const std::string& wanted) {
    const auto rank = [&](const ListedPath& path) {
        const std::vector<std::string_view> names = names_of(path);
        const bool in_any_case =
            std::ranges::any_of(names, [&](std::string_view name) { return lowercase(name) == lowercase(wanted); });
        return std::tuple(path.description.name == wanted, std::ranges::count(names, wanted) > 0, in_any_case);
    };
    const auto best = rank(*std::ranges::max_element(file.paths, {}, rank));
    std::vector<std::size_t> found;
    for (std::size_t i = 0; i < file.paths.size() && std::get<2>(best); ++i) {
        if (rank(file.paths[i]) == best) {
            found.push_back(i);
        }
    }
    return found;
}

[[noreturn]] void refuse(const PathFile& file, const std::string& wanted) {
    std::vector<std::string_view> names;
    for (const ListedPath& path : file.paths) {
        std::ranges::copy(names_of(path), std::back_inserter(names));
    }
    const std::optional<std::string_view> near = parse_number(wanted) ? std::nullopt : nearest_word(wanted, names);
    throw Error({file.name},
                fmt::format("there is no path {}; {}", quote(wanted),
                            near ? fmt::format("did you mean {}?", quote(*near))
                                 : fmt::format("give an index from 0 to {}, or a name that splinecast info lists",
                                               file.paths.size() - 1)));
}

std::vector<std::size_t> candidates(const PathFile& file, const std::string& wanted) {
    std::vector<std::size_t> found(file.paths.size());
    std::iota(found.begin(), found.end(), 0);
    if (wanted.empty() || wanted == "all") {
        return found;
    }
    const double index = wanted.find_first_not_of("0123456789") == std::string::npos
                             ? parse_number(wanted).value_or(infinity)
                             : infinity;
    found = index < static_cast<double>(found.size()) ? std::vector{static_cast<std::size_t>(index)}
                                                      : paths_named(file, wanted);
    if (found.empty()) {
        refuse(file, wanted);
    }
    return found;
}

/// An id that only stands in for a name is left out, so that `--filter name` finds the paths that have a real one.
void add_name_property(PathDescription& path) {
    const auto id = path.properties.find("id");
    if (!path.name.empty() && (id == path.properties.end() || id->second != path.name)) {
        path.properties.try_emplace("name", path.name);
    }
}

/// The paths that `--select` names and that pass the filters.
std::vector<std::size_t> filtered_candidates(const PathFile& file, const ReadPathOptions& options,
                                             Diagnostics& diagnostics) {
    const std::vector<std::size_t> passing = paths_passing(file.paths, options.filters, file.name, diagnostics);
    std::vector<std::size_t> both;
    std::ranges::set_intersection(candidates(file, options.select), passing, std::back_inserter(both));
    if (both.empty()) {
        throw Error({file.name}, fmt::format("--select {} names none of the {} that --filter leaves; leave one of the "
                                             "two out, and note that an index counts all the file's paths",
                                             quote(options.select), counted(passing.size(), "path")));
    }
    return both;
}

struct LongestPath {
    std::size_t index = 0;
    double length = -infinity;
};

LongestPath longest_of(const PathFile& file, const Selection& selection) {
    LongestPath longest;
    for (const std::size_t index : selection.chosen) {
        stop_if_cancelled();
        if (const double length = plain_length(file.paths[index].description, selection.options);
            length > longest.length) {
            longest = {index, length};
        }
    }
    return longest;
}

Warning longest_is_used(const PathFile& file, const std::string& wanted, std::size_t count, std::size_t longest) {
    const std::string& name = file.paths[longest].description.name;
    return {
        WarningKind::select,
        fmt::format("{}: of its {} paths{}, the longest is used, number {}{}; choose with --select NAME, INDEX or all",
                    file.name, count, wanted.empty() ? "" : " called " + quote(wanted), longest,
                    name.empty() ? "" : " (" + quote(name) + ")")};
}

}  // namespace

Selection select_paths(PathFile& file, const ReadPathOptions& options, Diagnostics& diagnostics) {
    for (ListedPath& path : file.paths) {
        add_name_property(path.description);
    }
    Selection selection{.chosen = filtered_candidates(file, options, diagnostics),
                        .options = options.path,
                        .snap = options.join ? std::optional(options.snap) : std::nullopt};
    const bool takes_all = options.select == "all" || !options.filters.empty() || options.join;
    if (selection.chosen.size() > 1 && !takes_all) {
        const std::size_t longest = longest_of(file, selection).index;
        diagnostics.warnings.push_back(longest_is_used(file, options.select, selection.chosen.size(), longest));
        selection.chosen = {longest};
    }
    if (options.path.length > 0 && file.paths.size() > 1) {
        selection.options.scale = options.path.length / longest_of(file, selection).length;
        selection.options.length = 0;
    }
    if (!options.width_from.empty()) {
        set_widths_from_properties(file.paths, selection.chosen, options, file.name, diagnostics);
    }
    return selection;
}

PathDescription description_to_edit(ListedPath listed, const std::string& file, Diagnostics& diagnostics) {
    const PathDescription& shape = listed.description;
    if (listed.keys && !shape.points.empty() && !shape.closed && !ends_on_its_start(shape) &&
        knot_numbers(shape).back() + 1 == listed.keys->points.size()) {
        return std::move(*listed.keys);
    }
    if (listed.keys) {
        diagnostics.guesses.push_back(file + ": its times are left out, since the path is closed or repeats a point");
    }
    return std::move(listed.description);
}

std::vector<Path> build_paths(PathFile file, const Selection& selection, Diagnostics& diagnostics) {
    std::map<std::string, std::size_t> uses;
    for (const ListedPath& path : file.paths) {
        ++uses[path.description.name];
    }
    if (selection.options.width && std::ranges::all_of(selection.chosen, [&](std::size_t index) {
            return has_width(file.paths[index].description);
        })) {
        diagnostics.guesses.push_back(file.name + ": --width has no effect, since the path has widths of its own");
    }
    std::vector<PathDescription> descriptions;
    for (const std::size_t index : selection.chosen) {
        std::string& name = file.paths[index].description.name;
        name = name.empty() || uses[name] > 1 || parse_number(name) ? std::to_string(index) : name;
        descriptions.push_back(std::move(file.paths[index].description));
    }
    std::vector<Path> paths;
    if (selection.snap) {
        paths = joined_paths(std::move(descriptions), selection.options, *selection.snap);
    } else {
        for (PathDescription& description : descriptions) {
            paths.emplace_back(std::move(description), selection.options);
        }
    }
    for (const Path& path : paths) {
        note_double_bank(path, file.name, diagnostics);
        if (file.may_be_inverted) {
            warn_if_inverted(path, file.name, diagnostics);
        }
    }
    return paths;
}

}  // namespace splinecast
