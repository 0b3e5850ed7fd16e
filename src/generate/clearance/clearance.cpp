// `check`: makes the envelopes, and words their clashes as warnings.
#include <set>

#include <fmt/format.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "generate/clearance/clashes.hpp"
#include "generate/clearance/obstacle.hpp"
#include "layout/layer_setup.hpp"
#include "layout/laying.hpp"
#include "layout/routes.hpp"
#include "layout/runs.hpp"

namespace splinecast {
namespace {

/// Names an obstacle's shapes for a message, as in "'lamp_3', 'lamp_4' in lamps.glb".
std::string obstacle_words(const ObstacleData& obstacle, const std::set<std::size_t>& shapes) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> names;
    std::set<std::string_view> seen{""};
    for (const std::size_t shape : shapes) {
        if (seen.insert(obstacle.nodes[shape]).second && names.size() < most_named) {
            names.push_back(quote(obstacle.nodes[shape]));
        }
    }
    const std::size_t more = seen.size() - 1 - names.size();
    return names.empty() ? obstacle.file
                         : fmt::format("{}{} in {}", fmt::join(names, ", "),
                                       more > 0 ? fmt::format(" and {} more", more) : "", obstacle.file);
}

void warn_of_clash(const Clash& clash, const std::vector<Envelope>& envelopes, const std::vector<Subject>& subjects,
                   const std::vector<Obstacle>& obstacles, Diagnostics& diagnostics) {
    const Line& line = envelopes[clash.envelope].line;
    const Interval place = clash.stretch.length() > 0 ? on_path(line, clash.stretch)
                                                      : Interval{line.path_distance(clash.stretch.from),
                                                                 line.path_distance(clash.stretch.from)};
    std::string other;
    if (clash.with == with_ground) {
        other = "the ground";
    } else if (clash.with < obstacles.size()) {
        other = obstacle_words(obstacles[clash.with].data(), clash.shapes);
    } else {
        const Line& met = envelopes[clash.with - obstacles.size()].line;
        other = fmt::format("{} near {:.2f} m",
                            &met.path() == &line.path()
                                ? "itself"
                                : "that of path " + quote(subjects[clash.with - obstacles.size()].path),
                            met.path_distance(clash.other_distance));
    }
    const Vec3 middle = line.at((clash.stretch.from + clash.stretch.to) / 2).position;
    subjects[clash.envelope].warn(
        WarningKind::clash, place,
        fmt::format(
            "the envelope meets {}, around ({:.1f}, {:.1f}, {:.1f}); {}", other, middle.x, middle.y, middle.z,
            clash.with == with_ground ? "raise the path, or --carve a bed as wide as the envelope" : "move them apart"),
        diagnostics);
}

/// Where there is no ground, nothing is checked. A draped path gets that warning anyway.
void check_over_ground(const std::vector<Path>& paths, const LayoutOptions& layout, Diagnostics& diagnostics) {
    check_paths_meet(layout.ground.terrain->ground()->original(), paths);
    if (layout.ground.drape == Drape::none) {
        const GroundOptions draped{layout.ground.terrain};
        const Laying laying(paths, draped, Drape::path, "check");
        for (std::size_t i = 0; i < paths.size(); ++i) {
            laying.warn_of_profile(i, {chosen_range(paths[i].spline(), layout)}, diagnostics);
        }
    }
}

}  // namespace

std::size_t check_clearance(const std::vector<Path>& paths, const std::vector<Obstacle>& obstacles,
                            const ClearanceOptions& options, Diagnostics& diagnostics) {
    check_tolerance(options.tolerance);
    if (!(options.envelope.x > 0 && options.envelope.y > 0)) {
        throw Error("an envelope's width and height must be above 0");
    }
    check_finite("the envelope", {options.envelope.x, options.envelope.y});
    if (options.against_terrain && options.layout.ground.terrain) {
        check_over_ground(paths, options.layout, diagnostics);
    }
    LayerPlan layer = start_layer(paths, options.layout, "check");
    std::vector<Envelope> envelopes;
    std::vector<Subject> subjects;
    for (const Route& route : plan_routes(paths, options.layout, Drape::path, {}, layer, diagnostics)) {
        for (const Interval& run : route.runs) {
            envelopes.push_back(envelope_along(route.line, run, options));
            subjects.push_back(route.subject);
        }
    }
    std::vector<Clash> clashes = find_clashes(envelopes, obstacles, options);
    std::ranges::stable_sort(clashes, {},
                             [](const Clash& clash) { return std::pair(clash.envelope, clash.stretch.from); });
    for (const Clash& clash : clashes) {
        warn_of_clash(clash, envelopes, subjects, obstacles, diagnostics);
    }
    return clashes.size();
}

}  // namespace splinecast
