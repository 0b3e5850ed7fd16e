#include "generate/sweep/overhang.hpp"

#include "layout/laying.hpp"

namespace splinecast {

void warn_of_overhang(const Bend& bend, const Interval& run, const Vec2& sides, const Subject& subject,
                      Diagnostics& diagnostics) {
    constexpr double metres_per_look = 0.25;
    constexpr double most_looks = 1e5;
    const Ground* ground = bend.line().footing().ground.get();
    const double looks = std::clamp(std::ceil(run.length() / metres_per_look), 1.0, most_looks);
    std::vector<Interval> found;
    for (int look = 0; ground != nullptr && look <= looks; ++look) {
        const auto distance = [&](int steps) {
            return std::lerp(run.from, run.to, std::clamp((look + steps) / looks, 0.0, 1.0));
        };
        const Section at = bend.section(distance(0), Approach::leaving);
        const auto has_ground = [&](double x) { return ground->at(in_plan(at.origin + at.across * x)).has_value(); };
        if (has_ground(0) && !(has_ground(sides.x) && has_ground(sides.y))) {
            if (found.empty() || found.back().to < distance(-1)) {
                found.push_back({distance(-1)});
            }
            found.back().to = distance(1);
        }
    }
    for (const Interval& stretch : found) {
        warn_off_ground(*ground, subject, "one side of the mesh", on_path(bend.line(), stretch), diagnostics);
    }
}

}  // namespace splinecast
