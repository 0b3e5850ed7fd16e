#include "path/drape/raised_curve.hpp"

namespace splinecast {
namespace {

/// A curve, and the distances at which it is known to lie over or under another.
struct Matched {
    std::shared_ptr<const Curve> curve;
    std::vector<double> stops;
};

/// The place on `other` that lies directly over or under a distance on the first lap of `own`, by Newton's method.
SourcePlace match_in_plan(const Matched& own, const Matched& other, double distance, Approach approach) {
    constexpr int most_iterations = 8;
    constexpr double settled = 1e-5;  // Metres. The error left after a Newton step this small is its square.
    constexpr double least_level = 1e-6;
    const auto next = approach == Approach::leaving
                          ? std::upper_bound(own.stops.begin() + 1, own.stops.end() - 1, distance)
                          : std::lower_bound(own.stops.begin() + 1, own.stops.end() - 1, distance);
    const auto span = static_cast<std::size_t>(next - own.stops.begin() - 1);
    const double from = other.stops[span];
    const double to = other.stops[span + 1];
    const double length = *next - own.stops[span];
    const double share = length > 0 ? std::clamp((distance - own.stops[span]) / length, 0.0, 1.0) : 0;
    const auto locate = [](const Curve& curve, double at, double start) {
        return curve.locate(at, at <= start ? Approach::leaving : Approach::arriving);
    };
    const CurvePlace place = locate(*own.curve, distance, own.stops[span]);
    const Vec2 target = in_plan(own.curve->position(place));
    SourcePlace found{std::lerp(from, to, share), 0};
    for (int i = 0; i < most_iterations; ++i) {
        const CurvePlace near = locate(*other.curve, found.distance, from);
        const Vec2 heading = in_plan(other.curve->tangent(near));
        const double level = std::max(least_level, glm::length(heading));
        const double change = share == 0 || share == 1
                                  ? 0
                                  : glm::dot(target - in_plan(other.curve->position(near)), heading) / (level * level);
        found = {std::clamp(found.distance + change, from, to),
                 glm::length(in_plan(own.curve->tangent(place))) / level};
        if (std::abs(change) <= settled) {
            break;
        }
    }
    return found;
}

Cubic raised_span(const Cubic& base, double first_t, double last_t, const Height& start, const Height& end) {
    const auto point = [&](double t, const Height& height) {
        return Vec3(base.position(t).x, height.value, base.position(t).z);
    };
    const auto handle = [&](double t, double slope) {
        const Vec3 level = perpendicular_to(y_axis, base.velocity(t)) * ((last_t - first_t) / 3);
        return level + y_axis * (glm::length(level) * slope);
    };
    return {point(first_t, start), handle(first_t, start.slope_after), -handle(last_t, end.slope_before),
            point(last_t, end)};
}

}  // namespace

RaisedCurve raised_curve(const std::shared_ptr<const Curve>& base, const std::vector<Height>& heights) {
    constexpr double shortest_raised_span = 1e-7;
    std::vector<Cubic> spans;
    std::vector<double> stops{0};
    auto height = heights.begin();
    for (std::size_t step = 0; step < base->step_count(); ++step) {
        CurvePlace start = base->step_start(step);
        const CurvePlace last = base->step_end(step);
        const auto add = [&](const CurvePlace& end) {
            spans.push_back(raised_span(base->span_at(last), start.t, end.t, height_at(heights, start.distance),
                                        height_at(heights, end.distance)));
            stops.push_back(end.distance);
            start = end;
        };
        for (; height != heights.end() && height->distance < last.distance - shortest_raised_span; ++height) {
            if (height->distance > start.distance + shortest_raised_span) {
                add(base->locate(height->distance));
            }
        }
        add(last);
    }
    const auto curve = std::make_shared<const Curve>(spans, base->closed());
    const auto made = std::make_shared<const Matched>(Matched{curve, curve->knot_distances()});
    const auto source = std::make_shared<const Matched>(Matched{base, std::move(stops)});
    const auto forth = [=](double distance) {
        const double laps = curve->closed() ? std::floor(distance / base->length()) : 0;
        return match_in_plan(*source, *made, distance - laps * base->length(), Approach::leaving).distance +
               laps * curve->length();
    };
    return {
        curve,
        {[=](double distance, Approach approach) { return match_in_plan(*made, *source, distance, approach); }, forth}};
}

}  // namespace splinecast
