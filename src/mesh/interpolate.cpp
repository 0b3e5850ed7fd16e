#include "mesh/interpolate.hpp"

#include "core/geometry.hpp"

namespace splinecast {

Index append_between(const Geometry& source, Index from, Index to, double fraction, Geometry& result) {
    const auto between = [&](const Vec3& a, const Vec3& b) { return a + (b - a) * fraction; };
    const std::size_t width = source.attribute_width();
    result.positions.emplace_back(between(source.positions[from], source.positions[to]));
    result.normals.emplace_back(unit_or(between(source.normals[from], source.normals[to]), source.normals[from]));
    if (!source.tangents.empty()) {
        const glm::vec4 first = source.tangents[from];
        result.tangents.emplace_back(unit_or(between(Vec3(first), Vec3(source.tangents[to])), Vec3(first)), first.w);
    }
    for (std::size_t i = 0; i < width; ++i) {
        const double first = source.attributes[from * width + i];
        result.attributes.push_back(static_cast<float>(std::lerp(first, source.attributes[to * width + i], fraction)));
    }
    return static_cast<Index>(result.positions.size() - 1);
}

}  // namespace splinecast
