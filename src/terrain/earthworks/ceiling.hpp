// The highest that the ground may stand beside some beds: each bed itself, and banks that rise from its edges.
//
// A bank is the lower envelope of cones that stand on every point of every bed, so it is continuous, and has no cliff
// where two stretches compete. Each cone is felt only as far as its facet's reach, which is where the bank first met
// the old ground, and fades just beyond. So a hill further off is not shaved.
//
// A bed that is steeper than its banks would undercut itself, so no facet's cones count below its own plane.
//
// An embankment is the same thing upside down, and uses a ceiling with its heights negated.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "core/plan.hpp"

namespace splinecast {

/// The line in plan at which banks end square. They keep to the side that `outward` points away from.
struct SquareEnd {
    Vec2 place{};
    Vec2 outward{};  // A unit vector.
};

/// One triangle of a bed. Its corners run anticlockwise in plan, and it has some area there.
struct Facet {
    Triangle corners{};
    std::array<double, 3> reaches{};  // Metres that the bank runs from each corner.
    std::array<std::optional<SquareEnd>, 2> ends;
};

/// How far from its bed a bank of this reach is felt.
[[nodiscard]] double felt_within(double reach);

/// How steeply a bank of this slope rises at right angles to an edge that itself has a grade.
[[nodiscard]] double slope_across(double slope, double grade);

/// A ceiling is immutable, and may be used from many threads.
class Ceiling {
public:
    Ceiling() = default;

    /// `slope` is the banks' rise for each metre.
    Ceiling(const std::vector<Facet>& facets, double slope);

    [[nodiscard]] bool empty() const { return nodes_.empty(); }

    /// A part of the ceiling. Searching only that is quicker, where many places lie close together.
    enum class Part : std::uint32_t { whole = 0, none = UINT32_MAX };

    /// A part that holds all that is felt in the region. It is `none` only if the ceiling is felt nowhere there.
    [[nodiscard]] Part part_over(const Rectangle& region) const { return empty() ? Part::none : part_over(0, region); }

    /// The height, or the ceiling's at that place if that is lower.
    [[nodiscard]] double lowered(const Vec2& place, double height, Part part = Part::whole) const;

    [[nodiscard]] bool touches(const Rectangle& region) const { return !empty() && touches(0, region); }

    /// Visits each facet whose bounds meet the region.
    void visit(const Rectangle& region, const std::function<void(const Triangle&)>& visitor) const;

    /// Visits each facet that lies over or under the place.
    void visit(const Vec2& place, const std::function<void(const Triangle&)>& visitor) const;

private:
    struct Edge {
        Vec2 start{};
        Vec2 way{};  // A unit vector.
        double length = 0;
        double grade = 0;
        double slide = 0;  // The lowest cone stands this far along from the nearest point, for each metre away.
    };

    struct Leaf {
        Facet facet;
        Incline incline;
        std::array<Edge, 3> edges;
        double excess = 0;  // How much steeper the facet is than its bank.
    };

    /// An inner node's first child follows it.
    struct Node {
        Rectangle bounds;
        double lowest = infinity;
        double felt = 0;
        std::uint32_t second = 0;  // The second child, or 0 in a leaf.
        std::uint32_t leaf = 0;
    };

    [[nodiscard]] Leaf leaf_of(const Facet& facet) const;
    void add_nodes(std::vector<std::pair<Vec2, std::uint32_t>>& centres, std::size_t first, std::size_t end);
    [[nodiscard]] double lowered_by(const Leaf& leaf, const Vec2& place, double height) const;
    [[nodiscard]] Part part_over(std::uint32_t node, const Rectangle& region) const;
    [[nodiscard]] bool touches(std::size_t node, const Rectangle& region) const;
    void visit(std::size_t node, const Rectangle& region, const std::function<void(const Triangle&)>& visitor) const;

    double slope_ = 1;
    std::vector<Leaf> leaves_;
    std::vector<Node> nodes_;
};

}  // namespace splinecast
