#include "scene/drawn_profile.hpp"

#include <numeric>

#include <fmt/core.h>

#include "generate/extrude/prism.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {
namespace {

/// Whether both paths are closed, and `inner`'s bounds are within `outer`'s. That spares flattening most of a large
/// drawing.
bool may_hold(const Path& outer, const Path& inner) {
    const Box around = outer.spline().curve().bounds();
    const Box own = inner.spline().curve().bounds();
    return outer.closed() && inner.closed() && own.min.x > around.min.x && own.min.z > around.min.z &&
           own.max.x < around.max.x && own.max.z < around.max.z;
}

}  // namespace

Profile drawn_profile(PathFile file, const CutOptions& options, Diagnostics& diagnostics) {
    const std::string name = file.name;
    Selection all{std::vector<std::size_t>(file.paths.size())};
    std::iota(all.chosen.begin(), all.chosen.end(), 0);
    file.may_be_inverted = false;
    const std::vector<Path> paths = build_paths(std::move(file), all, diagnostics);
    const Path* outline = &*std::ranges::max_element(paths, {}, &Path::length);
    Profile profile = profile_of(*outline, options, name);
    for (const Path& other : paths) {  // A ragged hole may be longer than the outline around it.
        if (may_hold(other, *outline) && can_be_hole(profile.points, profile_of(other, options, name))) {
            outline = &other;
            profile = profile_of(other, options, name);
        }
    }
    std::size_t points = profile.points.size();
    for (const Path& other : paths) {
        if (may_hold(*outline, other)) {
            if (Profile hole = profile_of(other, options, name); can_be_hole(hole.points, profile)) {
                check_profile_size(points += hole.points.size(), name);
                profile.holes.push_back(std::move(hole.points));
            }
        }
    }
    if (const std::size_t unused = paths.size() - 1 - profile.holes.size(); unused > 0) {
        diagnostics.warnings.push_back(
            {WarningKind::select, fmt::format("{}: of its {} paths, number {} is the profile and {} left out, since a "
                                              "hole must be closed, inside it and clear of other holes; give each "
                                              "shape a file and a layer of its own",
                                              name, paths.size(), outline - paths.data(),
                                              unused == 1 ? "one is" : fmt::format("{} are", unused))});
    }
    return profile;
}

}  // namespace splinecast
