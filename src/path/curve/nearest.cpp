#include "path/curve/nearest.hpp"

#include "core/roots.hpp"

namespace splinecast {

double nearest_about(const Curve& curve, const Vec3& point, double guess, double reach) {
    constexpr double pull = 1e-3;  // Where laps lie on each other, this slight pull toward the guess chooses one.
    const auto step_at = [&](double distance) {
        return curve
            .locate(std::clamp(distance, 0.0, curve.length()), distance > 0 ? Approach::arriving : Approach::leaving)
            .step;
    };
    const std::vector<double>& steps = curve.step_distances();
    std::size_t best = step_at(guess - reach);
    double least = infinity;
    for (std::size_t step = best, last = step_at(guess + reach); step <= last; ++step) {
        const Vec3 start = curve.position(curve.step_start(step));
        const Vec3 chord = curve.position(curve.step_end(step)) - start;
        const double share = nearest_fraction(point, start, chord);
        const double miss = glm::distance(point, start + chord * share) +
                            pull * std::abs(std::lerp(steps[step], steps[step + 1], share) - guess);
        if (miss < least) {
            best = step;
            least = miss;
        }
    }
    return find_peak([&](double distance) { return -glm::distance(curve.position(curve.locate(distance)), point); },
                     steps[best - std::min<std::size_t>(best, 1)], steps[std::min(best + 2, steps.size() - 1)]);
}

}  // namespace splinecast
