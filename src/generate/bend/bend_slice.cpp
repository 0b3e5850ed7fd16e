// Tangents are moved by the bend's Jacobian, and normals by its cofactors. Many vertices are bent at a time; without
// contraction, a vertex gets the same bits in any lane.
#include "generate/bend/bend_slice.hpp"

#include <algorithm>
#include <cstring>
#include <utility>

namespace splinecast {
namespace {

/// A scale below this fraction of the largest is raised to it for shading, so that the Jacobian keeps its rank.
constexpr double least_scale_share = 1e-4;

/// Inside a fold the surface runs backward. It is shaded as if it still advanced at this fraction of the usual pace.
constexpr double least_advance_share = 1e-3;

/// Squared lengths that a float can take the root of and divide by.
constexpr float least_square = 1e-30F;
constexpr float most_square = 1e30F;

constexpr std::size_t few_lanes = SlicedPrimitive::padding;
constexpr std::size_t many_lanes = 16;

using Four = float __attribute__((vector_size(4 * sizeof(float))));
using Eight = float __attribute__((vector_size(few_lanes * sizeof(float))));
using Sixteen = float __attribute__((vector_size(many_lanes * sizeof(float))));

/// A vector for each of several vertices. Bare `Floats` are only ever passed by reference, since how they would be
/// passed by value depends on the processor.
template <typename Floats>
struct Lanes {
    static constexpr std::size_t count = sizeof(Floats) / sizeof(float);

    Floats x;
    Floats y;
    Floats z;

    [[gnu::always_inline]] static Lanes load(const float* xs, const float* ys, const float* zs) {
        using Unaligned [[gnu::aligned(sizeof(float)), gnu::may_alias]] = Floats;
        return {*reinterpret_cast<const Unaligned*>(xs), *reinterpret_cast<const Unaligned*>(ys),
                *reinterpret_cast<const Unaligned*>(zs)};
    }

    [[gnu::always_inline]] friend Lanes operator+(const Lanes& a, const Lanes& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }

    [[gnu::always_inline]] friend Lanes operator+(const glm::vec3& a, const Lanes& b) {
        return {a.x + b.x, a.y + b.y, a.z + b.z};
    }

    [[nodiscard, gnu::always_inline]] Lanes cross(const Lanes& b) const {
        return {y * b.z - z * b.y, z * b.x - x * b.z, x * b.y - y * b.x};
    }

    [[nodiscard, gnu::always_inline]] Lanes unit_or(const glm::vec3& fallback) const {
        const Floats square = x * x + y * y + z * z;
        Floats length;
#pragma omp simd
        for (std::size_t lane = 0; lane < count; ++lane) {
            length[lane] = std::sqrt(square[lane]);
        }
        const Floats scale = 1 / length;
        // One comparison serves for both limits, since GCC would combine two lane by lane.
        const auto sound = (square <= most_square ? square : 0) >= least_square;
        return {sound ? x * scale : fallback.x, sound ? y * scale : fallback.y, sound ? z * scale : fallback.z};
    }
};

template <typename Floats>
[[gnu::always_inline]] inline Lanes<Floats> times(const glm::vec3& a, const Floats& k) {
    return {a.x * k, a.y * k, a.z * k};
}

// NOLINTBEGIN(readability-magic-numbers): they are lanes.
/// Writes the vectors end to end. Each half of the eight is interleaved by itself.
[[gnu::always_inline]] inline void interleave(const Lanes<Eight>& v, glm::vec3* out) {
    const Eight xy = __builtin_shufflevector(v.x, v.y, 0, 2, 8, 10, 4, 6, 12, 14);
    const Eight yz = __builtin_shufflevector(v.y, v.z, 1, 3, 9, 11, 5, 7, 13, 15);
    const Eight zx = __builtin_shufflevector(v.z, v.x, 0, 2, 9, 11, 4, 6, 13, 15);
    const Eight first = __builtin_shufflevector(xy, zx, 0, 2, 8, 10, 4, 6, 12, 14);
    const Eight second = __builtin_shufflevector(yz, xy, 0, 2, 9, 11, 4, 6, 13, 15);
    const Eight third = __builtin_shufflevector(zx, yz, 1, 3, 9, 11, 5, 7, 13, 15);
    const auto put = [out](std::size_t place, const Four& four) {
        std::memcpy(&out->x + 4 * place, &four, sizeof four);
    };
    put(0, __builtin_shufflevector(first, first, 0, 1, 2, 3));
    put(1, __builtin_shufflevector(second, second, 0, 1, 2, 3));
    put(2, __builtin_shufflevector(third, third, 0, 1, 2, 3));
    put(3, __builtin_shufflevector(first, first, 4, 5, 6, 7));
    put(4, __builtin_shufflevector(second, second, 4, 5, 6, 7));
    put(5, __builtin_shufflevector(third, third, 4, 5, 6, 7));
}
// NOLINTEND(readability-magic-numbers)

/// Writes sixteen floats, from the `First` on, of the vectors laid end to end.
template <std::size_t First, std::size_t... Lane>
[[gnu::always_inline]] inline void interleave_part(const Lanes<Sixteen>& v, glm::vec3* out,
                                                   std::index_sequence<Lane...> /*lanes*/) {
    const Sixteen xy =
        __builtin_shufflevector(v.x, v.y, ((First + Lane) / 3 + ((First + Lane) % 3 == 0 ? 0 : many_lanes))...);
    const Sixteen xyz =
        __builtin_shufflevector(xy, v.z, ((First + Lane) % 3 == 2 ? many_lanes + (First + Lane) / 3 : Lane)...);
    std::memcpy(&out->x + First, &xyz, sizeof xyz);
}

[[gnu::always_inline]] inline void interleave(const Lanes<Sixteen>& v, glm::vec3* out) {
    interleave_part<0>(v, out, std::make_index_sequence<many_lanes>());
    interleave_part<many_lanes>(v, out, std::make_index_sequence<many_lanes>());
    interleave_part<2 * many_lanes>(v, out, std::make_index_sequence<many_lanes>());
}

/// Writes the first `count` of the vectors.
template <typename Floats>
[[gnu::always_inline]] inline void store(const Lanes<Floats>& v, std::size_t count, glm::vec3* out) {
    if (count == Lanes<Floats>::count) {
        interleave(v, out);
        return;
    }
    for (std::size_t lane = 0; lane < count; ++lane) {
        out[lane] = {v.x[lane], v.y[lane], v.z[lane]};
    }
}

/// The Jacobian's third column.
template <typename Floats>
[[gnu::always_inline]] inline Lanes<Floats> per_z_at(const SliceMap& map, const Lanes<Floats>& at) {
    const Lanes<Floats> per_z = map.per_z + times(map.per_z_x, at.x) + times(map.per_z_y, at.y);
    const Floats short_by = map.least_advance - (per_z.x * map.ahead.x + per_z.y * map.ahead.y + per_z.z * map.ahead.z);
    return per_z + times<Floats>(map.ahead, short_by > 0 ? short_by : 0);
}

/// Bends `count` vertices from vertex `i` on, where `count` is at most the number of lanes.
template <typename Floats>
[[gnu::always_inline]] inline void bend_lanes(const SliceMap& map, const SlicedPrimitive& from, std::size_t i,
                                              std::size_t count, Geometry& out, std::size_t base) {
    using Vectors = Lanes<Floats>;
    const auto at = Vectors::load(&from.x[i], &from.y[i], &from.y[i]);
    store(map.position + (map.position_rest + (times(map.across, at.x) + times(map.up, at.y))), count,
          &out.positions[base + i]);
    const Vectors per_z = per_z_at(map, at);
    const auto normal = Vectors::load(&from.normal[0][i], &from.normal[1][i], &from.normal[2][i]);
    const Vectors in_plane = times(map.per_y, normal.x) + times<Floats>(map.per_x, -normal.y);
    store((in_plane.cross(per_z) + times<Floats>(map.ahead, map.area * normal.z)).unit_or(map.ahead), count,
          &out.normals[base + i]);
    if (!out.tangents.empty()) {
        const auto own = Vectors::load(&from.tangent[0][i], &from.tangent[1][i], &from.tangent[2][i]);
        const Vectors along{per_z.x * own.z, per_z.y * own.z, per_z.z * own.z};
        const Vectors tangent = (times(map.per_x, own.x) + times(map.per_y, own.y) + along).unit_or(map.ahead);
        for (std::size_t lane = 0; lane < count; ++lane) {
            out.tangents[base + i + lane] = {tangent.x[lane], tangent.y[lane], tangent.z[lane],
                                             from.tangent[3][i + lane]};
        }
    }
}

[[gnu::always_inline]] inline void bend_vertices(const SliceMap& map, const SlicedPrimitive& from, std::size_t first,
                                                 std::size_t end, Geometry& out, std::size_t base) {
    for (std::size_t i = first; i < end; i += few_lanes) {
        bend_lanes<Eight>(map, from, i, std::min(few_lanes, end - i), out, base);
    }
}

// The oldest x86-64 has only four lanes, so newer processors get copies of their own.
// `target_clones` would be shorter, but Clang 16 fails to link it and ThreadSanitizer to start it.
#ifdef __x86_64__
[[gnu::target("avx2")]] void bend_with_avx2(const SliceMap& map, const SlicedPrimitive& from, std::size_t first,
                                            std::size_t end, Geometry& out, std::size_t base) {
    bend_vertices(map, from, first, end, out, base);
}

/// It needs sixteen vertices or more, since its last step overlaps the one before in order to be full.
[[gnu::target("avx512f")]] void bend_with_avx512(const SliceMap& map, const SlicedPrimitive& from, std::size_t first,
                                                 std::size_t end, Geometry& out, std::size_t base) {
    for (std::size_t i = first; i < end; i += many_lanes) {
        bend_lanes<Sixteen>(map, from, std::min(i, end - many_lanes), many_lanes, out, base);
    }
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
        // AVX-512 slows the clock of processors that are too old to have VBMI.
        if (end - first >= many_lanes && __builtin_cpu_supports("avx512vbmi")) {
            bend_with_avx512(map, primitive, first, end, out, base);
            return;
        }
        if (__builtin_cpu_supports("avx2")) {
            bend_with_avx2(map, primitive, first, end, out, base);
            return;
        }
#endif
        bend_vertices(map, primitive, first, end, out, base);
    }
}

}  // namespace splinecast
