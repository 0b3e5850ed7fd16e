#include "terrain/ground.hpp"

#include "core/distinct.hpp"

namespace splinecast {

std::vector<double> Ground::creases(const Vec2& from, const Vec2& to) const {
    const Vec2 way = to - from;
    const Vec2 low = in_plan(bounds().min) - from;
    const Vec2 high = in_plan(bounds().max) - from;
    double first = 0;
    double last = 1;
    for (int axis = 0; axis < 2; ++axis) {
        if (way[axis] != 0) {
            first = std::max(first, std::min(low[axis] / way[axis], high[axis] / way[axis]));
            last = std::min(last, std::max(low[axis] / way[axis], high[axis] / way[axis]));
        }
    }
    std::vector<double> shares;
    if (first < last) {
        shares = {first, last};
        append_creases(from, way, first, last, shares);
    }
    std::erase_if(shares, [](double share) { return !(share > 0 && share < 1); });
    sort_distinct(shares);
    return shares;
}

}  // namespace splinecast
