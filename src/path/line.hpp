// What pieces are laid along: a path itself, or a line beside it that is measured by its own length.
#pragma once

#include <memory>

#include "path/offset_curve.hpp"

namespace splinecast {

/// It never changes, and is cheap to copy. An offset line takes its up, roll, scale and width from the path beside it.
class Line {
public:
    /// The line has no length if the offset leaves no room for it, and then only `crowded` may be asked for.
    Line(Path path, const Offset& offset);

    [[nodiscard]] const Spline& path() const { return path_.spline(); }
    [[nodiscard]] const Curve& curve() const { return beside_ ? beside_->curve : path().curve(); }
    [[nodiscard]] double length() const { return curve().length(); }
    [[nodiscard]] bool closed() const { return path().closed(); }
    [[nodiscard]] const std::vector<double>& corners() const { return beside_ ? *corners_ : path().corners(); }

    /// On the path's right edge, where pieces are turned half about to face it.
    [[nodiscard]] bool is_turned() const { return offset_.side < 0; }

    /// Stretches of the path that were too tight for the line.
    [[nodiscard]] std::vector<Run> crowded() const { return beside_ ? beside_->crowded : std::vector<Run>(); }

    /// Stretches of the line itself that only join it up across those, and must be left empty.
    [[nodiscard]] std::vector<Run> bridges() const;

    /// A closed line repeats, and an open one goes straight on past its ends.
    [[nodiscard]] Station at(double distance, Approach approach = Approach::leaving) const;
    [[nodiscard]] std::optional<Width> width_at(double distance) const;

    /// The distance on the path's first lap that lies beside a distance on the line.
    [[nodiscard]] double path_distance(double distance, Approach approach = Approach::leaving) const;

    /// The other way round, lap for lap. A stretch of the path that was trimmed away is all at its corner.
    [[nodiscard]] double line_distance(double on_path) const;

private:
    struct Beside {
        double distance = 0;  // On the path.
        double rate = 1;      // Metres of path for each metre of line.
        Approach approach = Approach::leaving;
        std::size_t span = 0;
    };

    [[nodiscard]] Beside beside(const CurvePlace& place, Approach approach) const;
    [[nodiscard]] std::vector<double> find_corners() const;

    Path path_;
    Offset offset_;
    std::shared_ptr<const OffsetCurve> beside_;  // Null on the path itself.
    std::shared_ptr<const std::vector<double>> corners_;
};

}  // namespace splinecast
