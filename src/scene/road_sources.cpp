// The part of Sources that finds the scene's other roads, which a layer's props must keep off.
#include <fmt/format.h>

#include "layout/laying.hpp"
#include "options/option_table.hpp"
#include "scene/sources.hpp"

namespace splinecast {

/// The settings of one layer or carving for each way in which a path is read and shaped.
std::vector<const Settings*> Sources::settings_of_roads(const Settings& but_for) const {
    std::set<std::string> seen{key_of_paths(but_for)};
    std::vector<const Settings*> found;
    const auto add = [&](const Settings& own) {
        if (seen.insert(key_of_paths(own)).second) {
            found.push_back(&own);
        }
    };
    for (const Scene::Carving& carving : scene_->carvings()) {
        add(carving.settings);
    }
    for (const Scene::Entry& layer : scene_->layers()) {
        if (layer.kind == Command::sweep || layer.kind == Command::extrude) {
            add(layer.settings);
        }
    }
    return found;
}

std::vector<Path> Sources::other_roads(const Settings& settings) {
    std::vector<Path> roads;
    for (const Settings* own : settings_of_roads(settings)) {
        std::ranges::copy_if(paths(Command::terrain, *own), std::back_inserter(roads),
                             [](const Path& path) { return path.spline().width_at(0).has_value(); });
    }
    return roads;
}

std::vector<Junctions> Sources::other_junctions(const Settings& settings) {
    std::vector<Junctions> found;
    for (const Settings* own : settings_of_roads(settings)) {
        if (const std::optional<Junctions> theirs = junctions(*own, *own)) {
            found.push_back(*theirs);
        }
    }
    return found;
}

std::vector<Path> Sources::other_tracks(const Settings& settings) {
    std::vector<Path> tracks;
    for (const Settings* own : settings_of_roads(settings)) {
        const std::vector<std::uint64_t> earlier = take_used();
        const std::vector<Path> given = paths(Command::terrain, *own);
        const GroundOptions ground = layout(*own).ground;
        const std::vector<std::uint64_t> uses = std::exchange(used_, earlier);
        const std::string key = fmt::format("profiled {} {}{}", fmt::join(uses, ","), ground.tolerance,
                                            fingerprint(own->choices, is_in({terrain_options(), grade_options()})));
        const auto make = [&](Inputs&) {
            Diagnostics unused;  // That layer gives its own.
            return drape_all(given, ground, unused);
        };
        const Asset<std::vector<Path>> profiled = assets_->fetch(key, FileView::disk(), *diagnostics_, make, uses);
        std::ranges::copy(use(profiled), std::back_inserter(tracks));
    }
    return tracks;
}

}  // namespace splinecast
