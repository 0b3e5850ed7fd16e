// The part of Sources that finds the junctions of a layer's paths, once for all the layers that share them.
#include <fmt/format.h>

#include "options/option_table.hpp"
#include "path/spline/spline.hpp"
#include "scene/sources.hpp"

namespace splinecast {

std::optional<Settings> Sources::wider_selection(const Settings& settings) {
    const Settings* top = scene_->top_road();
    if (!settings.has_junctions || top == nullptr ||
        key_of_source(settings.path_source) != key_of_source(top->path_source) ||
        (settings.path.select == top->path.select && settings.path.filters == top->path.filters)) {
        return std::nullopt;
    }
    const auto selects = [](const Choice& choice) {
        return choice.option->name == "select" || choice.option->name == "filter";
    };
    Settings wider = settings;
    wider.path.select = top->path.select;
    wider.path.filters = top->path.filters;
    std::erase_if(wider.choices, selects);
    std::ranges::copy_if(top->choices, std::back_inserter(wider.choices), selects);
    const bool is_among = std::ranges::includes(identities_of(selected_paths(Command::terrain, wider)),
                                                identities_of(selected_paths(Command::terrain, settings)));
    return is_among ? std::optional(std::move(wider)) : std::nullopt;
}

const std::vector<Path>& Sources::paths(Command kind, const Settings& settings) {
    const std::vector<Path>& own = selected_paths(kind, settings);
    const std::optional<Settings> wider = wider_selection(settings);
    if (!wider) {
        return own;
    }
    const auto [narrowed, is_new] = narrowed_.try_emplace(key_of_paths(settings));
    if (is_new) {
        const std::set<std::size_t> wanted = identities_of(own);
        std::ranges::copy_if(selected_paths(kind, *wider), std::back_inserter(narrowed->second), [&](const Path& path) {
            return std::ranges::any_of(path.spline().parts(),
                                       [&](const PathPart& part) { return wanted.contains(part.identity.value()); });
        });
    }
    return narrowed->second;
}

std::optional<Junctions> Sources::junctions(const Settings& settings, const Settings& on_ground_of) {
    if (!settings.has_junctions || !settings.has_path()) {
        return std::nullopt;
    }
    const std::optional<Settings> wider = wider_selection(settings);
    const std::size_t first_used = used_.size();
    const std::vector<Path>& all = selected_paths(Command::terrain, wider ? *wider : settings);
    GroundOptions ground = settings.layout.ground;
    if (const Settings* top = scene_->top_road();
        top != nullptr && key_of_source(settings.path_source) == key_of_source(top->path_source)) {
        ground.tolerance = top->layout.ground.tolerance;  // A layer's own would give it a network of its own.
    }
    if (on_ground_of.terrain && ground.drape != Drape::none) {
        ground.terrain = terrain(on_ground_of);
    }
    const std::vector<std::uint64_t> uses(used_.begin() + static_cast<std::ptrdiff_t>(first_used), used_.end());
    const std::string key = fmt::format("junctions {} {} {}{}", fmt::join(uses, ","), settings.corner_radius,
                                        ground.tolerance, fingerprint(settings.choices, is_in({grade_options()})));
    Asset<Junctions>& known = junctions_[key];
    if (!known.value) {
        const auto make = [&](Inputs& inputs) {
            return timed_stage("finding junctions", [&] {
                return find_junctions(all, {settings.path.snap, settings.corner_radius}, ground, inputs.diagnostics());
            });
        };
        known = assets_->fetch(key, FileView::disk(), *diagnostics_, make, uses);
        networks_.push_back(known.value->network());
    }
    return use(known);
}

}  // namespace splinecast
