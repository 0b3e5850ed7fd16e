#include "render/camera.hpp"

#include "path/spline/distances.hpp"

namespace splinecast {

Camera::Camera(const PictureOptions& options, const World& world, const std::optional<Line>& course)
    : size_(options.size), has_perspective_(options.view != View::iso && options.view != View::top) {
    constexpr double field_of_view = radians(55);
    if (!has_perspective_) {
        aim(Vec3(0), options.view == View::top ? -y_axis : Vec3(-1));
        frame(world);
        return;
    }
    pixel_ = 2 * std::tan(field_of_view / 2) / std::min(size_.x, size_.y);
    if (options.view == View::from) {
        aim(options.eye, options.target);
        return;
    }
    const double distance = course->line_distance(checked_distance(course->path(), eye_distance(options), "--view"));
    options.view == View::at ? stand(course->at(distance), world) : hover(*course, distance, world);
}

/// The picture is level. Looking straight down, -Z is at its top.
void Camera::aim(const Vec3& eye, const Vec3& target) {
    eye_ = eye;
    forward_ = glm::normalize(target - eye);
    right_ = unit_or(glm::cross(forward_, y_axis), x_axis);
    up_ = glm::cross(right_, forward_);
}

/// The eye is behind the place and to one side, a few of the path's widths away. It takes the first of a few such spots
/// from which nothing far from the place hides it, as a hill or a tree would.
void Camera::hover(const Line& course, double distance, const World& world) {
    constexpr double usual_range = 16;
    constexpr double range_in_widths = 2.5;
    constexpr double own_share = 0.3;  // What lies within this fraction of the range is what is being looked at.
    const Station station = course.at(distance);
    const Vec2 sides = course.width_at(distance).value_or(Width{}).value;
    const double range =
        std::min(std::max(usual_range, range_in_widths * (sides.x + sides.y)), glm::length(world.bounds().size()) + 1);
    const Vec3 ahead = unit_or(perpendicular_to(y_axis, station.forward), z_axis);
    std::vector<Vec3> ways;
    for (const double rise : {1.0, 2.0, 4.0}) {
        for (const double side : {1, -1}) {
            ways.push_back(glm::normalize(y_axis * rise + glm::cross(y_axis, ahead) * side - ahead));
        }
    }
    const auto clear = std::ranges::find_if(ways, [&](const Vec3& way) {
        return !world.blocks({station.position + way * (own_share * range), way, (1 - own_share) * range});
    });
    aim(station.position + (clear == ways.end() ? ways.front() : *clear) * range, station.position);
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
}

std::optional<Vec2> Camera::project(const Vec3& point) const {
    constexpr double nearest = 1e-3;
    const Vec3 arm = point - eye_;
    if (has_perspective_ && glm::dot(arm, forward_) < nearest) {
        return std::nullopt;
    }
    return size_ / 2.0 + Vec2(glm::dot(arm, right_), -glm::dot(arm, up_)) / pixel_size_at(point);
}

Ray Camera::ray(const Vec2& place) const {
    const Vec2 from_middle = (place - size_ / 2.0) * pixel_;
    const Vec3 aside = right_ * from_middle.x - up_ * from_middle.y;
    return has_perspective_ ? Ray{eye_, glm::normalize(forward_ + aside), infinity}
                            : Ray{eye_ + aside, forward_, infinity};
}

}  // namespace splinecast
