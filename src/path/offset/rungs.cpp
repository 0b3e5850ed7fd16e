#include "path/offset/rungs.hpp"

#include <span>

#include "core/job.hpp"
#include "path/offset/offset_legs.hpp"

namespace splinecast {
namespace {

struct RungLayer {
    const Spline& path;
    double tolerance;
    double least_width;
    std::vector<PlanRung> rungs;

    [[nodiscard]] PlanRung at(double distance, Approach approach = Approach::leaving) const {
        return plan_rung_at(path, distance, approach, least_width);
    }

    // An ease of the width is an S, whose middle lies on its chord, so a quarter of the way along is tried too.
    void extend_to(const PlanRung& end, int depth) {
        constexpr int most_halvings = 10;
        constexpr double longest = 20;  // So that a quadrilateral says which stretch a place is beside.
        const PlanRung start = rungs.back();
        const auto inner = [&](double share) { return at(std::lerp(start.distance, end.distance, share)); };
        const auto strays = [&](const PlanRung& rung) {
            return std::max(distance_to_segment(rung.left, {start.left, end.left}),
                            distance_to_segment(rung.right, {start.right, end.right})) > tolerance;
        };
        if (const PlanRung middle = inner(0.5); depth < most_halvings && (end.distance - start.distance > longest ||
                                                                          strays(middle) || strays(inner(1.0 / 4)))) {
            extend_to(middle, depth + 1);
            extend_to(end, depth + 1);
        } else {
            rungs.push_back(end);
        }
    }

    void add_mitre(const PlanRung& leaving) {
        const PlanRung arriving = rungs.back();
        const auto tip = [&](const Vec2& before, const Vec2& after) {
            const Vec2 halfway = (before + after) / 2.0 - leaving.middle;
            const double reach = glm::distance(after, leaving.middle);
            const double cosine = std::max(glm::length(halfway) / reach, std::cos(sharpest_mitre / 2));
            return glm::length(halfway) > 0 ? leaving.middle + glm::normalize(halfway) * (reach / cosine)
                                            : leaving.middle;
        };
        PlanRung mitre = leaving;
        mitre.left = tip(arriving.left, leaving.left);
        mitre.right = tip(arriving.right, leaving.right);
        rungs.insert(rungs.end(), {mitre, leaving});
        for (PlanRung& rung : std::span(rungs).last(3)) {
            rung.leftward = arriving.leftward + leaving.leftward;
        }
    }
};

}  // namespace

PlanRung plan_rung_at(const Spline& path, double distance, Approach approach, double least_width) {
    const Station station = path.at(distance, approach);
    Vec2 width = path.width_at(distance).value_or(Vec2(0));
    width += std::max(0.0, least_width - width.x - width.y) / 2;
    return {in_plan(station.position + station.left * width.x),
            in_plan(station.position),
            in_plan(station.position - station.left * width.y),
            in_plan(level_left(station.forward)),
            distance,
            station.position.y};
}

std::vector<PlanRung> plan_rungs(const Spline& path, double tolerance, double least_width) {
    const std::vector<double>& steps = path.curve().step_distances();
    const std::vector<Kink>& kinks = path.curve().kinks();
    RungLayer layer{path, tolerance, least_width};
    layer.rungs.push_back(layer.at(0));
    for (std::size_t i = 1; i < steps.size(); ++i) {
        stop_if_cancelled();
        layer.extend_to(layer.at(steps[i], Approach::arriving), 0);
        if (i + 1 < steps.size() && std::ranges::binary_search(kinks, steps[i], {}, &Kink::distance)) {
            layer.add_mitre(layer.at(steps[i]));
        }
    }
    if (path.closed()) {
        PlanRung first = layer.rungs.front();
        first.distance = path.length();
        layer.add_mitre(first);
        layer.rungs.front().leftward = layer.rungs.back().leftward;
    }
    return std::move(layer.rungs);
}

}  // namespace splinecast
