#include "studio/editing/landing.hpp"

#include "path/spline/shaping.hpp"
#include "path/spline/spline.hpp"

namespace splinecast::studio {
namespace {

/// Rounds far more finely than other edits do, so that a path's end is met with the numbers that the file has for it.
Vec3 without_noise(const Vec3& position) {
    constexpr double steps_in_a_unit = 1e6;
    return glm::round(position * steps_in_a_unit) / steps_in_a_unit + 0.0;
}

Landing landing_on(const PathDescription& other, double distance, const LayerPath& path) {
    const Path built(other, path.options);
    const PathSpace space = path.space();
    const double within = std::clamp(distance, 0.0, built.length());
    Landing landing{without_noise(built.frame_at(within).position / space.scale)};
    if (const std::optional<Vec2> width = built.spline().width_at(within); width && has_width(other)) {
        landing.width = Vec2(space.in_file((width->x + width->y) / 2));
    }
    return landing;
}

}  // namespace

Landing landing_at(const LayerPath& path, std::size_t item, double distance) {
    const auto other = path.others.find(item);
    if (other == path.others.end()) {
        throw Error("that path is gone; click another");
    }
    return landing_on(other->second, distance, path);
}

std::optional<Vec2> width_for_new_path(const LayerPath& path, const std::optional<Landing>& landing) {
    constexpr double lane = 4;  // Metres, as in the sample road.
    if (landing && landing->width) {
        return landing->width;
    }
    if (path.options.width) {
        return std::nullopt;
    }
    for (const auto& [item, other] : path.others) {
        if (has_width(other)) {
            return landing_on(other, 0, path).width;
        }
    }
    return Vec2(path.space().in_file(lane));
}

}  // namespace splinecast::studio
