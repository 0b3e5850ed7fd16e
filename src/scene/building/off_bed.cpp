#include "scene/building/off_bed.hpp"

#include <fmt/core.h>

#include "layout/laying.hpp"
#include "options/option_table.hpp"
#include "scene/sources.hpp"

namespace splinecast {
namespace {

bool leaves_bed(std::string_view name, const Settings& layer, const Settings& road) {
    if (name == "drape") {
        return (layer.layout.ground.drape == Drape::none) != (road.layout.ground.drape == Drape::none);
    }
    if (name == "width") {
        const Vec2 bed = road.path.path.width.value_or(Vec2(0)) + road.carving.shoulder;
        return glm::any(glm::greaterThan(layer.path.path.width.value_or(Vec2(0)), bed));
    }
    const auto is_named = [&](const Option& option) { return option.name == name; };
    return fingerprint(layer.choices, is_named) != fingerprint(road.choices, is_named);
}

}  // namespace

void warn_if_off_bed(const Scene::Entry& layer, const Scene& scene, Diagnostics& diagnostics) {
    const Settings& own = layer.settings;
    const Settings* road = scene.top_road();
    const bool has_own_bed = layer.has_own_path() || (own.carves && is_chosen(layer.own, "carve"));
    if (road == nullptr || !road->carves || !own.width.fit || !own.terrain || has_own_bed ||
        drapes_line(own.layout.ground, Drape::path)) {
        return;
    }
    for (const std::string_view name : {"path-scale", "path-length", "smooth", "width", "roll", "bank-speed", "drape",
                                        "max-grade", "vertical-radius", "headroom"}) {
        if (leaves_bed(name, own, *road)) {
            diagnostics.warnings.push_back(
                {WarningKind::terrain, fmt::format("its own {} takes it off the bed that the top level carves; put "
                                                   "that key at the top level, or give the layer its own carve",
                                                   quote(key_of(*find_option(name))))});
        }
    }
}

}  // namespace splinecast
