#include "path/drape/draping.hpp"

#include "core/distinct.hpp"
#include "path/drape/raised_curve.hpp"

namespace splinecast {
namespace {

struct RaisedLine {
    Spine spine;
    DistanceMap to_base;
};

RaisedLine raised_line(const Line& line, const std::vector<Height>& heights) {
    const auto base = std::make_shared<const Line>(line);
    const RaisedCurve raised = raised_curve({base, &base->curve()}, heights);
    if (raised.curve->length() == 0) {
        throw Error(
            "the path goes straight up, so it has no length on the ground; check --path-up, or leave out the terrain "
            "and the grades");
    }
    const auto back = [base, map = raised.map](double distance, Approach approach) {
        const SourcePlace on_base = map.back(distance, approach);
        // Neither end of a ring may be taken for the other.
        const bool is_end = on_base.distance == 0 || on_base.distance == base->length();
        const Approach inward = on_base.distance == 0 ? Approach::leaving : Approach::arriving;
        const SourcePlace on_path = base->path_place(on_base.distance, is_end ? inward : approach);
        return SourcePlace{on_path.distance, on_path.rate * on_base.rate};
    };
    const auto forth = [base, map = raised.map](double distance) { return map.forth(base->line_distance(distance)); };
    std::vector<double> corners;
    for (const double corner : line.corners()) {
        if (const double own = raised.map.forth(corner);
            own < raised.curve->length() && own > (corners.empty() ? -1 : corners.back())) {
            corners.push_back(own);
        }
    }
    Spine spine(line.spine().given);
    spine.map = std::make_shared<const DistanceMap>(DistanceMap{back, forth});
    spine.laid = Path(std::make_shared<const Spline>(spine.given, raised.curve, *spine.map, std::move(corners)));
    return {std::move(spine), raised.map};
}

Spine flattened(const Path& path) {
    const Box bounds = path.spline().curve().bounds();
    return bounds.min.y == bounds.max.y ? Spine(path) : raised_line({path, {}}, {{0, 0}, {path.length(), 0}}).spine;
}

/// The heights under a line in plan, with the offset's own height added.
std::vector<Height> lifted(std::vector<Height> heights, const Line& plan, const Offset& offset) {
    if (!offset.varying || offset.varying->up.is_constant()) {
        std::ranges::for_each(heights, [&](Height& height) { height.value += offset.at(0).y; });
        return heights;
    }
    std::vector<double> distances = plan.curve().step_distances();
    std::ranges::transform(heights, std::back_inserter(distances), &Height::distance);
    for (const double stop : offset.varying->stops) {
        distances.push_back(std::min(plan.line_distance(stop), plan.length()));
    }
    sort_distinct(distances);
    std::vector<Height> raised;
    for (const double distance : distances) {
        Height& height = raised.emplace_back(height_at(heights, distance));
        const SourcePlace on_path = plan.path_place(distance, distance > 0 ? Approach::arriving : Approach::leaving);
        const double slope = offset.rate_at(on_path.distance).y * on_path.rate;
        height = {distance, height.value + offset.at(on_path.distance).y, height.slope_before + slope,
                  height.slope_after + slope};
    }
    return raised;
}

}  // namespace

Line plan_of(const Path& path) {
    return {flattened(path), {}};
}

Spine with_heights(const Line& plan, const std::vector<Height>& heights) {
    return raised_line(plan, heights).spine;
}

GroundHeights heights_under(const Line& plan, const Ground& ground, double tolerance, Contact contact) {
    GroundHeights found = ground_heights(plan.curve(), ground, tolerance);
    for (Interval& run : found.off_ground) {
        run = {plan.path_distance(run.from), plan.path_distance(run.to, Approach::arriving)};
    }
    if (const double wavelength = plan.path().options().smooth;
        contact == Contact::smoothed_line && wavelength > 0 && !found.heights.empty()) {
        found.heights = smoothed_heights(found.heights, plan.closed(), wavelength);
    }
    return found;
}

DrapedLine drape_line(const Path& path, const Offset& offset, const std::shared_ptr<const Ground>& ground,
                      double tolerance, Contact contact) {
    const Line plan(flattened(path), offset.flattened());
    if (plan.length() == 0) {
        return {plan};
    }
    GroundHeights found = heights_under(plan, *ground, tolerance, contact);
    if (found.heights.empty()) {
        return {{path, offset}, std::move(found.off_ground)};
    }
    RaisedLine raised = raised_line(plan, lifted(found.heights, plan, offset));
    return {{std::move(raised.spine),
             plan,
             raised.to_base.forth,
             {contact == Contact::vertices ? ground : nullptr, offset.by.y}},
            std::move(found.off_ground)};
}

}  // namespace splinecast
