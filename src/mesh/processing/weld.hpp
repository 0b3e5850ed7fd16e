// Finding the vertices that are the same.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "mesh/primitive.hpp"

namespace splinecast {

using Face = std::array<Index, 3>;

/// The same face, starting from its least corner, so that repeats of it are equal.
[[nodiscard]] inline Face least_first(Face face) {
    std::ranges::rotate(face, std::ranges::min_element(face));
    return face;
}

/// A number for each face, which equal faces share. Numbers are given out from 0, in order of first appearance.
[[nodiscard]] std::vector<Index> number_faces(std::vector<Face> faces);

/// A number for each position, given out as `number_faces` does.
[[nodiscard]] std::vector<Index> number_positions(std::vector<glm::vec3> positions);

/// Every vertex of some primitives, numbered so that those in one place share a number.
class Places {
public:
    explicit Places(const std::vector<Primitive>& primitives);

    [[nodiscard]] Index of(std::size_t primitive, Index vertex) const { return numbers_[firsts_[primitive] + vertex]; }
    [[nodiscard]] std::size_t count() const { return numbers_.empty() ? 0 : std::ranges::max(numbers_) + 1; }

private:
    std::vector<std::size_t> firsts_;  // Where each primitive's vertices start in `numbers_`.
    std::vector<Index> numbers_;
};

/// Joins the vertices that are alike in every way, and drops those that no triangle uses.
void weld_vertices(Geometry& geometry);

}  // namespace splinecast
