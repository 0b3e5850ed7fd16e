#include "render/camera.hpp"

#include "path/spline/distances.hpp"

namespace splinecast {

Camera::Camera(const PictureOptions& options, const World& world, const std::optional<Line>& course)
    : size_(options.size), has_perspective_(options.view == View::at) {
    if (has_perspective_) {
        stand(course->at(course->line_distance(checked_distance(course->path(), eye_distance(options), "--view"))),
              world);
        return;
    }
    forward_ = options.view == View::top ? -y_axis : glm::normalize(Vec3(-1));
    right_ = options.view == View::top ? x_axis : glm::normalize(glm::cross(forward_, y_axis));
    up_ = glm::cross(right_, forward_);
    frame(world);
}

void Camera::frame(const World& world) {
    constexpr double filled_share = 0.94;
    constexpr double least_pixel = 1e-9;
    const Vec3 centre = world.bounds().centre();
    const glm::dmat3 axes(right_, up_, forward_);
    Box seen;
    for (const auto& [shape, matrix] : world.placements()) {
        const glm::dmat3 to_view = glm::transpose(axes) * glm::dmat3(matrix);
        const Vec3 shift = (matrix[3] - centre) * axes;
        for (const TriangleTree& tree : world.shapes()[shape]) {
            for (const glm::vec3& position : tree.positions()) {
                seen.add(to_view * Vec3(position) + shift);
            }
        }
    }
    pixel_ = std::max({least_pixel, seen.size().x / size_.x, seen.size().y / size_.y}) / filled_share;
    eye_ = centre + axes * Vec3(seen.centre().x, seen.centre().y, seen.min.z - 1);
}

/// The eye is at a walker's height above the path, or above a deck or a wall that the path lies in. It stays in a
/// tunnel.
void Camera::stand(const Station& station, const World& world) {
    constexpr double field_of_view = radians(55);
    constexpr double eye_height = 1.7;
    constexpr double share_of_small_model = 0.1;
    const double height = std::min(eye_height, share_of_small_model * glm::length(world.bounds().size()));
    const std::optional<World::Hit> above =
        world.nearest({station.position, station.up, 2 * height},
                      [&](const World::Hit& hit) { return glm::dot(face_normal(world.corners(hit)), station.up) > 0; });
    eye_ = station.position + station.up * height;
    const auto has_room = [&](const Vec3& way) { return !world.blocks({eye_, way, height / 2}); };
    if (above && !(above->distance > height && has_room(station.left) && has_room(-station.left))) {
        eye_ += station.up * above->distance;
    }
    forward_ = station.forward;
    right_ = -station.left;
    up_ = station.up;
    pixel_ = 2 * std::tan(field_of_view / 2) / std::min(size_.x, size_.y);
}

Ray Camera::ray(const Vec2& place) const {
    const Vec2 from_middle = (place - size_ / 2.0) * pixel_;
    const Vec3 aside = right_ * from_middle.x - up_ * from_middle.y;
    return has_perspective_ ? Ray{eye_, glm::normalize(forward_ + aside), infinity}
                            : Ray{eye_ + aside, forward_, infinity};
}

}  // namespace splinecast
