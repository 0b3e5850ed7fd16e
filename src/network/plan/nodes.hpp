// The places where a road ends on another, or on itself.
#pragma once

#include "network/plan/roadmap.hpp"

namespace splinecast {

struct RoadNode {
    struct Touch {
        RoadPlace place;
        bool is_end = false;  // Otherwise the road passes through.
    };

    Vec2 place{};
    std::vector<Touch> touches;  // At least two, and one is an end.
};

/// Tags that put two roads on different levels part them, unless both end there or they share a point, as the end of a
/// bridge does with the road that it leads to.
[[nodiscard]] std::vector<RoadNode> find_nodes(const Roadmap& map, double snap);

}  // namespace splinecast
