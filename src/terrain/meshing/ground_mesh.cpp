#include "terrain/meshing/ground_mesh.hpp"

#include <atomic>
#include <map>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "splinecast/diagnostics.hpp"
#include "terrain/earthworks/breaklines.hpp"

namespace splinecast {
namespace {

/// A cliff becomes a line a hair to each side of it. Those overrun its ends, so that they meet the next cliff's.
std::vector<Segment> with_cliffs_doubled(Breaklines lines, double hair) {
    for (const auto& [from, to] : lines.cliffs) {
        const Vec2 along = glm::normalize(to - from) * hair;
        for (const Vec2 aside : {quarter_turned(along), -quarter_turned(along)}) {
            lines.creases.push_back({from - along + aside, to + along + aside});
        }
    }
    return std::move(lines.creases);
}

/// A patch is small enough to stay in a core's cache, and there are enough of them to share among threads.
double longest_patch_side(const Ground& ground, const Rectangle& region) {
    constexpr double most_cells = 256;
    constexpr double fewest_patches = 3;
    constexpr double most_patches = 256;
    const double longer = std::max(region.size().x, region.size().y);
    return std::clamp(most_cells * ground.spacing(), longer / most_patches, longer / fewest_patches);
}

/// Gives each vertex that several patches share the lowest of its heights.
void level_borders(std::vector<PatchMesh>& patches) {
    std::map<std::pair<int, int>, double> lowest;
    for (int pass = 0; pass < 2; ++pass) {
        for (PatchMesh& patch : patches) {
            for (std::size_t i = 0; i < patch.points.size(); ++i) {
                if (const LatticePoint& point = patch.points[i]; patch.is_on_border(point)) {
                    double& shared = lowest.try_emplace({point.x, point.y}, patch.heights[i]).first->second;
                    shared = patch.heights[i] = std::min(shared, patch.heights[i]);
                }
            }
        }
    }
}

}  // namespace

Triangle GroundMesh::corners_of(const PatchMesh& patch, std::size_t triangle) const {
    const auto corner = [&](std::size_t i) {
        const Triangulation::Vertex vertex = patch.triangles[triangle].at(i);
        return at_height(gauge.lattice().place_of(patch.points[vertex]), patch.heights[vertex]);
    };
    return {corner(0), corner(1), corner(2)};
}

GroundMesh mesh_of(const CarvedGround& ground, Breaklines lines, const GroundMeshOptions& options) {
    const Lattice lattice(options.region, options.origin);
    GroundMesh mesh{{ground, lattice, options.tolerance}};
    append_breaklines(ground, options.region, options.tolerance, lines);
    const std::vector<GroundPatch> patches = patches_of(
        {options.region, longest_patch_side(ground, options.region), options.chunk_side, in_plan(ground.bounds().min)},
        lattice, with_cliffs_doubled(std::move(lines), mesh.gauge.hair()));

    const std::uint64_t most = std::min<std::uint64_t>(options.most_triangles, limits::terrain_triangles);
    std::atomic<std::uint64_t> triangles{0};
    const std::function<void()> count_vertex = [&] {
        if (triangles.fetch_add(2) > most) {
            throw Error(
                fmt::format("the terrain would have more than the limit of {} triangles; keep less of it with "
                            "--margin, or use a larger --terrain-tolerance",
                            most));
        }
    };
    mesh.patches.resize(patches.size());
    ProgressMeter progress("meshing the ground", patches.size());
    parallel_in_order(patches.size(), [&](std::size_t patch, std::size_t /*worker*/) {
        mesh.patches[patch] = mesh_patch(patches[patch], mesh.gauge, count_vertex);
        progress.advance();
    });
    level_borders(mesh.patches);
    return mesh;
}

}  // namespace splinecast
