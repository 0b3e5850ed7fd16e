#include "generate/motion/flight_keys.hpp"

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>

#include "core/limits.hpp"

namespace splinecast {
namespace {

constexpr double least_aim_sine = 1e-6;

/// Radians. Quaternions that were typed with three decimals differ by less.
constexpr double same_rotation = 5e-3;

bool is_aimed(const PathPoint& point) {
    return point.rotation || point.look_at;
}

class KeyReader {
public:
    KeyReader(const PathDescription& path, const AnimateOptions& options) : path_(path), options_(options) {}

    FlightKeys read(bool closed) && {
        if (std::ranges::none_of(path_.points, [](const PathPoint& point) { return point.time.has_value(); }) ||
            !path_.pieces.empty()) {
            throw Error(
                {path_.file},
                "nothing sets the pace; give --speed or --duration, or a path of points with times and no pieces");
        }
        const bool are_aimed = std::ranges::any_of(path_.points, is_aimed);
        for (index_ = 0; index_ < path_.points.size(); ++index_) {
            const bool is_last = index_ + 1 == path_.points.size();
            if (point().time || index_ == 0 || is_last || is_aimed(point())) {
                add_key(are_aimed && !(closed && is_last && index_ > 0 && !is_aimed(point())));
            }
        }
        --index_;
        if (keys_.size() < 2) {
            fail("time", "a flight needs two keys or more; add one with a later time");
        }
        if (closed) {
            close_loop();
        }
        return {std::move(keys_), are_aimed};
    }

private:
    [[nodiscard]] const PathPoint& point() const { return path_.points[index_]; }

    [[noreturn]] void fail(const char* key, const std::string& problem) const {
        throw Error({path_.file, 0, fmt::format("points[{}].{}", index_, key)}, problem);
    }

    void add_key(bool needs_aim) {
        if (!point().time) {
            fail("time",
                 "it is missing; give a time to the first point, the last, and each that has a rotation or a look_at");
        }
        if (path_.interpolation == Interpolation::bezier && index_ % 3 != 0) {
            fail("time", "a bezier control is not on the path; give the time to the point that it belongs to");
        }
        const double time = *point().time;
        if (!(time >= 0 && time <= limits::coordinate)) {
            fail("time", fmt::format("{} is out of range; use seconds from 0 to {:g}", time, limits::coordinate));
        }
        if (!keys_.empty() && time <= keys_.back().time) {
            fail("time", fmt::format("{} is not after the {} of points[{}]; make the times increase", time,
                                     keys_.back().time, keys_.back().point));
        }
        FlightKey key{index_, time, point().position};
        if (needs_aim && point().rotation.has_value() == point().look_at.has_value()) {
            fail("rotation", "the key needs either a rotation or a look_at; give it just one of them");
        }
        if (needs_aim) {
            point().rotation ? take_rotation(key) : take_target(key);
        }
        keys_.push_back(key);
    }

    void take_rotation(FlightKey& key) {
        const glm::dvec4& q = *point().rotation;
        if (const double length = glm::length(q); !(length > least_aim_sine && length < infinity)) {
            fail("rotation",
                 fmt::format("[{}, {}, {}, {}] is no rotation; give a quaternion as x, y, z, w, such as [0, 0, 0, 1]",
                             q.x, q.y, q.z, q.w));
        }
        key.rotation = glm::normalize(glm::dquat(q.w, q.x, q.y, q.z));
        const Vec3 forward = key.rotation * (options_.mesh ? z_axis : -z_axis);
        key.target = key.eye + forward * stride();
        key.up = key.rotation * y_axis;
        left_ = glm::cross(key.up, forward);
    }

    /// The distance at which to put a key's target. One nearer than the eye's steps would be passed between two keys.
    [[nodiscard]] double stride() const {
        const auto step_to = [&](std::size_t other) {
            return other < path_.points.size() ? glm::distance(point().position, path_.points[other].position) : 0;
        };
        return std::max({1.0, step_to(index_ - 1), step_to(index_ + 1)});
    }

    void take_target(FlightKey& key) {
        key.target = *point().look_at;
        const bool by_points = options_.aiming == Aiming::points;
        if (!(Box{key.target, key.target}.reach() <= limits::coordinate) || same_place(key.target, key.eye)) {
            fail("look_at", "the key looks at its own position, or past the limit on coordinates; give another point");
        }
        const Vec3 forward = glm::normalize(key.target - key.eye);
        key.up = unit_or(point().up.value_or(y_axis), Vec3(0));
        const Vec3 left = glm::cross(key.up, forward);
        if (key.up == Vec3(0) || (point().up && !by_points && glm::length(left) < least_aim_sine)) {
            fail("up", "it is zero, or lies along the line of sight; give a direction across that");
        }
        // A key that looks straight up or down keeps the last one's left.
        left_ = glm::length(left) < least_aim_sine ? unit_or(perpendicular_to(forward, left_), level_left(forward))
                                                   : glm::normalize(left);
        key.rotation = rotation_facing(forward, left_, options_);
    }

    void close_loop() {
        const FlightKey& first = keys_.front();
        FlightKey& last = keys_.back();
        if (!same_place(first.eye, last.eye)) {
            fail("position",
                 "on a closed path the last key must repeat the first; add one at the first's position, with a later "
                 "time");
        }
        if (is_aimed(point()) && std::abs(glm::dot(first.rotation, last.rotation)) < std::cos(same_rotation / 2)) {
            fail(point().rotation ? "rotation" : "look_at",
                 "on a closed path the last key must repeat the first; turn it the same way");
        }
        last = {last.point, last.time, first.eye, first.rotation, first.target, first.up};
    }

    const PathDescription& path_;
    const AnimateOptions& options_;
    std::size_t index_ = 0;
    Vec3 left_ = -x_axis;
    std::vector<FlightKey> keys_;
};

}  // namespace

FlightKeys flight_keys(const PathDescription& path, bool closed, const AnimateOptions& options) {
    return KeyReader(path, options).read(closed);
}

}  // namespace splinecast
