// What pieces are laid along: a path itself, or a line beside it that is measured by its own length.
#pragma once

#include <memory>

#include "path/offset/offset_curve.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// A path as it was given, and what has been made of it by laying it on the ground.
struct Spine {
    /// With no terrain, the given path and the laid path are the same.
    Spine(const Path& path) : given(path), laid(path) {}

    Path given;
    Path laid;
    std::shared_ptr<const DistanceMap> map;  // Between distances on `laid` and on `given`. Null if they are the same.
};

/// A line is immutable, and cheap to copy. An offset line takes its up, roll, scale and width from the path beside it.
class Line {
public:
    /// The line has no length if the offset leaves no room for it, and then only `crowded` may be asked for.
    Line(Spine spine, const Offset& offset);

    /// A draped line, whose spine is `plan` with heights added. `raised` maps a distance on `plan` to one on the spine.
    Line(Spine spine, const Line& plan, const std::function<double(double)>& raised, Footing footing);

    [[nodiscard]] const Spine& spine() const { return spine_; }
    [[nodiscard]] const Footing& footing() const { return footing_; }

    /// The height over the ground of a line that is draped by itself, at a distance on it.
    [[nodiscard]] double lift_at(double distance) const;

    /// The path as it was given, before any draping.
    [[nodiscard]] const Spline& path() const { return spine_.given.spline(); }
    [[nodiscard]] const Curve& curve() const { return beside_ ? beside_->curve : laid().curve(); }
    [[nodiscard]] double length() const { return curve().length(); }
    [[nodiscard]] bool closed() const { return path().closed(); }
    [[nodiscard]] const std::vector<double>& corners() const { return beside_ ? marks_->corners : laid().corners(); }

    /// Whether the line follows the path's right edge, where pieces are turned by 180° to face the path.
    [[nodiscard]] bool is_turned() const { return offset_.side < 0 && offset_.faces_path; }

    [[nodiscard]] double mesh_shift() const { return offset_.mesh_shift; }

    /// Stretches of the path that were too tight for the line.
    [[nodiscard]] const std::vector<Interval>& crowded() const { return marks_->crowded; }

    /// Stretches of the line itself that only connect it across the crowded stretches, and must be left empty.
    [[nodiscard]] const std::vector<Interval>& bridges() const { return marks_->bridges; }

    /// The station at a distance. A closed line repeats, and an open one goes straight on past its ends.
    [[nodiscard]] Station at(double distance, Approach approach = Approach::leaving) const;
    [[nodiscard]] std::optional<Width> width_at(double distance) const;

    /// The distance on the path's first lap that lies beside a distance on the line.
    [[nodiscard]] SourcePlace path_place(double distance, Approach approach) const;
    [[nodiscard]] double path_distance(double distance, Approach approach = Approach::leaving) const {
        return path_place(distance, approach).distance;
    }

    /// The inverse of `path_distance`, keeping whole laps. A stretch of the path whose offset was trimmed away maps to
    /// the corner that the trimming left.
    [[nodiscard]] double line_distance(double on_path) const;

private:
    struct Beside {
        double distance = 0;  // Arc length on the spine.
        double rate = 1;      // Metres of path for each metre of line.
        Approach approach = Approach::leaving;
        std::size_t span = 0;
    };

    struct Marks {
        std::vector<double> corners;
        std::vector<Interval> crowded;
        std::vector<Interval> bridges;
    };

    [[nodiscard]] const Spline& laid() const { return spine_.laid.spline(); }
    [[nodiscard]] OffsetTrace trace() const { return {laid(), offset_, spine_.map.get()}; }
    [[nodiscard]] Beside beside(const CurvePlace& place, Approach approach) const;
    [[nodiscard]] SourcePlace laid_place(double distance, Approach approach) const;
    [[nodiscard]] double beside_laid(double on_path) const;
    [[nodiscard]] std::vector<double> sharp_kinks() const;
    [[nodiscard]] std::vector<double> find_corners() const;
    [[nodiscard]] Marks find_marks() const;

    Spine spine_;
    Offset offset_;
    Footing footing_;
    std::shared_ptr<const OffsetCurve> beside_;  // Null if the line is the spine itself.
    std::shared_ptr<const Marks> marks_;
};

/// The distances strictly between these two at which the line's steps start, in order. Between one and the next the
/// line does nothing sudden, so sampling at them misses nothing.
void append_step_distances(const Line& line, double from, double to, std::vector<double>& distances);

/// A stretch of the line by the path's distances, as warnings give it.
[[nodiscard]] Interval on_path(const Line& line, const Interval& run);

}  // namespace splinecast
