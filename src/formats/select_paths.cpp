// Chooses among a file's paths by `--select`, and builds the chosen ones.
#include <map>
#include <numeric>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/path_doubts.hpp"
#include "formats/path_file.hpp"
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

}  // namespace

Selection select_paths(const PathFile& file, const ReadPathOptions& options, Diagnostics& diagnostics) {
    Selection selection{.chosen = candidates(file, options.select), .options = options.path, .snap = options.join ? std::optional(options.snap) : std::nullopt};
    if (file.paths.size() == 1) {
        return selection;
    }
    for (const ListedPath& path : file.paths) {
        selection.lengths.push_back(plain_length(path.description, options.path));
    }
    const std::size_t longest =
        *std::ranges::max_element(selection.chosen, {}, [&](std::size_t path) { return selection.lengths[path]; });
    if (selection.chosen.size() > 1 && options.select != "all") {
        const std::string& name = file.paths[longest].description.name;
        diagnostics.warnings.push_back(
            {WarningKind::select,
             fmt::format(
                 "{}: of its {} paths{}, the longest is used, number {}{}; choose with --select NAME, INDEX or all",
                 file.name, selection.chosen.size(), options.select.empty() ? "" : " called " + quote(options.select),
                 longest, name.empty() ? "" : " (" + quote(name) + ")")});
        selection.chosen = {longest};
    }
    if (options.path.length > 0) {
        selection.options.scale = options.path.length / selection.lengths[longest];
        selection.options.length = 0;
    }
    for (double& length : selection.lengths) {
        length *= selection.options.scale;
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
