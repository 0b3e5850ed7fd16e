// The line beside a path, as short legs, before its loops are trimmed.
#pragma once

#include "path/curve/fit.hpp"
#include "path/curve/interval.hpp"
#include "path/offset/offset.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {

/// The exact offset line, as a function of the path's arc length. Its arguments must outlive it.
class OffsetTrace {
public:
    /// `map` leads back to the path as it was given. It is null if `path` is that.
    OffsetTrace(const Spline& path, const Offset& offset, const DistanceMap* map = nullptr)
        : path_(&path), offset_(&offset), map_(map) {}

    [[nodiscard]] const Spline& path() const { return *path_; }
    [[nodiscard]] TracePoint at(double distance, Approach approach = Approach::leaving) const {
        return beside(path_->at(distance, approach), distance, approach);
    }

    /// The same, from the path's station there.
    [[nodiscard]] TracePoint beside(Station station, double distance, Approach approach) const;

    /// Distances from 0 to the path's length, between which neither the path nor the offset does anything sudden.
    [[nodiscard]] std::vector<double> steps() const;

private:
    const Spline* path_;
    const Offset* offset_;
    const DistanceMap* map_;
};

struct Leg {
    enum class Kind {
        follows,   // Follows the trace between the leg's two distances.
        straight,  // A straight segment, such as the side of a mitre. Both its distances are the corner's.
        backward,  // Goes against the path's direction, inside a bend that is tighter than the offset.
        bridge,    // Keeps the line whole across a stretch with no room, and holds no pieces.
        beyond,    // The straight continuation of an open end, which a loop may be trimmed against.
    };

    Kind kind = Kind::follows;
    double from = 0;  // `from` and `to` are distances on the path.
    double to = 0;
    Vec3 start{};
    Vec3 end{};
    Approach approach = Approach::leaving;  // Which of a corner's two frames a straight leg has.
    Vec3 turn{};                            // The path's turn beside the leg: an axis as long as the angle.

    [[nodiscard]] double length() const { return glm::distance(start, end); }
    [[nodiscard]] TracePoint at(const OffsetTrace& trace, double share) const;

    /// The part of the leg between two fractions of it.
    [[nodiscard]] Leg part(const OffsetTrace& trace, double first, double last) const;
};

/// Metres. Legs that miss each other by less are simply pulled together.
constexpr double slightest_offset_gap = 1e-3;

/// Past this a mitre's point would stick out more than 2.6 times as far as its sides, so it is bevelled.
constexpr double sharpest_mitre = radians(135) + 1e-9;

/// The parameters at which two straight lines cross, as seen along `axis`, in lengths of their velocities. Nothing
/// unless the second's direction is a positive turn about the axis from the first's.
[[nodiscard]] std::optional<Vec2> crossing_of(const TracePoint& first, const TracePoint& second, const Vec3& axis);

/// The axis along which a loop with this turn is viewed for trimming. Roads are trimmed in plan, whatever their slope.
[[nodiscard]] Vec3 trimming_axis(const Vec3& turn);

/// Rotates the list of a ring's legs, so that the one nearest after the path's start comes first.
void start_at_zero(std::vector<Leg>& legs);

/// The legs of the untrimmed line, in order. The outside of each kink is mitred, and the inside is a backward leg.
[[nodiscard]] std::vector<Leg> offset_legs(const OffsetTrace& trace);

struct TrimmedLegs {
    /// In the path's order, and none backward. Where a loop was trimmed on a slope, two ends differ in height.
    std::vector<Leg> legs;
    /// Stretches of the path beside which the line had no room, and no crossing to be trimmed at.
    std::vector<Interval> crowded;
};

}  // namespace splinecast
