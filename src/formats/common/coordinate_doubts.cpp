#include "formats/common/coordinate_doubts.hpp"

#include <fmt/core.h>

#include "formats/common/projection.hpp"

namespace splinecast {

bool is_rescaled(const ReadPathOptions& options) {
    return options.scale_is_given || options.path.scale != 1 || options.path.length > 0;
}

bool looks_like_degrees(const std::vector<Vec2>& places) {
    constexpr double widest_patch = 5;
    constexpr double longest_mean_step = 0.02;
    constexpr double millimetres = 1000;
    constexpr double least_sizes_from_zero = 5;
    Box bounds;
    double length = 0;
    for (std::size_t i = 0; i < places.size(); ++i) {
        bounds.add(Vec3(places[i], 0));
        length += i > 0 ? glm::distance(places[i - 1], places[i]) : 0;
    }
    // Three decimals of a degree are a hundred metres, so degrees mostly come with more, and metres seldom do.
    const bool is_fine = std::ranges::any_of(places, [&](const Vec2& place) {
        return glm::distance(place * millimetres, glm::round(place * millimetres)) > 1 / millimetres;
    });
    const double size = glm::length(bounds.size());
    const double mean_step = length / static_cast<double>(places.size() - 1);
    return length > 0 && geo_fault(bounds.min).empty() && geo_fault(bounds.max).empty() && size < widest_patch &&
           glm::length(bounds.centre()) > least_sizes_from_zero * size && bounds.reach() > 1 &&
           mean_step < longest_mean_step / (is_fine ? 1 : 4);
}

void warn_if_survey_is_y_up(const PathDescription& path, const ReadPathOptions& options, Diagnostics& diagnostics) {
    constexpr double above_any_ground = 20'000;
    constexpr double highest_ground = 9000;
    constexpr double least_false_origin = 1000;
    if (options.up_is_given || options.up != UpAxis::y || path.points.size() < 2) {
        return;
    }
    Box bounds;
    std::ranges::for_each(path.points, [&](const PathPoint& point) { bounds.add(point.position); });
    const double scale = options.path.length > 0 ? 1 : options.path.scale;
    const double least_y = std::max(bounds.min.y, -bounds.max.y) * scale;
    const double greatest_z = std::max(-bounds.min.z, bounds.max.z) * scale;
    // A site's own grid has smaller numbers, which could be heights. Its path would then be a wall, and not a road.
    const Vec3 size = bounds.size();
    const bool stands_on_edge = size.y > 3 * size.z && size.y > size.x / 3 &&
                                std::max(bounds.min.x, -bounds.max.x) * scale >= least_false_origin;
    if (greatest_z < std::min(highest_ground, least_y) &&
        (least_y > above_any_ground || (least_y >= least_false_origin && stands_on_edge))) {
        diagnostics.warnings.push_back(
            {WarningKind::doubt,
             fmt::format(
                 "{}: y is taken as up, but y = {:.10g} and z = {:.10g} look like a northing and a height; give "
                 "--path-up z, or --path-up y if that is meant",
                 path.file, path.points.front().position.y, path.points.front().position.z)});
    }
}

}  // namespace splinecast
