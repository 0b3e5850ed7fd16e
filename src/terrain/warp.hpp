// A smooth map from one plane to another, which is quick to evaluate however slow the function that it stands for.
#pragma once

#include <functional>
#include <vector>

#include <glm/mat2x2.hpp>

#include "core/plan.hpp"

namespace splinecast {

class Warp {
public:
    /// The affine map `(place - from) * matrix + to`.
    Warp(const Vec2& from, const glm::dmat2& matrix, const Vec2& to) : from_(from), matrix_(matrix), to_(to) {}

    /// Bicubic interpolation of `exact` on a lattice of so many cells over `domain`. For a map projection with cells
    /// of 20 km, the error is under 0.1 mm.
    Warp(const std::function<Vec2(const Vec2&)>& exact, const Rectangle& domain, const glm::ivec2& cells);

    [[nodiscard]] bool is_affine() const { return lattice_.empty(); }

    [[nodiscard]] Vec2 operator()(const Vec2& place) const {
        const Vec2 mapped = matrix_ * (place - from_) + to_;
        return is_affine() ? mapped : interpolated(mapped);
    }

    /// The Jacobian: its columns are the change for each unit of x, and of y.
    [[nodiscard]] glm::dmat2 rates(const Vec2& place) const;

private:
    [[nodiscard]] Vec2 interpolated(const Vec2& on_lattice) const;

    Vec2 from_;
    glm::dmat2 matrix_;
    Vec2 to_;
    glm::ivec2 nodes_{};
    std::vector<Vec2> lattice_;
};

/// The matrix that scales x and y by these factors.
inline glm::dmat2 scaling_matrix(const Vec2& factors) {
    return {factors.x, 0, 0, factors.y};
}

}  // namespace splinecast
