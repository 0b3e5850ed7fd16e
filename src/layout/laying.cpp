#include "layout/laying.hpp"

#include <map>
#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "network/network.hpp"
#include "path/drape/draping.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {
namespace {

std::string span_in_metres(const Rectangle& bounds) {
    constexpr double per_metre = 1000;
    const Vec2 low = glm::round(bounds.min * per_metre) / per_metre + 0.0;
    const Vec2 high = glm::round(bounds.max * per_metre) / per_metre + 0.0;
    return fmt::format("x {} to {} and z {} to {}", low.x, high.x, low.y, high.y);
}

/// Where some places lie, in degrees if the ground was placed on the Earth.
std::string span_of(const std::vector<Vec2>& places, const Ground& ground) {
    const bool is_on_earth = ground.grid() != nullptr && ground.grid()->to_lon_lat;
    Rectangle bounds;
    for (const Vec2& place : places) {
        bounds.add(is_on_earth ? ground.grid()->to_lon_lat(place) : place);
    }
    return is_on_earth ? fmt::format("longitude {:.4f} to {:.4f} and latitude {:.4f} to {:.4f}", bounds.min.x,
                                     bounds.max.x, bounds.min.y, bounds.max.y)
                       : span_in_metres(bounds);
}

std::vector<Vec2> corners_of(const Ground& ground) {
    const HeightGrid* grid = ground.grid();
    if (grid == nullptr) {
        return {in_plan(ground.bounds().min), in_plan(ground.bounds().max)};
    }
    const Vec2 last = grid->cells();
    return {grid->to_plan({0, 0}), grid->to_plan({last.x, 0}), grid->to_plan(last), grid->to_plan({0, last.y})};
}

bool passes_over(const Ground& ground, const Curve& curve) {
    for (std::size_t step = 0; step < curve.step_count(); ++step) {
        const Vec2 from = in_plan(curve.position(curve.step_start(step)));
        const Vec2 to = in_plan(curve.position(curve.step_end(step)));
        std::vector<double> shares = ground.creases(from, to);
        shares.push_back(1);
        for (double last = 0; const double share : shares) {
            if (!std::isnan(ground.height(glm::mix(from, to, (std::exchange(last, share) + share) / 2)))) {
                return true;
            }
        }
    }
    return false;
}

/// The parts of a stretch of the first lap that lie in the runs.
std::vector<Interval> within_runs(const Interval& stretch, const std::vector<Interval>& runs, double lap_length) {
    std::vector<Interval> parts;
    for (const Interval& run : runs) {
        for (const double lap : {lap_length, 0.0}) {
            if (const Interval both{std::max(stretch.from, run.from - lap), std::min(stretch.to, run.to - lap)};
                both.length() > 0) {
                parts.push_back(both);
            }
        }
    }
    return parts;
}

}  // namespace

ProfileOptions profile_options(const GroundOptions& options) {
    constexpr double per_cent = 100;
    const double grade = options.max_grade.value_or(GroundOptions::default_ramp_grade);
    check_finite("the grade, the vertical radius or the headroom", {grade, options.vertical_radius, options.headroom});
    if (std::min({grade, options.vertical_radius, options.headroom}) < 0) {
        throw Error("a grade, a vertical radius and a headroom must each be 0 or more");
    }
    const bool is_draped = options.terrain && options.drape != Drape::none;
    return {is_draped ? &options.terrain->ground()->original() : nullptr,
            options.tolerance,
            {grade / per_cent, options.vertical_radius},
            options.max_grade.has_value(),
            options.headroom};
}

void check_terrain(const std::vector<Path>& paths, const GroundOptions& options) {
    if (options.terrain) {
        check_tolerance(options.tolerance);
        const Ground& ground = options.terrain->ground()->original();
        if (ground.grid() != nullptr && ground.grid()->is_survey) {
            check_paths_meet(ground, paths);
        }
    }
}

bool drapes_line(const GroundOptions& options, Drape usual) {
    const Drape drape = options.drape.value_or(usual);
    return options.terrain && (drape == Drape::line || drape == Drape::vertices);
}

Laying::Laying(const std::vector<Path>& paths, const GroundOptions& options, Drape usual, std::string layer)
    : paths_(&paths), options_(&options), usual_(usual), layer_(std::move(layer)) {
    check_terrain(paths, options);
    const bool has_profile = !drapes_line(options, usual);
    if (options.junctions) {
        take_from(*options.junctions->network(), has_profile);
        return;
    }
    network_ = has_profile && options.headroom > 0 ? options.network : std::vector<Path>();
    std::map<std::string, std::size_t> named;
    for (std::size_t i = 0; i < network_.size(); ++i) {
        named.emplace(network_[i].spline().name(), i);
    }
    named.erase("");
    for (const Path& path : paths) {
        const auto same = named.find(path.spline().name());
        places_.push_back(same == named.end() ? network_.size() : same->second);
        if (same == named.end()) {
            network_.push_back(path);
        } else {
            network_[same->second] = path;
        }
    }
    profiles_ = profiled(network_, has_profile ? profile_options(options) : ProfileOptions{});
}

void Laying::take_from(const Network& network, bool has_profile) {
    network_ = network.map().paths();
    profiles_ = has_profile ? network.profiles() : profiled(network_, {});
    std::ranges::transform(*paths_, std::back_inserter(places_),
                           [&](const Path& path) { return network.road_of(path); });
}

void Laying::warn_if_off_ground(const Path& path, const Subject& subject, const std::vector<Interval>& off_ground,
                                const std::vector<Interval>& runs, Diagnostics& diagnostics) const {
    for (const Interval& off : off_ground) {
        for (const Interval& part : within_runs(off, runs, path.length())) {
            if (part.length() > options_->tolerance) {
                warn_off_ground(*options_->terrain->ground(), subject, "the line", part, diagnostics);
            }
        }
    }
}

void Laying::warn_of_profile(std::size_t path, const std::vector<Interval>& runs, Diagnostics& diagnostics) const {
    warn_if_off_ground((*paths_)[path], subject_of(*paths_, path, layer_), profiles_[places_[path]].off_ground, runs,
                       diagnostics);
    for (const auto& [distance, other, step] : profiles_[places_[path]].broken_joins) {
        if (std::ranges::any_of(runs,
                                [own = distance](const Interval& run) { return run.from <= own && own <= run.to; })) {
            subject_of(*paths_, path, layer_)
                .warn(
                    WarningKind::grade, {distance, distance},
                    fmt::format(
                        fmt::runtime(
                            options_->junctions
                                ? "it meets path {} only by passing the grade, to close a step of {:.1f} m; use a "
                                  "larger --max-grade"
                                : "it ends on path {}, and the two are graded to heights {:.1f} m apart; make them one "
                                  "path, give --junctions, or use a larger --max-grade"),
                        quote(subject_of(network_, other, {}).path), step),
                    diagnostics);
        }
    }
    for (const auto& [stretch, lower, lower_distance] : profiles_[places_[path]].low_crossings) {
        if (!within_runs(stretch, runs, (*paths_)[path].length()).empty()) {
            subject_of(*paths_, path, layer_)
                .warn(WarningKind::grade, stretch,
                      fmt::format(
                          "it crosses {} near {:.2f} m, and there is no room for ramps to a headroom of {} m; "
                          "use a larger --max-grade, or a smaller --vertical-radius or --headroom",
                          lower == places_[path] ? "itself" : "path " + quote(subject_of(network_, lower, {}).path),
                          lower_distance, options_->headroom),
                      diagnostics);
        }
    }
}

Line Laying::line(const Spine& spine, const Offset& offset, const std::vector<Interval>& runs, const Subject& subject,
                  Diagnostics& diagnostics) const {
    if (!drapes_line(*options_, usual_)) {
        return {spine, offset};
    }
    const Contact contact = usual_ == Drape::line ? Contact::line : Contact::smoothed_line;
    DrapedLine draped = drape_line(spine.given, offset, options_->terrain->ground(), options_->tolerance,
                                   options_->drape == Drape::vertices ? Contact::vertices : contact);
    warn_if_off_ground(spine.given, subject, draped.off_ground, runs, diagnostics);
    return std::move(draped.line);
}

void warn_off_ground(const Ground& ground, const Subject& subject, std::string_view what, const Interval& place,
                     Diagnostics& diagnostics) {
    subject.warn(WarningKind::terrain, place,
                 fmt::format("{} is off the terrain; keep it on {}{}, which spans {}", what,
                             ground.grid() != nullptr ? "the pixels with data in " : "", ground.file(),
                             span_of(corners_of(ground), ground)),
                 diagnostics);
}

void check_paths_meet(const Ground& ground, const std::vector<Path>& paths) {
    std::vector<Vec2> places;
    for (const Path& path : paths) {
        if (passes_over(ground, path.spline().curve())) {
            return;
        }
        const Rectangle bounds = in_plan(path.spline().curve().bounds());
        places.insert(places.end(), {bounds.min, bounds.max});
    }
    const HeightGrid* grid = ground.grid();
    throw Error({ground.file()},
                fmt::format("the path misses the terrain: the path spans {}, and the terrain {}; {}",
                            span_of(places, ground), span_of(corners_of(ground), ground),
                            grid != nullptr && grid->is_survey
                                ? "use a terrain that has data there, in the path's coordinates"
                                : "move one of them, or check --path-up, --terrain-up and --terrain-origin"));
}

GroundOptions for_path_itself(GroundOptions options) {
    options.drape = options.drape == Drape::none ? Drape::none : Drape::path;
    return options;
}

std::vector<Spine> spines_of(const std::vector<Path>& paths, const GroundOptions& options) {
    const GroundOptions own = for_path_itself(options);
    return Laying(paths, own, Drape::path, {}).spines();
}

std::vector<Path> drape_all(const std::vector<Path>& paths, const GroundOptions& options, Diagnostics& diagnostics) {
    const GroundOptions own = for_path_itself(options);
    const Laying laying(paths, own, Drape::path, {});
    std::vector<Path> draped;
    draped.reserve(paths.size());
    for (std::size_t i = 0; i < paths.size(); ++i) {
        laying.warn_of_profile(i, {{0, paths[i].length()}}, diagnostics);
        draped.push_back(laying.spine(i).laid);
    }
    return draped;
}

Path drape(const Path& path, const GroundOptions& options, Diagnostics& diagnostics) {
    return drape_all({path}, options, diagnostics).front();
}

}  // namespace splinecast
