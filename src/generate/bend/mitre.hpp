// A kink in the line, as a bent mesh goes round it.
#pragma once

#include <optional>

#include "path/offset/line.hpp"

namespace splinecast {

/// Near a kink, slices lean more and more toward its mitre plane. That only slides them along a straight leg, and
/// keeps those on the inside of the corner from crossing the plane.
struct Mitre {
    /// A leg's lean fades over this many times its depth, so the inside of a corner is squeezed to half at worst.
    static constexpr double reach_per_depth = 2;

    struct Leg {
        Vec2 lean{};       // At the kink: metres forward for each metre across, and up.
        double twist = 0;  // At the kink: half of any jump in the frame's roll, in radians.
        double reach = 0;  // Metres from the kink at which the lean and the twist have faded to nothing.
    };

    double distance = 0;
    bool bevelled = false;  // Too sharp to mitre. The legs end square, and a piece of their own joins them.
    double setback = 0;     // Metres by which those legs stop short, so that points on the pivot stay apart.
    Leg arriving;
    Leg leaving;
    Vec3 turn{};  // The axis that the line turns about, as long as the sine of the angle.

    /// The distance of a greater mitre, in about the same plane, whose lean goes on past this one and distorts it.
    std::optional<double> leaned_on_by;

    /// Whether the mitre turns toward this direction in the cross-section, by enough that its inner side is worth
    /// trimming.
    [[nodiscard]] bool turns_toward(const Vec2& side) const;
};

/// The mitres on a stretch that turn toward one side. On that side their legs are left square, to be trimmed instead,
/// and no mitre leans past another that turns either way.
struct Opening {
    Interval stretch;  // Mitres at its ends count too.
    Vec2 side{};       // A unit direction in the cross-section.
    Vec3 axis{};       // The unit axis that trimming looks along. A turn toward `side` is positive about it.

    [[nodiscard]] bool holds(const Mitre& mitre) const;
    [[nodiscard]] Opening opposite() const { return {stretch, -side, -axis}; }
};

}  // namespace splinecast
