// Spherical cubic Béziers in the cumulative form of Kim, Kim and Shin, "A general construction scheme for unit
// quaternion curves", 1995.
#include "generate/motion/turning.hpp"

#include <glm/gtc/quaternion.hpp>

namespace splinecast {
namespace {

glm::dquat rotation_by(const Vec3& turn) {
    return glm::angleAxis(glm::length(turn), unit_or(turn, y_axis));
}

/// The rotation from one orientation to another, as an axis as long as the angle.
Vec3 turn_from(const glm::dquat& from, const glm::dquat& to) {
    const glm::dquat change = to * glm::conjugate(from);
    const Vec3 axis(change.x, change.y, change.z);
    return unit_or(axis, Vec3(0)) * (2 * std::atan2(glm::length(axis), change.w));
}

/// The angular velocity at a key: that of the parabola through three keys, limited so that it neither overshoots nor
/// stirs a camera that is at rest.
Vec3 rate_between(const Vec3& before, const Vec3& after, double time_before, double time_after) {
    const Vec3 rate = glm::mix(before, after, time_before / (time_before + time_after));
    if (glm::dot(rate, before) <= 0 || glm::dot(rate, after) <= 0) {
        return Vec3(0);
    }
    return rate * std::min(1.0, 3 * std::min(glm::length(before), glm::length(after)) / glm::length(rate));
}

}  // namespace

Turning::Turning(std::vector<double> times, std::vector<glm::dquat> rotations, bool loops)
    : times_(std::move(times)), rotations_(std::move(rotations)) {
    const auto time_of = [&](std::size_t leg) { return times_[leg + 1] - times_[leg]; };
    std::vector<Vec3> means;
    for (std::size_t i = 0; i + 1 < times_.size(); ++i) {
        rotations_[i + 1] *= glm::dot(rotations_[i], rotations_[i + 1]) < 0 ? -1.0 : 1.0;
        means.push_back(turn_from(rotations_[i], rotations_[i + 1]) / time_of(i));
    }
    const std::size_t last = means.size() - 1;
    for (std::size_t key = 0; key < times_.size(); ++key) {
        const std::size_t before = key > 0 ? key - 1 : last * (loops ? 1 : 0);
        const std::size_t after = key <= last ? key : last * (loops ? 0 : 1);
        rates_.push_back(rate_between(means[before], means[after], time_of(before), time_of(after)));
    }
}

glm::dquat Turning::at(double time) const {
    const auto key =
        static_cast<std::size_t>(std::upper_bound(times_.begin() + 1, times_.end() - 1, time) - times_.begin() - 1);
    const double span = times_[key + 1] - times_[key];
    const double u = std::clamp((time - times_[key]) / span, 0.0, 1.0);
    const Vec3 first = rates_[key] * (span / 3);
    const Vec3 last = rates_[key + 1] * (span / 3);
    const Vec3 middle = turn_from(rotation_by(first) * rotations_[key], rotation_by(-last) * rotations_[key + 1]);
    return glm::normalize(rotation_by(last * (u * u * u)) * rotation_by(middle * ease(u)) *
                          rotation_by(first * (1 - std::pow(1 - u, 3))) * rotations_[key]);
}

}  // namespace splinecast
