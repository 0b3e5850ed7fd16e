// The ray through each place in a picture.
#pragma once

#include "path/offset/line.hpp"
#include "spatial/world.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

/// Where the eye is, for a view along the path.
[[nodiscard]] inline Distance eye_distance(const PictureOptions& options) {
    return options.named_distance.empty() ? Distance(options.distance) : options.named_distance;
}

class Camera {
public:
    /// `course` is the path on which a view's distance lies.
    Camera(const PictureOptions& options, const World& world, const std::optional<Line>& course);

    /// `place` is in pixels from the top left corner. The direction is of unit length.
    [[nodiscard]] Ray ray(const Vec2& place) const;

    /// The width of a pixel in metres, at `distance` along its ray.
    [[nodiscard]] double pixel_size(double distance) const { return has_perspective_ ? pixel_ * distance : pixel_; }

    [[nodiscard]] double pixel_size_at(const Vec3& point) const { return pixel_size(glm::dot(point - eye_, forward_)); }

    /// The place in pixels at which a point is seen, which may be off the picture. Nothing if it is behind the eye.
    [[nodiscard]] std::optional<Vec2> project(const Vec3& point) const;

    [[nodiscard]] bool has_perspective() const { return has_perspective_; }

private:
    void frame(const World& world);
    void stand(const Station& station, const World& world);
    void hover(const Line& course, double distance, const World& world);
    void aim(const Vec3& eye, const Vec3& target);

    Vec2 size_;
    bool has_perspective_;
    Vec3 eye_{};
    Vec3 forward_{};
    Vec3 right_{};
    Vec3 up_{};
    double pixel_ = 0;  // A pixel's width in metres; with perspective, at one metre away.
};

}  // namespace splinecast
