// The bed under one path, as a ladder: rungs across it, and a flat-sided stretch from each to the next.
#pragma once

#include "generate/carve/carve_options.hpp"
#include "layout/subject.hpp"
#include "path/offset/line.hpp"
#include "terrain/earthworks/ceiling.hpp"

namespace splinecast {

/// A cross-section of a bed: its left end, and its right.
using Rung = std::array<Vec3, 2>;

enum class Support {
    ground,
    bridge,
    tunnel,
    junction,  // That has a bed of its own.
};

struct BedStretch {
    /// Its outline in plan.
    enum class Shape {
        convex,
        folded,  // The rungs crossed, as they do inside a corner or a tight bend, and are cut off where they do.
        wrung,   // The roll changes so fast that it is not convex.
    };

    Interval along;  // On the bed's line. It has no length in the fan round a corner.
    Rung start{};
    Rung end{};
    Support support = Support::ground;
    Shape shape = Shape::convex;

    /// The unit direction of travel in plan.
    [[nodiscard]] Vec2 heading() const;

    /// Appends its facets, whose banks run so far on the left and on the right. Of the two diagonals it takes the
    /// lower, or both if it is wrung. Heights are multiplied by `sign`.
    void append_facets(const Vec2& reaches, const std::array<std::optional<SquareEnd>, 2>& ends, double sign,
                       std::vector<Facet>& facets) const;
};

struct Bed {
    Line line;  // The path, with its profile.
    CarveOptions options;
    Subject subject;

    /// Each list is in order on the line's first lap, and its intervals are apart. A tunnel outranks a bridge.
    std::vector<Interval> bridges;
    std::vector<Interval> tunnels;
    std::vector<Interval> junctions;  // These outrank both.

    bool is_kerb = false;  // The line is a junction's kerb, with a shoulder only on its left.

    std::vector<BedStretch> stretches;
    double shoulder = 0;  // That of the options, or a little more beside a steep bank.

    [[nodiscard]] Rung rung_at(double distance, Approach approach = Approach::leaving) const;
    [[nodiscard]] Support support_at(double distance) const;
    [[nodiscard]] double mean_width() const;

    /// Works out the shoulder and the stretches, with a rung at each end of every bridge and tunnel.
    void lay_out();
};

/// A bank's rise for each metre. An upright one would have no height at its own foot, so it leans a little.
[[nodiscard]] double bank_slope(double angle);

}  // namespace splinecast
