// Tangents are moved by the bend's Jacobian, and normals by its cofactors. Eight vertices are bent at a time; without
// contraction, a vertex gets the same bits in any lane.
#include "generate/bend/bend_slice.hpp"

#include <algorithm>
#include <cstring>

namespace splinecast {
namespace {

/// A scale below this fraction of the largest is raised to it for shading, so that the Jacobian keeps its rank.
constexpr double least_scale_share = 1e-4;

/// Inside a fold the surface runs backward. It is shaded as if it still advanced at this fraction of the usual pace.
constexpr double least_advance_share = 1e-3;

/// Squared lengths that a float can take the root of and divide by.
constexpr float least_square = 1e-30F;
constexpr float most_square = 1e30F;

constexpr std::size_t lane_count = SlicedPrimitive::padding;
using Floats = float __attribute__((vector_size(lane_count * sizeof(float))));
using Four = float __attribute__((vector_size(4 * sizeof(float))));

/// A vector for each of eight vertices. Bare `Floats` are only ever passed by reference, since how they would be passed
/// by value depends on the processor.
struct Lanes {
    Floats x;
    Floats y;
    Floats z;
};

[[gnu::always_inline]] inline Lanes operator+(const Lanes& a, const Lanes& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

[[gnu::always_inline]] inline Lanes operator+(const glm::vec3& a, const Lanes& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

[[gnu::always_inline]] inline Lanes times(const glm::vec3& a, const Floats& k) {
    return {a.x * k, a.y * k, a.z * k};
}

[[gnu::always_inline]] inline Lanes cross(const Lanes& a, const Lanes& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

[[gnu::always_inline]] inline Lanes load(const float* x, const float* y, const float* z) {
    using Unaligned [[gnu::aligned(sizeof(float)), gnu::may_alias]] = Floats;
    return {*reinterpret_cast<const Unaligned*>(x), *reinterpret_cast<const Unaligned*>(y),
            *reinterpret_cast<const Unaligned*>(z)};
}

[[gnu::always_inline]] inline Lanes unit_lanes_or(const Lanes& v, const glm::vec3& fallback) {
    const Floats square = v.x * v.x + v.y * v.y + v.z * v.z;
    Floats length;
#pragma omp simd
    for (std::size_t lane = 0; lane < lane_count; ++lane) {
        length[lane] = std::sqrt(square[lane]);
    }
    const Floats scale = 1 / length;
    const auto sound = (square >= least_square) & (square <= most_square);
    return {sound ? v.x * scale : fallback.x, sound ? v.y * scale : fallback.y, sound ? v.z * scale : fallback.z};
}

/// Writes the first `count` of the vectors, end to end.
[[gnu::always_inline]] inline void store(const Lanes& v, std::size_t count, glm::vec3* out) {
    if (count < lane_count) {
        for (std::size_t lane = 0; lane < count; ++lane) {
            out[lane] = {v.x[lane], v.y[lane], v.z[lane]};
        }
        return;
    }
    // NOLINTBEGIN(readability-magic-numbers): they are lanes. Each half of the eight is interleaved by itself.
    const Floats xy = __builtin_shufflevector(v.x, v.y, 0, 2, 8, 10, 4, 6, 12, 14);
    const Floats yz = __builtin_shufflevector(v.y, v.z, 1, 3, 9, 11, 5, 7, 13, 15);
    const Floats zx = __builtin_shufflevector(v.z, v.x, 0, 2, 9, 11, 4, 6, 13, 15);
    const Floats first = __builtin_shufflevector(xy, zx, 0, 2, 8, 10, 4, 6, 12, 14);
    const Floats second = __builtin_shufflevector(yz, xy, 0, 2, 9, 11, 4, 6, 13, 15);
    const Floats third = __builtin_shufflevector(zx, yz, 1, 3, 9, 11, 5, 7, 13, 15);
    const auto put = [out](std::size_t place, const Four& four) {
        std::memcpy(&out->x + 4 * place, &four, sizeof four);
    };
    put(0, __builtin_shufflevector(first, first, 0, 1, 2, 3));
    put(1, __builtin_shufflevector(second, second, 0, 1, 2, 3));
    put(2, __builtin_shufflevector(third, third, 0, 1, 2, 3));
    put(3, __builtin_shufflevector(first, first, 4, 5, 6, 7));
    put(4, __builtin_shufflevector(second, second, 4, 5, 6, 7));
    put(5, __builtin_shufflevector(third, third, 4, 5, 6, 7));
    // NOLINTEND(readability-magic-numbers)
}

/// The Jacobian's third column.
[[gnu::always_inline]] inline Lanes per_z_at(const SliceMap& map, const Lanes& at) {
    const Lanes per_z = map.per_z + times(map.per_z_x, at.x) + times(map.per_z_y, at.y);
    const Floats short_by = map.least_advance - (per_z.x * map.ahead.x + per_z.y * map.ahead.y + per_z.z * map.ahead.z);
    return per_z + times(map.ahead, short_by > 0 ? short_by : 0);
}

[[gnu::always_inline]] inline void bend_vertices(const SliceMap& map, const SlicedPrimitive& from, std::size_t first,
                                                 std::size_t end, Geometry& out, std::size_t base) {
    for (std::size_t i = first; i < end; i += lane_count) {
        const std::size_t count = std::min(lane_count, end - i);
        const Lanes at = load(&from.x[i], &from.y[i], &from.y[i]);
        store(map.position + (map.position_rest + (times(map.across, at.x) + times(map.up, at.y))), count,
              &out.positions[base + i]);
        const Lanes per_z = per_z_at(map, at);
        const Lanes normal = load(&from.normal[0][i], &from.normal[1][i], &from.normal[2][i]);
        const Lanes in_plane = times(map.per_y, normal.x) + times(map.per_x, -normal.y);
        store(unit_lanes_or(cross(in_plane, per_z) + times(map.ahead, map.area * normal.z), map.ahead), count,
              &out.normals[base + i]);
        if (!out.tangents.empty()) {
            const Lanes own = load(&from.tangent[0][i], &from.tangent[1][i], &from.tangent[2][i]);
            const Lanes tangent = unit_lanes_or(times(map.per_x, own.x) + times(map.per_y, own.y) +
                                                    Lanes{per_z.x * own.z, per_z.y * own.z, per_z.z * own.z},
                                                map.ahead);
            for (std::size_t lane = 0; lane < count; ++lane) {
                out.tangents[base + i + lane] = {tangent.x[lane], tangent.y[lane], tangent.z[lane],
                                                 from.tangent[3][i + lane]};
            }
        }
    }
}

// The oldest x86-64 has only four lanes, so newer processors get a copy of their own.
// `target_clones` would be shorter, but Clang 16 fails to link it and ThreadSanitizer to start it.
#ifdef __x86_64__
[[gnu::target("avx2")]] void bend_with_avx2(const SliceMap& map, const SlicedPrimitive& from, std::size_t first,
                                            std::size_t end, Geometry& out, std::size_t base) {
    bend_vertices(map, from, first, end, out, base);
}
#endif

}  // namespace

SliceMap::SliceMap(const Section& section, double stretch, const Vec3& origin)
    : position(section.origin - origin),
      position_rest(section.origin - origin - Vec3(position)),
      across(section.across),
      up(section.up) {
    // Only directions come from the Jacobian, so it may be scaled to suit floats.
    const double largest = std::max({section.scale.x, section.scale.y, stretch});
    const Vec3 scale = glm::max(Vec3(section.scale, stretch) / largest, least_scale_share);
    per_x = section.unit_across * scale.x;
    per_y = section.unit_up * scale.y;
    per_z = section.forward * scale.z;
    per_z_x = section.across_rate * scale.z;
    per_z_y = section.up_rate * scale.z;

    const Vec3 plane = glm::cross(section.unit_across, section.unit_up);
    const double plane_area = glm::length(plane);
    ahead = plane / plane_area;
    area = static_cast<float>(plane_area * scale.x * scale.y);
    least_advance = static_cast<float>(least_advance_share * scale.z);
}

void bend_slice(const SliceMap& map, const SlicedPrimitive& primitive, std::size_t group, Geometry& out,
                std::size_t base) {
    if (const std::size_t first = primitive.group_starts[group], end = primitive.group_starts[group + 1]; first < end) {
#ifdef __x86_64__
        if (__builtin_cpu_supports("avx2")) {
            bend_with_avx2(map, primitive, first, end, out, base);
            return;
        }
#endif
        bend_vertices(map, primitive, first, end, out, base);
    }
}

}  // namespace splinecast
