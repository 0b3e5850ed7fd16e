#include "terrain/warp.hpp"

namespace splinecast {
namespace {

constexpr int cubic_nodes = 4;

/// The Lagrange weights of the nodes at 0, 1, 2 and 3.
std::array<double, cubic_nodes> cubic_weights(double t) {
    constexpr double sixth = 1.0 / (2 * 3);
    return {(1 - t) * (2 - t) * (3 - t) * sixth, t * (2 - t) * (3 - t) / 2, t * (t - 1) * (3 - t) / 2,
            t * (t - 1) * (t - 2) * sixth};
}

}  // namespace

Warp::Warp(const std::function<Vec2(const Vec2&)>& exact, const Rectangle& domain, const glm::ivec2& cells)
    : from_(domain.min), matrix_(1), to_(0), nodes_(glm::max(cells + 1, cubic_nodes)) {
    const Vec2 cell = domain.size() / Vec2(nodes_ - 1);
    matrix_ = scaling_matrix(1.0 / cell);
    for (int row = 0; row < nodes_.y; ++row) {
        for (int column = 0; column < nodes_.x; ++column) {
            lattice_.push_back(exact(domain.min + cell * Vec2(column, row)));
        }
    }
}

Vec2 Warp::interpolated(const Vec2& on_lattice) const {
    const glm::ivec2 first(glm::clamp(on_lattice - 1.0, Vec2(0), Vec2(nodes_ - cubic_nodes)));
    const auto across = cubic_weights(on_lattice.x - first.x);
    const auto down = cubic_weights(on_lattice.y - first.y);
    Vec2 sum(0);
    const Vec2* row = lattice_.data() + first.y * nodes_.x + first.x;
    for (std::size_t i = 0; i < cubic_nodes; ++i) {
        const Vec2* node = row + i * static_cast<std::size_t>(nodes_.x);
        sum += (node[0] * across[0] + node[1] * across[1] + node[2] * across[2] + node[3] * across[3]) * down[i];
    }
    return sum;
}

glm::dmat2 Warp::rates(const Vec2& place) const {
    if (is_affine()) {
        return matrix_;
    }
    const Vec2 here = (*this)(place);
    return {(*this)(place + Vec2(1, 0)) - here, (*this)(place + Vec2(0, 1)) - here};
}

}  // namespace splinecast
