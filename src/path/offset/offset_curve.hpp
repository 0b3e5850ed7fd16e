// An offset line as cubic spans, each of which knows the stretch of the path that it lies beside.
#pragma once

#include "path/offset/offset_loops.hpp"

namespace splinecast {

struct OffsetCurve {
    struct Source {
        double from = 0;
        double to = 0;
        Approach approach = Approach::leaving;  // Which side of a corner the span is on, if `from` equals `to`.
        bool is_bridge = false;
    };

    /// The curve has no length if the offset leaves no room for a line at all.
    explicit OffsetCurve(const OffsetTrace& trace);

    Curve curve{{}, false};
    std::vector<Source> sources;  // One for each of the curve's knot spans, in the path's order.
    std::vector<Interval> crowded;
};

}  // namespace splinecast
