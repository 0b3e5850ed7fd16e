// Tangents are moved by the bend's Jacobian, and normals by its cofactors. The loops have no branches, so they
// vectorise; without contraction, a vertex gets the same bits in any lane.
#include "generate/bend/bend_slice.hpp"

#include <algorithm>

namespace splinecast {
namespace {

/// A scale below this fraction of the largest is raised to it for shading, so that the Jacobian keeps its rank.
constexpr double least_scale_share = 1e-4;

/// Inside a fold the surface runs backward. It is shaded as if it still advanced at this fraction of the usual pace.
constexpr double least_advance_share = 1e-3;

/// Squared lengths that a float can take the root of and divide by.
constexpr float least_square = 1e-30F;
constexpr float most_square = 1e30F;

/// glm's vectors hold their components in unions, which keeps GCC from vectorising a loop over them.
struct Lanes {
    float x;
    float y;
    float z;
};

inline Lanes lanes(const glm::vec3& v) {
    return {v.x, v.y, v.z};
}

inline Lanes operator+(Lanes a, Lanes b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

inline Lanes operator*(Lanes a, float k) {
    return {a.x * k, a.y * k, a.z * k};
}

inline float dot(Lanes a, Lanes b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

inline Lanes cross(Lanes a, Lanes b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

inline Lanes unit_lanes_or(Lanes v, Lanes fallback) {
    const float square = dot(v, v);
    const Lanes unit = v * (1 / std::sqrt(square));
    const bool sound = square == std::min(most_square, std::max(least_square, square));
    return {sound ? unit.x : fallback.x, sound ? unit.y : fallback.y, sound ? unit.z : fallback.z};
}

inline void store(Lanes v, float* out) {
    out[0] = v.x;
    out[1] = v.y;
    out[2] = v.z;
}

/// The Jacobian's third column.
inline Lanes per_z_at(const SliceMap& map, float x, float y) {
    const Lanes per_z = lanes(map.per_z) + lanes(map.per_z_x) * x + lanes(map.per_z_y) * y;
    return per_z + lanes(map.ahead) * std::max(0.0F, map.least_advance - dot(per_z, lanes(map.ahead)));
}

// `map` is copied, and `out` is restricted, so that the compiler knows that no store changes what the loop reads.

[[gnu::always_inline]] inline void bend_positions(const SliceMap map, const SlicedPrimitive& from, std::size_t first,
                                                  std::size_t end, float* __restrict out) {
    const float* x = from.x.data();
    const float* y = from.y.data();
    for (std::size_t i = first; i < end; ++i) {
        store(lanes(map.across) * x[i] + lanes(map.up) * y[i] + lanes(map.position_rest) + lanes(map.position),
              out + 3 * i);
    }
}

[[gnu::always_inline]] inline void bend_normals(const SliceMap map, const SlicedPrimitive& from, std::size_t first,
                                                std::size_t end, float* __restrict out) {
    const float* x = from.x.data();
    const float* y = from.y.data();
    const float* normal_x = from.normal[0].data();
    const float* normal_y = from.normal[1].data();
    const float* normal_z = from.normal[2].data();
    for (std::size_t i = first; i < end; ++i) {
        const Lanes in_plane = lanes(map.per_y) * normal_x[i] + lanes(map.per_x) * -normal_y[i];
        const Lanes normal = cross(in_plane, per_z_at(map, x[i], y[i])) + lanes(map.ahead) * (map.area * normal_z[i]);
        store(unit_lanes_or(normal, lanes(map.ahead)), out + 3 * i);
    }
}

[[gnu::always_inline]] inline void bend_tangents(const SliceMap map, const SlicedPrimitive& from, std::size_t first,
                                                 std::size_t end, float* __restrict out) {
    const float* x = from.x.data();
    const float* y = from.y.data();
    const float* tangent_x = from.tangent[0].data();
    const float* tangent_y = from.tangent[1].data();
    const float* tangent_z = from.tangent[2].data();
    const float* hand = from.tangent[3].data();
    for (std::size_t i = first; i < end; ++i) {
        const Lanes tangent = lanes(map.per_x) * tangent_x[i] + lanes(map.per_y) * tangent_y[i] +
                              per_z_at(map, x[i], y[i]) * tangent_z[i];
        store(unit_lanes_or(tangent, lanes(map.ahead)), out + 4 * i);
        out[4 * i + 3] = hand[i];  // NOLINT(clang-analyzer-security.ArrayBound): `out` runs through packed vectors.
    }
}

[[gnu::always_inline]] inline void bend_vertices(const SliceMap& map, const SlicedPrimitive& from, std::size_t first,
                                                 std::size_t end, Geometry& out, std::size_t base) {
    bend_positions(map, from, first, end, &out.positions[base].x);
    bend_normals(map, from, first, end, &out.normals[base].x);
    if (!out.tangents.empty()) {
        bend_tangents(map, from, first, end, &out.tangents[base].x);
    }
}

// The oldest x86-64 cannot vectorise the storing of three floats a vertex, so newer processors get a copy of their own.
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
