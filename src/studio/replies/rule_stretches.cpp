#include "studio/replies/rule_stretches.hpp"

#include "layout/runs.hpp"
#include "scene/building/layer_planner.hpp"

namespace splinecast::studio {
namespace {

constexpr std::size_t most_stretches_shown = 2000;

/// Places on the path's edge at that side, or on the path itself.
std::vector<Vec3> places_along(const Line& line, double side, const Interval& run) {
    const Interval own{line.line_distance(run.from), line.line_distance(run.to)};
    std::vector<double> distances{own.from};
    append_step_distances(line, own.from, own.to, distances);
    distances.push_back(own.to);
    std::vector<Vec3> places;
    for (const double distance : distances) {
        const Station station = line.at(distance);
        const Vec2 width = line.width_at(distance).value_or(Width{}).value;
        places.push_back(station.position + station.left * side * (side > 0 ? width.x : width.y));
    }
    return places;
}

}  // namespace

Packet rule_stretches(const Scene& scene, std::size_t layer, Assets& assets) {
    if (layer >= scene.layers().size() || !in_runs.has(scene.layers()[layer].kind)) {
        throw Error("this layer has no runs to show");
    }
    const Scene::Entry& entry = scene.layers()[layer];
    Diagnostics unused;  // The build gives its own.
    Sources sources(scene, assets, unused);
    const std::vector<Path> paths = sources.paths(entry.kind, entry.settings);
    const auto [layout, usual] = layout_for_rules(entry.kind, entry.settings, sources.layout(entry.settings));
    const RunChooser chooser(paths, layout, usual, layout.name);
    const std::vector<Spine> spines = spines_of(paths, layout.ground);
    Packet packet{{{"lines", Json::array()}}};
    std::size_t count = 0;
    double length = 0;
    for (std::size_t path = 0; path < paths.size(); ++path) {
        const Line line(spines[path], {});
        for (const auto& [offset, runs] : chooser.runs_of(path, unused)) {
            for (const Interval& run : runs) {
                length += run.length();
                if (++count <= most_stretches_shown) {
                    packet.json["lines"].push_back(packet.blobs.add(places_along(line, offset.side, run)));
                }
            }
        }
    }
    packet.json.update({{"count", count}, {"length", length}});
    return packet;
}

}  // namespace splinecast::studio
