#include "studio/replies/model_reply.hpp"

#include "core/names.hpp"
#include "layout/subject.hpp"
#include "scene/building/build.hpp"
#include "scene/sources.hpp"
#include "studio/editing/layer_path.hpp"
#include "studio/replies/layer_shapes.hpp"

namespace splinecast::studio {
namespace {

constexpr std::size_t most_warnings_listed = 200;

/// Places along the stretch that a warning is about. Empty if it is about none.
std::vector<Vec3> stretch_of(const Warning& warning, const Scene& scene, Sources& sources) {
    constexpr double metres_in_a_part = 4;
    constexpr double fewest_parts = 32;
    constexpr double most_parts = 512;
    const auto name = [](const Scene::Entry& entry) { return entry.settings.layout.name; };
    const auto layer = std::ranges::find(scene.layers(), warning.layer, name);
    if (!warning.from || layer == scene.layers().end() || !layer->settings.has_path()) {
        return {};
    }
    const std::vector<Path>& paths = sources.paths(layer->kind, layer->settings);
    const bool is_draped = layer->settings.terrain && layer->settings.layout.ground.drape != Drape::none;
    const PathSpace space{.ground = is_draped ? sources.layout(layer->settings).ground.terrain->ground() : nullptr};
    std::size_t index = paths.size() - 1;
    while (index > 0 && subject_of(paths, index, {}).path != warning.path) {
        --index;
    }
    const double from = *warning.from;
    const double to = warning.to.value_or(from);
    const double end = to < from ? to + paths[index].length() : to;  // The stretch may pass a closed path's start.
    const double parts = std::clamp(std::ceil((end - from) / metres_in_a_part), fewest_parts, most_parts);
    std::vector<Vec3> places;
    for (int part = 0; part <= parts; ++part) {
        places.push_back(space.landed(paths[index].frame_at(std::lerp(from, end, part / parts)).position));
    }
    return places;
}

Json warning_entries(const Scene& scene, Assets& assets, const std::vector<Warning>& warnings) {
    Diagnostics repeated;
    Sources sources(scene, assets, repeated);
    Json entries = Json::array();
    for (const Warning& warning : std::span(warnings).first(std::min(warnings.size(), most_warnings_listed))) {
        Json places = Json::array();
        std::ranges::transform(stretch_of(warning, scene, sources), std::back_inserter(places), as_list);
        entries.push_back({{"kind", names::of(names::warning_kinds, warning.kind)},
                           {"message", warning.message},
                           {"layer", warning.layer},
                           {"places", std::move(places)}});
    }
    return entries;
}

}  // namespace

std::shared_ptr<const Packet> ModelReplies::shapes_for(const Layer& layer) {
    {
        const std::scoped_lock lock(mutex_);
        if (const auto known = shown_.find(&layer.plan()); known != shown_.end()) {
            return known->second.shapes;
        }
    }
    auto shapes = std::make_shared<const Packet>(shapes_of(layer));
    const std::scoped_lock lock(mutex_);
    shown_.insert({&layer.plan(), {layer, shapes}});
    return shapes;
}

void ModelReplies::keep_only(const Model& model) {
    const std::scoped_lock lock(mutex_);
    std::erase_if(shown_, [&](const auto& entry) {
        return std::ranges::none_of(model.layers, [&](const Layer& layer) { return &layer.plan() == entry.first; });
    });
}

Packet ModelReplies::reply_for(const Scene& scene, Assets& assets, Context& context) {
    Model model;
    try {
        plan_ahead(scene, assets, [&](const Layer& layer) { shapes_for(layer); });
        model = build(scene, assets, context);
    } catch (...) {
        keep_only(model);  // Otherwise a long drag whose every build is cancelled would fill the memory.
        throw;
    }
    keep_only(model);
    Packet packet;
    Json layers = Json::array();
    for (std::size_t i = 0; i < model.layers.size(); ++i) {
        try {
            const std::shared_ptr<const Packet> shapes = shapes_for(model.layers[i]);
            layers.push_back(shapes->json);
            packet.blobs.add_all(shapes->blobs);
        } catch (const Error& error) {
            throw Error(scene.layers()[i].place, error.what());
        }
    }
    const Diagnostics& diagnostics = context.diagnostics;
    packet.json = {{"layers", std::move(layers)},
                   {"triangles", model.triangle_count()},
                   {"warnings", warning_entries(scene, assets, diagnostics.warnings)},
                   {"warning_count", diagnostics.warnings.size()},
                   {"notes", diagnostics.guesses}};
    return packet;
}

}  // namespace splinecast::studio
