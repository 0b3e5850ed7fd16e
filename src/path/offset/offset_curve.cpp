#include "path/offset/offset_curve.hpp"

namespace splinecast {
namespace {

/// Metres: a twentieth of the accuracy that offset lines are given to.
constexpr double offset_tolerance = 5e-5;

/// Metres. A shorter leg has no direction worth having.
constexpr double shortest_leg = 1e-6;

/// Metres. Ends that miss each other by less are only rounded apart.
constexpr double slightest_move = 1e-8;

/// Two ends that miss each other each move halfway, and the move fades over this length. A tiny move is given a
/// disproportionately long fade, or it would swing the short legs at a slight kink, and fold a wide mesh there.
double fade_length(double move) {
    constexpr double fade_per_move = 16;
    constexpr double fade_per_tiny_move = 1e5;
    constexpr double longest_tiny_fade = 0.1;
    return std::max(fade_per_move * move, std::min(longest_tiny_fade, fade_per_tiny_move * move));
}

/// A fade can end only between spans, so a long leg beside a gap is split where the fade should end.
std::vector<Leg> parted_for_fades(const OffsetTrace& trace, const std::vector<Leg>& legs) {
    std::vector<Leg> parted;
    for (std::size_t i = 0; i < legs.size(); ++i) {
        const auto fade_share = [&](std::size_t before) {
            const bool joined = trace.path().closed() || before + 1 < legs.size();
            const double gap = joined ? glm::distance(legs[before].end, legs[(before + 1) % legs.size()].start) : 0;
            const double share = fade_length(gap / 2) / legs[i].length();
            return gap > slightest_offset_gap && share < 1.0 / 3 ? share : 0;
        };
        const std::array<double, 4> stops{0, fade_share((i + legs.size() - 1) % legs.size()), 1 - fade_share(i), 1};
        for (std::size_t part = 0; part + 1 < stops.size(); ++part) {
            if (stops.at(part) < stops.at(part + 1)) {
                parted.push_back(legs[i].part(trace, stops.at(part), stops.at(part + 1)));
            }
        }
    }
    return parted;
}

/// Moves the start of a span, or its end if `direction` is -1, and the spans beyond that by less and less.
void pull(std::vector<Cubic>& spans, std::ptrdiff_t index, std::ptrdiff_t direction, const Vec3& move, bool closed) {
    const std::ptrdiff_t count = std::ssize(spans);
    const double fade = fade_length(glm::length(move));
    double near = 0;
    for (std::ptrdiff_t done = 0; near < fade && done < count && (closed || (index >= 0 && index < count));
         ++done, index += direction) {
        Cubic& span = spans[static_cast<std::size_t>((index + count) % count)];
        const double far = std::min(fade, near + glm::distance(span.start, span.end));
        const auto shift = [&](double away, Vec3& position, Vec3& handle, double outward) {
            position += move * ease(1 - away / fade);
            handle -= move * (outward * ease_rate(1 - away / fade) * (far - near) / (3 * fade));
        };
        shift(near, direction > 0 ? span.start : span.end, direction > 0 ? span.out : span.in, 1);
        shift(far, direction > 0 ? span.end : span.start, direction > 0 ? span.in : span.out, -1);
        near = far;
    }
}

void close_gaps(std::vector<Cubic>& spans, bool closed) {
    for (std::size_t i = 0; i + (closed ? 0 : 1) < spans.size(); ++i) {
        const std::size_t next = (i + 1) % spans.size();
        if (const Vec3 half = (spans[next].start - spans[i].end) / 2.0; glm::length(half) > slightest_move) {
            pull(spans, static_cast<std::ptrdiff_t>(i), -1, half, closed);
            pull(spans, static_cast<std::ptrdiff_t>(next), 1, -half, closed);
        }
    }
    for (std::size_t i = 0; i + (closed ? 0 : 1) < spans.size(); ++i) {
        spans[i].end = spans[(i + 1) % spans.size()].start;
    }
}

}  // namespace

OffsetCurve::OffsetCurve(const OffsetTrace& trace) {
    TrimmedLegs trimmed = trim_loops(trace, offset_legs(trace));
    crowded = std::move(trimmed.crowded);
    std::erase_if(trimmed.legs, [](const Leg& leg) { return leg.length() < shortest_leg; });
    std::vector<Cubic> spans;
    std::vector<FittedSpan> fitted;
    for (const Leg& leg : parted_for_fades(trace, trimmed.legs)) {
        fitted.clear();
        fit_spans([&](double share) { return leg.at(trace, share); }, 0, 1, offset_tolerance, fitted);
        double from = leg.from;
        for (const auto& [share, cubic] : fitted) {
            spans.push_back(cubic);
            sources.push_back({from, std::lerp(leg.from, leg.to, share), leg.approach, leg.kind == Leg::Kind::bridge});
            from = sources.back().to;
        }
    }
    sources.shrink_to_fit();
    close_gaps(spans, trace.path().closed());
    curve = Curve(spans, trace.path().closed());
}

}  // namespace splinecast
