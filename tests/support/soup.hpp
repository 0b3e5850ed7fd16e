// A model as plain triangles, read by Assimp so that the reader shares no code with the writers, and its measures.
#pragma once

#include <array>
#include <string>
#include <vector>

#include "core/geometry.hpp"

namespace splinecast {

struct Soup {
    struct Corner {
        Vec3 position{};
        Vec3 normal{};
        Vec2 uv{};
    };
    using Triangle = std::array<Corner, 3>;

    /// Of the nodes whose names end so.
    explicit Soup(const std::string& file, const std::string& ending = "");

    std::vector<Triangle> triangles;

    [[nodiscard]] std::vector<Corner> corners() const;
    [[nodiscard]] Box bounds() const;
    [[nodiscard]] double area() const;
    [[nodiscard]] double volume() const;

    /// In plan.
    [[nodiscard]] double area_facing_down() const;

    /// How many triangles have no area at all.
    [[nodiscard]] std::size_t flat_count() const;

    /// The values that one coordinate takes, in order, to a tenth of a millimetre.
    [[nodiscard]] std::vector<double> levels(int axis) const;

    /// The edges that no face runs back along. Ends are matched bit for bit.
    [[nodiscard]] std::vector<std::array<Vec3, 2>> open_edges() const;

    /// How many separate outlines the open edges make.
    [[nodiscard]] std::size_t borders() const;

    /// Every edge has just two faces, which run along it in opposite ways.
    [[nodiscard]] bool is_watertight() const;

    /// The most that a corner's normal leans from its face's, in degrees.
    [[nodiscard]] double worst_normal() const;
};

}  // namespace splinecast
