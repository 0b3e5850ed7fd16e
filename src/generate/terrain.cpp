#include "generate/terrain.hpp"

#include <fmt/core.h>

#include "path/draping.hpp"

namespace splinecast {

void warn_off_ground(const Ground& ground, const std::string& what, const Run& place, Diagnostics& diagnostics) {
    const Box box = ground.bounds();
    diagnostics.warnings.push_back(
        {WarningKind::terrain,
         fmt::format("{} is off the terrain from {:.2f} m to {:.2f} m; keep it on {}, which spans x {:.6g} to {:.6g} "
                     "and z {:.6g} to {:.6g}",
                     what, place.from, place.to, ground.file(), box.min.x, box.max.x, box.min.z, box.max.z),
         place.from, place.to});
}

Line laid_line(const Path& path, const Offset& offset, const GroundOptions& options, Drape usual,
               const std::vector<Run>& runs, const std::string& layer, Diagnostics& diagnostics) {
    if (!options.terrain) {
        return {path, offset};
    }
    if (!(options.tolerance > 0)) {
        throw Error("the tolerance must be above 0");
    }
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
