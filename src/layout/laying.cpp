#include "layout/laying.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "path/drape/draping.hpp"

namespace splinecast {

void warn_off_ground(const Ground& ground, const Subject& subject, std::string_view what, const Interval& place,
                     Diagnostics& diagnostics) {
    constexpr double per_metre = 1000;
    const Box box{glm::round(ground.bounds().min * per_metre) / per_metre + 0.0,
                  glm::round(ground.bounds().max * per_metre) / per_metre + 0.0};
    subject.warn(WarningKind::terrain, place,
                 fmt::format("{} is off the terrain; keep it on {}, which spans x {} to {} and z {} to {}", what,
                             ground.file(), box.min.x, box.max.x, box.min.z, box.max.z),
                 diagnostics);
}

Line laid_line(const Path& path, const Offset& offset, const GroundOptions& options, Drape usual,
               const std::vector<Interval>& runs, const Subject& subject, Diagnostics& diagnostics) {
    if (!options.terrain) {
        return {path, offset};
    }
    check_tolerance(options.tolerance);
    const std::shared_ptr<const Ground>& ground = options.terrain->ground();
    const Drape drape = options.drape.value_or(usual);
    const Contact contact = usual == Drape::line ? Contact::line : Contact::smoothed_line;
    DrapedLine draped = drape == Drape::path ? drape_path(path, offset, *ground, options.tolerance)
                                             : drape_line(path, offset, ground, options.tolerance,
                                                          drape == Drape::vertices ? Contact::vertices : contact);
    for (const Interval& off : draped.off_ground) {
        for (const Interval& run : runs) {
            for (const double lap : {path.length(), 0.0}) {
                if (const Interval both{std::max(off.from, run.from - lap), std::min(off.to, run.to - lap)};
                    both.length() > options.tolerance) {
                    warn_off_ground(*ground, subject, "the line", both, diagnostics);
                }
            }
        }
    }
    return std::move(draped.line);
}

std::vector<Path> drape_all(const std::vector<Path>& paths, const GroundOptions& options, Diagnostics& diagnostics) {
    std::vector<Path> draped;
    draped.reserve(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
        const Line line = laid_line(paths[i], {}, options, Drape::path, {{0, paths[i].length()}},
                                    subject_of(paths, i, {}), diagnostics);
        draped.push_back(line.spine().laid);
    }
    return draped;
}

Path drape(const Path& path, const GroundOptions& options, Diagnostics& diagnostics) {
    return drape_all({path}, options, diagnostics).front();
}

}  // namespace splinecast
