#include "path/frames/banking.hpp"

#include "path/curve/filter.hpp"

namespace splinecast {
namespace {

/// Over a crest the rider is pressed into the seat by little or nothing, and the true lean would flip the track over.
constexpr double least_pressure = standard_gravity / 4;

/// The rider's left and up components of the force per kilogram. Turning is taken across the whole step, so that the
/// kinks of a traced path count too.
Vec3 felt_force(const Curve& curve, const Frames& frames, double distance, double step, double speed) {
    const double from = curve.closed() ? distance - step / 2 : std::max(0.0, distance - step / 2);
    const double to = curve.closed() ? distance + step / 2 : std::min(curve.length(), distance + step / 2);
    const Vec3 before = curve.tangent(curve.locate(from));
    const Vec3 after = curve.tangent(curve.locate(to));
    const CurvePlace place = curve.locate((from + to) / 2);
    const Vec3 forward = curve.tangent(place);
    const Vec3 curvature =
        unit_or(perpendicular_to(forward, after - before), Vec3(0)) * angle_between(before, after) / (to - from);
    const Vec3 force = curvature * speed * speed + y_axis * standard_gravity;
    const Vec3 left = frames.at(curve, place, forward, Vec3(0)).left;
    return {glm::dot(force, left), glm::dot(force, glm::cross(forward, left)), 0};
}

}  // namespace

double banking_step(double length, double speed) {
    constexpr double deviation_seconds = 0.25;
    constexpr double fewest_steps = 32;
    constexpr double most_steps = 1e6;
    constexpr double shortest_step = 0.25;
    const double wanted = std::max(shortest_step, speed * deviation_seconds / filter_deviation);
    return length / std::clamp(std::ceil(length / wanted), fewest_steps, most_steps);
}

Channel banking(const Curve& curve, const Frames& frames, double speed) {
    const double step = banking_step(curve.length(), speed);
    std::vector<Vec3> forces(static_cast<std::size_t>(std::llround(curve.length() / step)) + (curve.closed() ? 0 : 1));
    for (std::size_t i = 0; i < forces.size(); ++i) {
        forces[i] = felt_force(curve, frames, step * static_cast<double>(i), step, speed);
    }
    // The force is filtered so that kinks count in full, and then the angle, which would jump where the force is great.
    const Beyond beyond = curve.closed() ? Beyond::ring : Beyond::mirrored;
    std::vector<Vec3> leans = low_pass(forces, beyond);
    for (Vec3& lean : leans) {
        lean = Vec3(-std::atan2(lean.x, std::max(lean.y, least_pressure)));
    }
    std::vector<Channel::Key> keys;
    for (const Vec3& lean : low_pass(leans, beyond)) {
        keys.push_back({step * static_cast<double>(keys.size()), lean.x});
    }
    return curve.closed() ? Channel::periodic(std::move(keys), curve.length()) : Channel(keys);
}

}  // namespace splinecast
