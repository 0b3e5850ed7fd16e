#include "formats/properties/filtering.hpp"

#include <numeric>

#include <fmt/core.h>

#include "formats/properties/property_census.hpp"
#include "path/spline/properties.hpp"

namespace splinecast {
namespace {

std::string no_path_has(const std::string& key, std::span<const ListedPath> paths) {
    return fmt::format("no path has the property {}; {}", quote(key), PropertyCensus(paths).advice_on_key(key));
}

/// Why a filter passes none of the paths that the filters before it have `left`.
std::string why_none_passes(const std::string& key, std::span<const ListedPath> paths,
                            const std::vector<std::size_t>& left) {
    PropertyCensus census;
    for (const std::size_t index : left) {
        census.add(paths[index].description.properties);
    }
    if (left.size() == paths.size()) {
        return fmt::format("its values of {} are {}", quote(key), census.listed_values(key));
    }
    const std::string earlier = fmt::format("in the {} left by the filters before it", counted(left.size(), "path"));
    return census.has(key) ? fmt::format("{}, the values of {} are {}", earlier, quote(key), census.listed_values(key))
                           : fmt::format("there is no {} {}, so leave one out", quote(key), earlier);
}

}  // namespace

std::vector<std::size_t> paths_passing(std::span<const ListedPath> paths, const std::vector<std::string>& filters,
                                       const std::string& file, Diagnostics& diagnostics) {
    std::vector<std::size_t> left(paths.size());
    std::iota(left.begin(), left.end(), 0);
    for (const std::string& text : filters) {
        const PropertyFilter filter(text);
        const bool is_known = std::ranges::any_of(
            paths, [&](const ListedPath& path) { return path.description.properties.contains(filter.key()); });
        const auto fails = [&](std::size_t index) { return !filter.passes(paths[index].description.properties); };
        if (std::ranges::all_of(left, fails)) {
            throw Error({file}, is_known ? fmt::format("no path passes --filter {}; {}", quote(text),
                                                       why_none_passes(filter.key(), paths, left))
                                         : fmt::format("--filter {} selects nothing, since {}", quote(text),
                                                       no_path_has(filter.key(), paths)));
        }
        if (!is_known) {
            diagnostics.guesses.push_back(fmt::format("{}: --filter {} leaves nothing out, since {}", file, quote(text),
                                                      no_path_has(filter.key(), paths)));
        }
        std::erase_if(left, fails);
    }
    return left;
}

}  // namespace splinecast
