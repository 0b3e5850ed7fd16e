#include "generate/terrain.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "generate/routes.hpp"
#include "path/draping.hpp"

namespace splinecast {

void warn_off_ground(const Ground& ground, const std::string& what, const Run& place, Diagnostics& diagnostics) {
    constexpr double per_metre = 1000;
    const Box box{glm::round(ground.bounds().min * per_metre) / per_metre + 0.0,
                  glm::round(ground.bounds().max * per_metre) / per_metre + 0.0};
    diagnostics.warnings.push_back(
        {WarningKind::terrain,
         fmt::format(
             "{} is off the terrain from {:.2f} m to {:.2f} m; keep it on {}, which spans x {} to {} and z {} to {}",
             what, place.from, place.to, ground.file(), box.min.x, box.max.x, box.min.z, box.max.z),
         place.from, place.to});
}

void warn_of_overhang(const Bend& bend, const Run& run, const Vec2& sides, const std::string& layer,
                      Diagnostics& diagnostics) {
    constexpr double metres_per_look = 0.25;
    constexpr double most_looks = 1e5;
    const Ground* ground = bend.line().footing().ground.get();
    const double looks = std::clamp(std::ceil(run.length() / metres_per_look), 1.0, most_looks);
    std::vector<Run> found;
    for (int look = 0; ground != nullptr && look <= looks; ++look) {
        const auto distance = [&](int steps) {
            return std::lerp(run.from, run.to, std::clamp((look + steps) / looks, 0.0, 1.0));
        };
        const Section at = bend.section(distance(0), Approach::leaving);
        const auto has_ground = [&](double x) { return ground->at(in_plan(at.origin + at.across * x)).has_value(); };
        if (has_ground(0) && !(has_ground(sides.x) && has_ground(sides.y))) {
            if (found.empty() || found.back().to < distance(-1)) {
                found.push_back({distance(-1)});
            }
            found.back().to = distance(1);
        }
    }
    for (const Run& stretch : found) {
        warn_off_ground(*ground, "one side of " + layer, on_path(bend.line(), stretch), diagnostics);
    }
}

Line laid_line(const Path& path, const Offset& offset, const GroundOptions& options, Drape usual,
               const std::vector<Run>& runs, const std::string& layer, Diagnostics& diagnostics) {
    if (!options.terrain) {
        return {path, offset};
    }
    check_tolerance(options.tolerance);
    const std::shared_ptr<const Ground>& ground = options.terrain->ground();
    const Drape drape = options.drape.value_or(usual);
    DrapedLine draped = drape == Drape::path
                            ? drape_path(path, offset, *ground, options.tolerance)
                            : drape_line(path, offset, ground, options.tolerance, drape == Drape::vertices);
    for (const Run& off : draped.off_ground) {
        for (const Run& run : runs) {
            for (const double lap : {path.length(), 0.0}) {
                if (const Run both{std::max(off.from, run.from - lap), std::min(off.to, run.to - lap)};
                    both.length() > options.tolerance) {
                    warn_off_ground(*ground, layer, both, diagnostics);
                }
            }
        }
    }
    return std::move(draped.line);
}

Path drape(const Path& path, const GroundOptions& options, Diagnostics& diagnostics) {
    return laid_line(path, {}, options, Drape::path, {{0, path.length()}}, "the path", diagnostics).spine().laid;
}

}  // namespace splinecast
