#include "scene/drawn_profile.hpp"

#include <numeric>

#include <fmt/core.h>

#include "generate/prism.hpp"
#include "path/spline.hpp"

namespace splinecast {
namespace {

bool is_within(const Box& inner, const Box& outer) {
    return inner.min.x > outer.min.x && inner.min.z > outer.min.z && inner.max.x < outer.max.x &&
           inner.max.z < outer.max.z;
}

}  // namespace

Profile drawn_profile(PathFile file, const CutOptions& options, Diagnostics& diagnostics) {
    const std::string name = file.name;
    Selection all{std::vector<std::size_t>(file.paths.size())};
    std::iota(all.chosen.begin(), all.chosen.end(), 0);
    file.may_be_inverted = false;
    const std::vector<Path> paths = build_paths(std::move(file), all, diagnostics);
    std::vector<Box> bounds(paths.size());
    std::ranges::transform(paths, bounds.begin(), [](const Path& path) { return path.spline().curve().bounds(); });
    const auto holds = [&](std::size_t outer, std::size_t inner) {
        return paths[outer].closed() && paths[inner].closed() && is_within(bounds[inner], bounds[outer]) &&
               lies_inside(profile_of(paths[inner], options, name).points,
                           profile_of(paths[outer], options, name).points);
    };
    std::size_t outline = *std::ranges::max_element(all.chosen, {}, [&](std::size_t i) { return paths[i].length(); });
    for (std::size_t i = 0; i < paths.size(); ++i) {
        outline = holds(i, outline) ? i : outline;  // A ragged hole may be longer than what it is in.
    }
    Profile profile = profile_of(paths[outline], options, name);
    std::size_t points = profile.points.size();
    for (std::size_t i = 0; i < paths.size(); ++i) {
        if (holds(outline, i)) {
            check_profile_size(points += profile.holes.emplace_back(profile_of(paths[i], options, name).points).size(),
                               name);
        }
    }
    if (const std::size_t unused = paths.size() - 1 - profile.holes.size(); unused > 0) {
        diagnostics.warnings.push_back(
            {WarningKind::select,
             fmt::format(
                 "{}: of its {} paths, the longest is the profile, and {} not closed and inside it, and so left out; "
                 "give each shape a file and a layer of its own",
                 name, paths.size(), unused == 1 ? "one is" : fmt::format("{} are", unused))});
    }
    return profile;
}

}  // namespace splinecast
