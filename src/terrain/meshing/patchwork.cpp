#include "terrain/meshing/patchwork.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

/// The lines that part the patches along one axis, and the chunk of the patch after each.
struct Partings {
    std::vector<int> lines;
    std::vector<std::size_t> chunks;

    Partings(const PatchworkOptions& options, const Lattice& lattice, int axis) {
        constexpr double least_share = 1e-6;  // A chunk's border this near to the region's is taken to be on it.
        const double side = options.chunk_side;
        const double end = options.region.max[axis];
        const double corner = options.chunk_corner[axis];
        const auto line_at = [&](double coordinate) { return lattice.point_at(lattice.origin + coordinate)[axis]; };
        double start = options.region.min[axis];
        lines = {line_at(start - lattice.origin[axis])};
        for (std::size_t chunk = 0; start < end; ++chunk) {
            double stop = side > 0 ? corner + side * (std::floor((start - corner) / side + least_share) + 1) : end;
            stop = stop < end - least_share * side ? stop : end;
            const double parts = std::max(1.0, std::ceil((stop - start) / options.longest_side - least_share));
            for (int part = 1; part <= parts; ++part) {
                if (const int line = line_at(std::lerp(start, stop, part / parts) - lattice.origin[axis]);
                    line > lines.back()) {
                    lines.push_back(line);
                    chunks.push_back(chunk);
                }
            }
            start = stop;
        }
    }

    /// The patch that holds a coordinate, or the nearest.
    [[nodiscard]] std::size_t patch_at(double coordinate) const {
        return static_cast<std::size_t>(std::upper_bound(lines.begin() + 1, lines.end() - 1, coordinate) -
                                        lines.begin() - 1);
    }
};

class Patchwork {
public:
    Patchwork(const PatchworkOptions& options, const Lattice& lattice)
        : lattice_(lattice), axes_{Partings(options, lattice, 0), Partings(options, lattice, 1)} {
        const auto& [across, down] = axes_;
        for (std::size_t row = 0; row < down.chunks.size(); ++row) {
            for (std::size_t column = 0; column < across.chunks.size(); ++column) {
                patches_.push_back({{across.lines[column], down.lines[row]},
                                    {across.lines[column + 1], down.lines[row + 1]},
                                    down.chunks[row] * (across.chunks.back() + 1) + across.chunks[column]});
            }
        }
    }

    /// Cuts a breakline wherever it passes from one patch to the next.
    void add(const Segment& line) {
        const Vec2 from = (line[0] - lattice_.origin) / lattice_.step;
        const Vec2 to = (line[1] - lattice_.origin) / lattice_.step;
        shares_ = {0, 1};
        for (int axis = 0; axis < 2; ++axis) {
            const std::vector<int>& lines = axes_.at(static_cast<std::size_t>(axis)).lines;
            const auto [low, high] = std::minmax({from[axis], to[axis]});
            for (auto own = std::ranges::upper_bound(lines, low); own != lines.end() && *own < high; ++own) {
                shares_.push_back((*own - from[axis]) / (to[axis] - from[axis]));
            }
        }
        std::ranges::sort(shares_);
        for (std::size_t i = 0; i + 1 < shares_.size(); ++i) {
            add_part(glm::mix(from, to, shares_[i]), glm::mix(from, to, shares_[i + 1]));
        }
    }

    [[nodiscard]] std::vector<GroundPatch> finish() && {
        std::ranges::stable_sort(patches_, {}, &GroundPatch::chunk);
        return std::move(patches_);
    }

private:
    [[nodiscard]] GroundPatch& patch_at(const Vec2& point) {
        return patches_[axes_[1].patch_at(point.y) * axes_[0].chunks.size() + axes_[0].patch_at(point.x)];
    }

    /// An end that is a step or two inside a border is put on it, where a patch's neighbour will have it too.
    void add_part(const Vec2& from, const Vec2& to) {
        constexpr double snap = 2;
        const Vec2 middle = (from + to) / 2.0;
        GroundPatch& patch = patch_at(middle);
        if (!Rectangle{patch.low, patch.high}.grown(snap).meets({middle, middle})) {
            return;
        }
        const auto snapped = [&](const Vec2& end) {
            const Vec2 raised = glm::mix(end, Vec2(patch.high), glm::greaterThan(end, Vec2(patch.high) - snap));
            const LatticePoint point(
                glm::round(glm::mix(raised, Vec2(patch.low), glm::lessThan(end, Vec2(patch.low) + snap))));
            share_with_neighbours(point, patch);
            return point;
        };
        patch.breaklines.push_back({snapped(from), snapped(to)});
    }

    void share_with_neighbours(const LatticePoint& point, const GroundPatch& patch) {
        if (glm::any(glm::equal(point, patch.low)) || glm::any(glm::equal(point, patch.high))) {
            patch_at(Vec2(point) - 0.5).border_points.push_back(point);
            patch_at(Vec2(point) + 0.5).border_points.push_back(point);
        }
    }

    Lattice lattice_;
    std::array<Partings, 2> axes_;
    std::vector<GroundPatch> patches_;
    std::vector<double> shares_;
};

}  // namespace

Lattice::Lattice(const Rectangle& region, const Vec2& own_origin) : origin(own_origin) {
    const Vec2 reach = glm::max(glm::abs(region.min - origin), glm::abs(region.max - origin));
    step = std::exp2(std::ceil(std::log2(std::max(reach.x, reach.y))) - std::numeric_limits<float>::digits);
}

std::vector<GroundPatch> patches_of(const PatchworkOptions& options, const Lattice& lattice,
                                    const std::vector<Segment>& breaklines) {
    if (const Vec2 chunks = glm::ceil(options.region.size() / options.chunk_side);
        options.chunk_side > 0 && chunks.x * chunks.y > limits::chunks) {
        throw Error(fmt::format("this would make {:.10g} chunks, past the limit of {}; use a larger --chunk-length",
                                chunks.x * chunks.y, limits::chunks));
    }
    Patchwork patchwork(options, lattice);
    const Rectangle near = options.region.grown(2 * lattice.step);
    for (const Segment& line : breaklines) {
        stop_if_cancelled();
        if (near.meets({glm::min(line[0], line[1]), glm::max(line[0], line[1])})) {
            patchwork.add(line);
        }
    }
    return std::move(patchwork).finish();
}

}  // namespace splinecast
