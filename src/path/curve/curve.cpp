// Arc length by adaptive Gauss-Legendre quadrature, inverted by a bracketed Chebyshev's method: Newton's, to second
// order.
#include "path/curve/curve.hpp"

#include <algorithm>
#include <array>

#include "core/job.hpp"
#include "core/roots.hpp"

namespace splinecast {
namespace {

/// The relative accuracy of a step's length, so 100 km of steps are good to 1 µm.
constexpr double length_accuracy = 1e-11;

/// The least width of a step, in t. A span that all but stops turns within less than this, over no length that matters.
constexpr double narrowest_step = 1e-9;

/// Radians. A smaller change of direction between two spans is rounding in their handles.
constexpr double slightest_kink = 1e-6;

/// Whether the span turns little enough between two parameters to be one step. The tangent stays inside the cone of the
/// control polygon's legs, so it is enough to compare those.
bool turns_gently(const Cubic& span, double from, double to) {
    const Vec3 first = span.velocity(from);
    const std::array<Vec3, 3> legs{first, first + span.acceleration(from) * ((to - from) / 2), span.velocity(to)};
    static const double least_cosine = std::cos(Curve::largest_step_turn);
    const auto close = [](const Vec3& a, const Vec3& b) {
        return glm::dot(a, b) >= least_cosine * std::sqrt(squared_length(a) * squared_length(b));
    };
    return close(legs[0], legs[1]) && close(legs[1], legs[2]) && close(legs[0], legs[2]);
}

/// The inverse of arc length over a step, as a cubic with the right slopes at its ends. The arguments and the result
/// are normalised so that the step's length and parameter range are both 1.
double first_guess(double share, const std::array<double, 2>& rates) {
    const double rest = 1 - share;
    return rates[0] == 0 ? share : ease(share) + share * rest * (rest * rates[0] - share * rates[1]);
}

}  // namespace

Curve::Curve(const std::vector<Cubic>& spans, bool closed) : closed_(closed) {
    spans_.reserve(spans.size());
    knot_distances_.reserve(spans.size() + 1);
    long double total = 0;  // Wider than a double, so that millions of steps add up without drift.
    for (const Cubic& span : spans) {
        stop_if_cancelled();
        knot_distances_.push_back(static_cast<double>(total));
        const std::size_t first = spans_.size();
        append_regular_spans(span, spans_);
        for (std::size_t i = first; i < spans_.size(); ++i) {
            add_steps(i, total);
        }
    }
    knot_distances_.push_back(static_cast<double>(total));
    distances_.push_back(static_cast<double>(total));
    distances_.shrink_to_fit();  // A town has tens of thousands of curves.
    steps_.shrink_to_fit();
    find_kinks();
    find_rates();
}

void Curve::add_steps(std::size_t span, long double& total) {
    const Cubic& cubic = spans_[span];
    double from = 0;
    double width = 1;
    while (from < 1) {
        const double to = from + width;
        const double middle = from + width / 2;
        const bool last_resort = width <= narrowest_step;
        if (last_resort || turns_gently(cubic, from, to)) {
            const double length = cubic.length_between(from, middle) + cubic.length_between(middle, to);
            if (last_resort || std::abs(cubic.length_between(from, to) - length) <= length_accuracy * length) {
                steps_.push_back({span, from});
                distances_.push_back(static_cast<double>(total));
                total += length;
                from = to;
                // Widths are powers of two, so this walks a binary tree in order and lands exactly on 1.
                while (width < 1 && std::fmod(from, 2 * width) == 0) {
                    width *= 2;
                }
                continue;
            }
        }
        width /= 2;
    }
}

void Curve::find_kinks() {
    for (std::size_t step = closed_ ? 0 : 1; step < steps_.size(); ++step) {
        stop_if_cancelled();
        if (steps_[step].t == 0) {
            const std::size_t previous = (step == 0 ? steps_.size() : step) - 1;
            const double angle = angle_between(tangent(step_end(previous)), tangent(step_start(step)));
            if (angle > slightest_kink) {
                kinks_.push_back({distances_[step], angle});
            }
        }
    }
}

void Curve::find_rates() {
    constexpr double slowest = 0.5;  // Near a stop the inverse is a root, which no cubic resembles.
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        stop_if_cancelled();
        const CurvePlace start = step_start(step);
        const CurvePlace end = step_end(step);
        const double pace = (end.t - start.t) / (end.distance - start.distance);
        const Vec2 speeds =
            Vec2(glm::length(span_at(start).velocity(start.t)), glm::length(span_at(start).velocity(end.t))) * pace;
        if (speeds.x >= slowest && speeds.y >= slowest) {
            steps_[step].rates = {1 / speeds.x, 1 / speeds.y};
        }
    }
}

std::vector<double> Curve::kinks_over(double angle) const {
    constexpr double rounding = 1e-9;  // A kink of exactly the angle is not more than it.
    std::vector<double> distances;
    for (const Kink& kink : kinks_) {
        if (kink.angle > angle + rounding) {
            distances.push_back(kink.distance);
        }
    }
    return distances;
}

CurvePlace Curve::step_end(std::size_t step) const {
    const bool ends_span = step + 1 == steps_.size() || steps_[step + 1].t == 0;
    return {step, ends_span ? 1 : steps_[step + 1].t, distances_[step + 1]};
}

std::size_t Curve::step_at(double distance) const {
    // Calls come close together, by turns on a line and on the path beside it, so the last two answers save most
    // searches.
    thread_local std::array<std::size_t, 2> recent{};
    for (const std::size_t step : recent) {
        if (step < steps_.size() && distances_[step] <= distance && distance < distances_[step + 1]) {
            recent = {step, recent[0] == step ? recent[1] : recent[0]};
            return step;
        }
    }
    const auto next = std::upper_bound(distances_.begin() + 1, distances_.end() - 1, distance);
    recent = {static_cast<std::size_t>(next - distances_.begin() - 1), recent[0]};
    return recent[0];
}

CurvePlace Curve::locate(double distance, Approach approach) const {
    stop_if_cancelled();  // Every walk along a path comes through here.
    // A kink's distance may have had a lap added and taken away, so look a few roundings to the side that is meant.
    const double rounding = 4 * std::numeric_limits<double>::epsilon() * length();
    const double nudge = approach == Approach::leaving ? rounding : -rounding;
    if (closed_) {
        distance -= std::floor((distance + nudge) / length()) * length();
    }
    const std::size_t step = step_at(distance + nudge);
    if (distance <= distances_[step] + rounding) {
        return step_start(step);
    }
    if (distance >= distances_[step + 1] - rounding) {
        return step_end(step);
    }
    return {step, parameter_at(step, distance), distance};
}

double Curve::parameter_at(std::size_t step, double distance) const {
    constexpr int most_iterations = 64;  // Bisection alone converges in fewer.
    constexpr double settled = 1e-4;     // A fraction of the distance. One more step cubes the error.
    const Cubic& span = spans_[steps_[step].span];
    const double from = steps_[step].t;
    const double wanted = distance - distances_[step];
    const double whole = distances_[step + 1] - distances_[step];
    double low = from;
    double high = step_end(step).t;
    double t = low + (high - low) * first_guess(wanted / whole, steps_[step].rates);
    for (int i = 0; i < most_iterations; ++i) {
        const double excess = span.length_between(from, t) - wanted;
        (excess < 0 ? low : high) = t;
        const Vec3 velocity = span.velocity(t);
        const double inverse_speed = 1 / glm::length(velocity);
        const double newton = excess * inverse_speed;
        const double bending = glm::dot(velocity, span.acceleration(t)) * inverse_speed * inverse_speed;
        const double next = t - newton * (1 + newton * bending / 2);
        const bool bracketed = next >= low && next <= high;
        if (bracketed && std::abs(excess) <= settled * std::min({wanted, whole - wanted, 1.0})) {
            return next;
        }
        t = bracketed ? next : (low + high) / 2;
    }
    return t;
}

Box Curve::bounds() const {
    Box box;
    for (const Cubic& span : spans_) {
        box.add(span.bounds());
    }
    return box;
}

double Curve::max_curvature() const {
    double greatest = 0;
    for (std::size_t step = 0; step < steps_.size(); ++step) {
        stop_if_cancelled();
        const Cubic& span = spans_[steps_[step].span];
        const auto curvature = [&](double t) { return glm::length(span.curvature(t)); };
        const double from = steps_[step].t;
        const double to = step_end(step).t;
        const double sampled = std::max({curvature(from), curvature((from + to) / 2), curvature(to)});
        constexpr double worth_a_search = 0.9;  // Within one gentle step, a peak is little above the samples.
        if (sampled > worth_a_search * greatest) {
            greatest = std::max({greatest, sampled, curvature(find_peak(curvature, from, to))});
        }
    }
    return greatest;
}

}  // namespace splinecast
