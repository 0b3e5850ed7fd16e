#include <utility>

#include <fmt/core.h>

#include "generate/fence_layout.hpp"
#include "generate/layer_plan.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {
namespace {

/// A panel more than this many times as wide as it is long probably runs along x in its file.
constexpr double sideways_ratio = 2;

/// The z range of a panel that reaches from one post to the next.
struct PanelRange {
    double start = 0;
    double length = 1;
};

Instance post_instance(const Spline& line, const Post& post, double z_on_line) {
    const Vec3 heading = line.curve().tangent(line.curve().locate(post.distance));
    const Vec3 left = glm::normalize(square_to(y_axis, level_left(heading)));
    const Vec3 forward = glm::cross(left, y_axis);
    return {line.wrapped(post.distance),
            {post.position - forward * z_on_line, Pose::rotation_to(left, y_axis, forward)}};
}

/// Aimed at the next post, and never rolled, so that it meets both plumb posts.
Instance panel_instance(const Spline& line, const Post& from, const Post& to, const PanelRange& range) {
    const Vec3 chord = to.position - from.position;
    const Vec3 forward = unit_or(chord, z_axis);
    const Vec3 left = level_left(forward);
    const double stretch = glm::length(chord) / range.length;
    return {line.wrapped(from.distance),
            {from.position - forward * (range.start * stretch),
             Pose::rotation_to(left, glm::cross(forward, left), forward),
             {1, 1, stretch}}};
}

void check_panel(const MeshData& panel, Diagnostics& diagnostics) {
    check_has_length(panel);
    const double width = panel.bounds.size().x;
    if (width > sideways_ratio * panel.tile_length()) {
        diagnostics.warnings.push_back(
            {WarningKind::sideways, fmt::format("{}: the panel is {:.3g} m across the path and only {:.3g} m along it; "
                                                "if it stands sideways, turn it with --axis x",
                                                panel.file, width, panel.tile_length())});
    }
}

/// With neither a panel nor a spacing, `true_length` is 0, and no length is wrong.
void warn_of_runs(const FenceLayout& layout, double true_length, LayerPlan& layer, Diagnostics& diagnostics) {
    for (const auto& [run, chord, even] : layout.runs) {
        if (chord > 0 && true_length > 0) {
            note_stretch(layer, chord / true_length, run.from, run.to, diagnostics);
        }
        if (!even) {
            diagnostics.warnings.push_back(
                {WarningKind::uneven,
                 fmt::format(
                     "{}: from {:.2f} m to {:.2f} m the posts could not be set equally far apart; try a shorter "
                     "spacing, or mark the tightest bend as a corner",
                     layer.name, run.from, run.to),
                 run.from, run.to});
        }
    }
}

std::vector<InstanceSet> instance_sets(const Path& path, const FenceMeshes& meshes, const PanelRange& range,
                                       const std::shared_ptr<const FenceLayout>& layout) {
    const double post_z = meshes.post ? meshes.post->data()->post_z : 0;
    const auto post = [=](std::size_t index) { return post_instance(path.spline(), layout->posts[index], post_z); };
    const auto panel = [=](std::size_t index) {
        const std::size_t first = layout->panels[index];
        return panel_instance(path.spline(), layout->posts[first], layout->posts[(first + 1) % layout->posts.size()],
                              range);
    };
    return {{Part::post, {meshes.post ? meshes.post->data() : nullptr}, layout->posts.size(), post},
            {Part::panel, {meshes.panel ? meshes.panel->data() : nullptr}, layout->panels.size(), panel}};
}

}  // namespace

Layer fence(const std::vector<Path>& paths, const FenceMeshes& meshes, const FenceOptions& options,
            Diagnostics& diagnostics) {
    PanelRange range{0, options.spacing};
    if (meshes.panel) {
        check_panel(*meshes.panel->data(), diagnostics);
        range = {meshes.panel->data()->tile_start, meshes.panel->data()->tile_length()};
    }
    const double spacing = options.spacing > 0 ? options.spacing : range.length;
    if (!(spacing > 0) && options.layout.count == 0) {
        throw Error("a fence needs a panel, a spacing or a count, to know how far apart its posts are");
    }
    LayerPlan layer = start_layer(paths, options.layout, "fence");
    for (const Path& path : paths) {
        const auto layout = std::make_shared<const FenceLayout>(lay_out_fence(path.spline(), spacing, options.layout));

        warn_of_runs(*layout, range.length, layer, diagnostics);
        layer.pieces += layout->panels.size();
        layer.instancing = options.instancing;
        std::ranges::move(instance_sets(path, meshes, range.length > 0 ? range : PanelRange{}, layout),
                          std::back_inserter(layer.rigid));
    }
    return Layer(std::make_shared<const LayerPlan>(std::move(layer)));
}

}  // namespace splinecast
