// Cubic spans that follow any smooth curve.
#pragma once

#include <functional>
#include <vector>

#include "path/curve/cubic.hpp"

namespace splinecast {

struct TracePoint {
    Vec3 position{};
    Vec3 velocity{};  // The derivative of the position by the curve's own parameter.
};

using Trace = std::function<TracePoint(double)>;

struct FittedSpan {
    double to = 0;  // The trace's parameter at the span's end.
    Cubic cubic;
};

/// The span that leaves and arrives in these directions, and is as near to an arc of a circle as a cubic can be.
[[nodiscard]] Cubic arc_like_span(const Vec3& start, const Vec3& leaving, const Vec3& end, const Vec3& arriving);

/// Adds spans that stay within `tolerance` of the trace between two parameters. They meet it, and point along it, at
/// their ends. The stretch should turn by less than a right angle, or a sample could miss what it does.
void fit_spans(const Trace& trace, double from, double to, double tolerance, std::vector<FittedSpan>& spans);

}  // namespace splinecast
