// Poses a fence's posts and panels.
#include <fmt/core.h>

#include "core/limits.hpp"
#include "generate/rigid/fence_layout.hpp"
#include "generate/rigid/rigid_collider.hpp"
#include "generate/rigid/wires.hpp"
#include "layout/layer_setup.hpp"

namespace splinecast {
namespace {

/// A panel more than this many times as wide as it is long probably runs along x in its file.
constexpr double sideways_ratio = 2;

/// The z range of a panel that reaches from one post to the next.
struct PanelRange {
    double start = 0;
    double length = 1;
};

/// One route's fence. Instances are worked out from this as they are asked for.
struct LaidFence {
    Line line;
    FenceLayout layout;
    std::vector<PanelRange> ranges;  // One for each variant.
    std::array<double, 2> post_zs;   // The `post_z` of the plain post's mesh, and of the corner post's.
    Slope slope;
    bool bisects;  // A post at a kink faces halfway round it, so that the wires on both sides keep apart.

    [[nodiscard]] bool is_corner(std::size_t post) const {
        return std::ranges::binary_search(layout.corner_posts, post);
    }

    [[nodiscard]] Instance post(std::size_t index) const {
        const Post& at = layout.posts[index];
        const bool ends_run = !std::ranges::binary_search(layout.panels, index) && index > 0;
        const Approach approach = ends_run ? Approach::arriving : Approach::leaving;
        const auto tangent = [&](Approach way) { return line.curve().tangent(line.curve().locate(at.distance, way)); };
        Vec3 heading = tangent(approach);
        if (bisects) {
            const auto level = [&](Approach way) { return unit_or(perpendicular_to(y_axis, tangent(way)), Vec3(0)); };
            heading = unit_or(level(Approach::arriving) + level(Approach::leaving), heading);
        }
        const Vec3 left =
            glm::normalize(perpendicular_to(y_axis, level_left(heading))) * (line.is_turned() ? -1.0 : 1.0);
        const Vec3 forward = glm::cross(left, y_axis);
        return {
            line.path_distance(at.distance, approach),
            {at.position - forward * post_zs.at(is_corner(index) ? 1 : 0), Pose::rotation_to(left, y_axis, forward)},
            0,
            line.lift_at(at.distance)};
    }

    /// A panel is never rolled, so that it meets both plumb posts.
    [[nodiscard]] Instance panel(std::size_t index) const {
        const Post& first = layout.posts[layout.panels[index]];
        Vec3 from = first.position;
        Vec3 to = layout.posts[(layout.panels[index] + 1) % layout.posts.size()].position;
        if (line.is_turned()) {
            std::swap(from, to);
        }
        if (slope == Slope::step) {
            from.y = to.y = std::min(from.y, to.y);
        }
        const PanelRange& range = ranges[layout.picks[index]];
        const Vec3 per_z = (to - from) / range.length;
        const double shear = slope == Slope::rake ? per_z.y : 0;
        const Vec3 along = per_z - y_axis * shear;
        const Vec3 forward = unit_or(along, z_axis);
        const Vec3 left = level_left(forward);
        return {line.path_distance(first.distance),
                {from - per_z * range.start,
                 Pose::rotation_to(left, glm::cross(forward, left), forward),
                 {1, 1, glm::length(along)}},
                shear,
                line.lift_at(first.distance)};
    }
};

PanelRange checked_range(const MeshData& panel, Diagnostics& diagnostics) {
    check_has_length(panel);
    const double width = panel.bounds.size().x;
    if (width > sideways_ratio * panel.tile_length()) {
        diagnostics.warnings.push_back(
            {WarningKind::sideways, fmt::format("{}: the panel is {:.3g} m across the path and only {:.3g} m along it; "
                                                "if it stands sideways, turn it with --axis x",
                                                panel.file, width, panel.tile_length())});
    }
    return {panel.tile_start, panel.tile_length()};
}

/// `spacing_ratio` is a spacing divided by its panel's true length, for the worst panel. It is 0 if there is neither a
/// panel nor a spacing to give a true length.
void warn_of_runs(const LaidFence& fence, const Subject& subject, double spacing_ratio, LayerPlan& layer,
                  Diagnostics& diagnostics) {
    for (const auto& [run, factor, uneven] : fence.layout.runs) {
        const Interval place = on_path(fence.line, run);
        if (spacing_ratio > 0) {
            note_stretch(layer, factor * spacing_ratio, subject, place, diagnostics);
        }
        if (uneven) {
            subject.warn(WarningKind::uneven, on_path(fence.line, *uneven),
                         "the posts could not be set equally far apart; try a shorter spacing, or mark the tightest "
                         "bend as a corner",
                         diagnostics);
        }
    }
}

void add_instances(const std::shared_ptr<const LaidFence>& fence, const FenceMeshes& meshes, const Chunking& chunking,
                   LayerPlan& layer) {
    InstanceSet posts{
        Part::post, {meshes.post ? meshes.post->data() : nullptr}, fence->layout.posts.size(), [=](std::size_t index) {
            return fence->post(index);
        }};
    if (meshes.corner_post) {
        posts.meshes.push_back(meshes.corner_post->data());
        for (std::size_t i = 0; i < posts.count; ++i) {
            posts.picks.push_back(fence->is_corner(i) ? 1 : 0);
        }
    }
    InstanceSet panels{Part::panel, mesh_list(meshes.panels), fence->layout.panels.size(),
                       [=](std::size_t index) { return fence->panel(index); }};
    if (meshes.panels.size() > 1) {
        panels.picks = fence->layout.picks;
    }
    panels.sheared = fence->slope == Slope::rake;
    posts.footing = panels.footing = fence->line.footing();
    posts.chunking = panels.chunking = chunking;
    layer.pieces += panels.count;
    layer.instances.push_back(std::move(posts));
    layer.instances.push_back(std::move(panels));
}

std::vector<WireSpan> wire_spans(const LaidFence& fence, const Route& route, const std::vector<Vec2>& places) {
    const FenceLayout& layout = fence.layout;
    std::vector<WireSpan> spans;
    for (const std::size_t first : layout.panels) {
        const std::array indices{first, (first + 1) % layout.posts.size()};
        const std::array posts{fence.post(indices[0]), fence.post(indices[1])};
        for (const Vec2& place : places) {
            const auto end = [&](std::size_t i) {
                return layout.posts[indices.at(i)].position + posts.at(i).pose.rotation * Vec3(place, 0);
            };
            spans.push_back(
                {end(0), end(1), {posts[0].distance, posts[1].distance}, route.chunking.at(posts[0].distance)});
        }
    }
    return spans;
}

}  // namespace

Layer fence(const std::vector<Path>& paths, const FenceMeshes& meshes, const FenceOptions& options,
            Diagnostics& diagnostics) {
    check_finite("the spacing", {options.spacing});
    const std::size_t count = options.layout.count;
    const bool has_spacing = options.spacing > 0;
    if (meshes.panels.empty() && !has_spacing && count == 0 && !options.posts_at_points) {
        throw Error("a fence needs a panel, a spacing or a count, to know how far apart its posts are");
    }
    check_wires(options.wires);
    std::vector<PanelRange> ranges(meshes.panels.empty() ? 1 : 0, {0, has_spacing ? options.spacing : 1});
    std::ranges::transform(meshes.panels, std::back_inserter(ranges),
                           [&](const Mesh& panel) { return checked_range(*panel.data(), diagnostics); });
    const auto spacing_of = [&](const PanelRange& range) { return has_spacing ? options.spacing : range.length; };
    const PanelRange worst = std::ranges::max(
        ranges, {}, [&](const PanelRange& range) { return std::abs(spacing_of(range) / range.length - 1); });

    LayerPlan layer = start_layer(paths, options.layout, "fence");
    layer.instancing = options.instancing;
    layer.is_rigid = true;
    const Picker picker(options.layout, meshes.panels);
    const std::vector<Route> routes =
        plan_routes(paths, options.layout, Drape::line, {.across = span_across(meshes.panels)}, layer, diagnostics);
    const double panels =
        count > 0 ? static_cast<double>(count) * static_cast<double>(routes.size())
                  : std::floor(layer.length / spacing_of(std::ranges::min(ranges, {}, &PanelRange::length)));
    check_piece_count(spans_points(options) ? 0 : panels * static_cast<double>(2 + options.wires.places.size()),
                      options.wires.places.empty() ? "posts and panels" : "posts, panels and wires",
                      count > 0 ? "use a smaller --count" : "use a larger spacing or a shorter path");
    const Slope slope = options.layout.upright && options.slope == Slope::tilt ? Slope::rake : options.slope;
    const double post_z = meshes.post ? meshes.post->data()->post_z : 0;
    if (meshes.corner_post && !routes.empty() &&
        std::ranges::all_of(routes, [](const Route& route) { return route.line.corners().empty(); })) {
        Subject{layer.name}.note("--corner-post has no effect, since the line has no corners", diagnostics);
    }
    std::vector<double> spacings;
    std::ranges::transform(ranges, std::back_inserter(spacings), spacing_of);
    Wires wires(options.wires, options.layout.ground);
    for (std::size_t i = 0; i < routes.size(); ++i) {
        const auto laid = std::make_shared<const LaidFence>(LaidFence{
            routes[i].line,
            lay_out_fence(routes[i], spacings, picker.for_route(i), slope != Slope::tilt, options, diagnostics),
            ranges,
            {post_z, meshes.corner_post ? meshes.corner_post->data()->post_z : post_z},
            slope,
            !options.wires.places.empty()});
        warn_of_runs(*laid, routes[i].subject,
                     meshes.panels.empty() && !has_spacing ? 0 : spacing_of(worst) / worst.length, layer, diagnostics);
        add_instances(laid, meshes, routes[i].chunking, layer);
        if (laid->bisects) {
            check_piece_count(static_cast<double>(layer.pieces * options.wires.places.size()), "wires", "use fewer");
            wires.hang(wire_spans(*laid, routes[i], options.wires.places), routes[i].subject, diagnostics);
        }
    }
    std::move(wires).add_to(layer);
    if (layer.pieces == 0) {
        left_empty_by_fit(options.layout, layer, diagnostics);
    }
    add_rigid_collider(layer);
    return finished(std::move(layer));
}

}  // namespace splinecast
