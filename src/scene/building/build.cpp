#include "scene/building/build.hpp"

#include <fmt/format.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "scene/building/layer_planner.hpp"
#include "scene/building/off_bed.hpp"
#include "scene/idle_options.hpp"

namespace splinecast {
namespace {

/// Limits are on the whole model, and are checked as it grows, since each layer takes time and memory.
struct ModelSize {
    std::uint64_t triangles = 0;
    std::uint64_t pieces = 0;

    void add(const Layer& layer, std::uint64_t most_triangles) {
        for (const Node* node : layer.plan().subtree()) {
            triangles += node->is_collider ? 0 : node->triangle_count();
        }
        pieces += layer.pieces();
        for (const InstanceSet& set : layer.plan().laid) {
            pieces += set.part == Part::post || set.part == Part::foot ? set.count : 0;
        }
        check_triangle_count(static_cast<double>(triangles), most_triangles);
        check_piece_count(static_cast<double>(pieces), "tiles, instances and frames",
                          "use fewer, or split the job with --from and --to");
    }
};

/// Names the layer in each warning from index `first` on that has none, since a reader does not know which layer asked
/// for its file.
void attribute_warnings(std::size_t first, const std::string& layer, bool is_one_of_many, Diagnostics& diagnostics) {
    for (Warning& warning : std::span(diagnostics.warnings).subspan(first)) {
        if (warning.layer.empty()) {
            warning.layer = layer;
            warning.message.insert(0, is_one_of_many ? layer + ": " : "");
        }
    }
}

/// Reads a layer's sources, and gives the function that plans the layer or takes it from the assets. Its key is its
/// options, and the ids of the assets that it is made from.
Generator planner_for(const Scene::Entry& entry, Sources& sources, Assets& assets) {
    stop_if_cancelled();
    const Settings& settings = entry.settings;
    Generator generate = generator_for(entry.kind, settings, sources);
    const std::string name = settings.layout.name.empty() ? std::string(name_of(entry.kind)) : settings.layout.name;
    const std::vector<std::uint64_t> uses = sources.take_used();
    const Settings* followed = sources.scene().followed_by(settings);
    std::string key = fmt::format("{} {} {}{}\n{}\n{}", name_of(entry.kind), fmt::join(uses, ","),
                                  settings.cuts.max_triangles, fingerprint(settings.choices, &Option::in_scene), name,
                                  followed != nullptr ? fingerprint(followed->choices, &Option::in_scene) : "");
    for (const Scene::Entry* other : sources.scene().paved_with(settings)) {
        key += '\n' + fingerprint(other->settings.choices, &Option::in_scene);
    }
    return [=, &assets, generate = std::move(generate)](Diagnostics& diagnostics) {
        const auto plan = [&](Inputs& inputs) {
            return timed_stage("planning " + name, [&] { return generate(inputs.diagnostics()); });
        };
        // Planning reads no file, so any view serves.
        return *assets.fetch(key, FileView::disk(), diagnostics, plan, uses).value;
    };
}

/// Layers that inherit one `heightmap` ask for the same file.
void add_heightmap(const Settings& settings, Sources& sources, std::vector<HeightmapOutput>& heightmaps) {
    if (settings.heightmap && settings.terrain) {
        const HeightmapOutput own{*settings.heightmap, sources.layout(settings).ground.terrain->ground(),
                                  settings.heightmap_side};
        static_cast<void>(sources.take_used());
        const auto known = std::ranges::find(heightmaps, own.file, &HeightmapOutput::file);
        if (known == heightmaps.end()) {
            heightmaps.push_back(own);
        } else if (known->ground != own.ground || known->side != own.side) {
            throw Error({own.file.string()},
                        "an earlier layer writes this heightmap from another terrain, or at another "
                        "size; put the key heightmap in just one layer");
        }
    }
}

}  // namespace

void plan_ahead(const Scene& scene, Assets& assets, const std::function<void(const Layer&)>& on_planned) {
    Diagnostics of_reading;
    Sources sources(scene, assets, of_reading);
    std::vector<Generator> planners;
    try {
        for (const Scene::Entry& entry : scene.layers()) {
            planners.push_back(planner_for(entry, sources, assets));
        }
        parallel_tasks(planners.size(), [&](std::size_t layer) {
            Diagnostics of_planning;
            on_planned(planners[layer](of_planning));
        });
    } catch (const Error&) {  // NOLINT(bugprone-empty-catch): `build` meets the first fault again, and names its layer.
    }
}

Model build(const Scene& scene, Assets& assets, Context& context, std::uint64_t most_triangles) {
    return run_job(context, [&] {
        Diagnostics& diagnostics = context.diagnostics;
        assets.start_build();
        note_idle_keys(scene, diagnostics);
        Sources sources(scene, assets, diagnostics);
        Model model;
        ModelSize size;
        for (const Scene::Entry& entry : scene.layers()) {
            const std::size_t earlier = diagnostics.warnings.size();
            try {
                size.add(model.layers.emplace_back(planner_for(entry, sources, assets)(diagnostics)), most_triangles);
                warn_if_off_bed(entry, scene, diagnostics);
                add_heightmap(entry.settings, sources, model.heightmaps);
            } catch (const Error& error) {
                if (!scene.has_document()) {
                    throw;
                }
                throw Error(entry.place, error.what());
            }
            attribute_warnings(earlier, model.layers.back().name(), scene.layers().size() > 1, diagnostics);
        }
        model.carved_grounds = sources.carved_grounds();
        model.networks = sources.networks();
        return model;
    });
}

}  // namespace splinecast
