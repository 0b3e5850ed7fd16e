// Random points that keep a least distance apart, and leave no room for another: a Poisson-disc set.
//
// The plane is a fixed grid of cells, each too small for two points, and each with 8 by 8 sites. Cells take their turns
// in an order that is hashed from their coordinates. Each takes the first of its sites, in an order that is hashed too,
// that is allowed and that no earlier point has covered. Nothing is numbered from the region's shape, so a change to
// the region moves only the points near it. The grid is turned, so that no row of sites runs along a straight road.
#pragma once

#include <functional>

#include "core/plan.hpp"
#include "layout/variety/dice.hpp"

namespace splinecast {

enum class Cover { none, part, whole };

/// Where points may go. Its functions are called from many threads.
struct ScatterRegion {
    Rectangle bounds;
    /// How much of a disc is in the region. `part` is always a safe answer, unless the radius is 0.
    std::function<Cover(const Vec2& centre, double radius)> cover;
    /// A slower test, which may be empty. A cell is given up once it has failed it a few times.
    std::function<bool(const Vec2&)> allows;
};

struct ScatteredPoint {
    Vec2 place{};
    Dice dice{0};  // They depend only on the seed and the place.
};

/// The result is the same on any number of threads. Throws if the points could pass the limit on pieces.
[[nodiscard]] std::vector<ScatteredPoint> poisson_disc(const ScatterRegion& region, double spacing, Dice dice);

}  // namespace splinecast
