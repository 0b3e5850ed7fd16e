#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "generate/folds.hpp"
#include "generate/layer_plan.hpp"
#include "generate/swept_mesh.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {
namespace {

Tiling fit_tiles(const Run& run, const Tile& tile, const LayoutOptions& options) {
    const double exact = run.length() / tile.length();
    const double nearest = std::max(1.0, std::round(exact));
    const double slack = exact * piece_length_noise + tile.noise / tile.length();
    const bool fills_run = options.count > 0 || options.fit == Fit::stretch || std::abs(exact - nearest) <= slack;
    double count = options.count > 0 ? static_cast<double>(options.count) : nearest;
    if (!fills_run) {
        count = options.fit == Fit::cut ? std::ceil(exact) : std::floor(exact);
    }
    check_piece_count(count, "tiles", "use a longer tile or a shorter path");
    if (count == 0) {
        throw Error(fmt::format("no whole tile of {:.6g} m fits in {:.6g} m; use --fit stretch or --fit cut",
                                tile.length(), run.length()));
    }
    return {.run = run,
            .count = static_cast<std::size_t>(count),
            .step = fills_run ? run.length() / count : tile.length(),
            .fills_run = fills_run,
            .clipped = !fills_run && options.fit == Fit::cut};
}

void warn_of_folds(const SweptMesh& mesh, const Run& laid, const std::string& layer, double tolerance,
                   Diagnostics& diagnostics) {
    for (const Fold& fold : find_folds(mesh.bend(), mesh.shape().outline, laid, mesh.shape().radius())) {
        if (fold.depth > tolerance) {
            diagnostics.warnings.push_back(
                {WarningKind::fold,
                 fmt::format("{}: from {:.2f} m to {:.2f} m the mesh is wider than the bend allows, and folds over by "
                             "{:.2f} m; ease the bend or narrow the mesh",
                             layer, fold.from, fold.to, fold.depth),
                 fold.from, fold.to});
        }
    }
}

}  // namespace

Layer sweep(const std::vector<Path>& paths, const Mesh& tile, const SweepOptions& options, Diagnostics& diagnostics) {
    if (!(options.cuts.tolerance > 0 && options.cuts.max_angle > 0)) {
        throw Error("a sweep's tolerance and largest angle must be above 0");
    }
    check_has_length(*tile.data());
    LayerPlan layer = start_layer(paths, options.layout, "sweep");
    for (const Path& path : paths) {
        Tile ready(*tile.data());
        const double true_length = ready.length();
        const Tiling tiling = fit_tiles({0, path.length(), path.closed()}, ready, options.layout);
        const std::size_t whole_tiles = tiling.count - (tiling.clipped ? 1 : 0);
        check_triangle_count(static_cast<double>(whole_tiles * tile.triangle_count()), options.cuts.max_triangles);

        const auto mesh = std::make_shared<const SweptMesh>(path, std::move(ready), tiling, options.cuts, layer.origin);
        check_triangle_count(static_cast<double>(mesh->triangle_count()), options.cuts.max_triangles);
        layer.bent.push_back(mesh);
        layer.pieces += tiling.count;

        const Run laid{tiling.run.from, std::min(tiling.run.to, tiling.joint(tiling.count))};
        note_stretch(layer, tiling.step / true_length, laid.from, laid.to, diagnostics);
        warn_of_folds(*mesh, laid, layer.name, options.cuts.tolerance, diagnostics);
    }
    return Layer(std::make_shared<const LayerPlan>(std::move(layer)));
}

}  // namespace splinecast
