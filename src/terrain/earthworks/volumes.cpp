// The change in height is integrated over the squares that the earthworks touch. Each is sampled on a Fibonacci
// lattice, whose points all differ in x and in z, so an edge or a wall that runs along an axis is resolved finely.
#include "terrain/earthworks/volumes.hpp"

#include "core/parallel.hpp"

namespace splinecast {
namespace {

struct FibonacciLattice {
    std::size_t count;
    std::size_t stride;
};

void gather_squares(const Earthworks& works, const Rectangle& region, double side, std::vector<Rectangle>& squares) {
    if (!works.touches(region)) {
        return;
    }
    const int axis = region.size().x >= region.size().y ? 0 : 1;
    if (region.size()[axis] <= side) {
        squares.push_back(region);
        return;
    }
    Rectangle low = region;
    Rectangle high = region;
    low.max[axis] = high.min[axis] = region.centre()[axis];
    gather_squares(works, low, side, squares);
    gather_squares(works, high, side, squares);
}

Volumes volumes_in(const CarvedGround& ground, const Rectangle& square, const FibonacciLattice& lattice) {
    const auto count = static_cast<double>(lattice.count);
    const double area = square.size().x * square.size().y / count;
    const LocalEarthworks works(ground.works(), square);
    Volumes volumes;
    for (std::size_t i = 0; i < lattice.count; ++i) {
        const Vec2 place = square.min + square.size() * ((Vec2(i, i * lattice.stride % lattice.count) + 0.5) / count);
        const double old = ground.original().height(place);
        if (const double rise = works.carved(place, old) - old; !std::isnan(rise)) {
            (rise > 0 ? volumes.fill : volumes.cut) += std::abs(rise) * area;
        }
    }
    return volumes;
}

}  // namespace

Volumes volumes_of(const CarvedGround& ground) {
    constexpr FibonacciLattice fine{987, 610};
    constexpr FibonacciLattice coarse{144, 89};  // Errors cancel among many squares.
    constexpr std::size_t many_squares = 1000;
    constexpr double least_side = 1;
    std::vector<Rectangle> squares;
    gather_squares(ground.works(), in_plan(ground.bounds()), std::max(least_side, 2 * ground.works().least_width),
                   squares);
    std::vector<Volumes> parts(squares.size());
    parallel_for(squares.size(), [&](std::size_t i) {
        parts[i] = volumes_in(ground, squares[i], squares.size() > many_squares ? coarse : fine);
    });
    Volumes total;
    for (const Volumes& part : parts) {
        total.cut += part.cut;
        total.fill += part.fill;
    }
    return total;
}

}  // namespace splinecast
