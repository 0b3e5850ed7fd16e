// A fixed tree of one material's triangles. It takes a fifth of the memory that a BoxTree of them would.
#pragma once

#include <array>
#include <functional>
#include <span>
#include <vector>

#include "spatial/box_tests.hpp"

namespace splinecast {

class TriangleTree {
public:
    struct Hit {
        double distance = 0;  // Along the ray, in lengths of its direction vector.
        std::uint32_t triangle = 0;
        Vec3 weights{};  // The hit's barycentric coordinates: a weight for each of the triangle's corners.
    };

    /// No leaf lies deeper.
    static constexpr std::size_t most_depth = 72;

    /// Positions are finite, and there are three indices for each triangle.
    TriangleTree(std::vector<glm::vec3> positions, std::vector<std::uint32_t> indices);

    [[nodiscard]] Box bounds() const { return {nodes_.front().min, nodes_.front().max}; }
    [[nodiscard]] const std::vector<glm::vec3>& positions() const { return positions_; }
    [[nodiscard]] std::size_t size() const { return indices_.size() / 3; }

    [[nodiscard]] std::span<const std::uint32_t, 3> vertices(std::uint32_t triangle) const {
        return std::span(indices_).subspan(std::size_t{3} * triangle).first<3>();
    }

    [[nodiscard]] Triangle corners(std::uint32_t triangle) const {
        const auto own = vertices(triangle);
        return {positions_[own[0]], positions_[own[1]], positions_[own[2]]};
    }

    /// Visits the hits, roughly from near to far. No ray slips between two triangles that share an edge. The visitor
    /// returns the new reach, as BoxTree's does, and `cast` returns the final reach.
    double cast(const Ray& ray, const std::function<double(const Hit&, double)>& visit) const;

    /// Visits each triangle that may touch the box.
    void query(const Box& box, const std::function<void(std::uint32_t)>& visit) const;

    struct Node {
        glm::vec3 min{};
        glm::vec3 max{};
        std::uint32_t first = 0;  // A leaf's first triangle, or an inner node's first child, which the second follows.
        std::uint16_t count = 0;  // The number of triangles in a leaf.
        std::uint8_t axis = 0;
        bool is_leaf = true;
    };

    [[nodiscard]] const std::vector<Node>& nodes() const { return nodes_; }

private:
    std::vector<glm::vec3> positions_;
    std::vector<std::uint32_t> indices_;  // In the order of the leaves.
    std::vector<Node> nodes_;
};

}  // namespace splinecast
