// Knots: a path's points with both their handles, which leave nothing of its curve to be decided.
#pragma once

#include <memory>
#include <vector>

#include "core/digest.hpp"
#include "core/geometry.hpp"
#include "path/frames/frames.hpp"
#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

class Landmarks;

struct Knots {
    /// Repeats are merged, and every point has both handles. A closed path does not repeat its first point.
    std::vector<PathPoint> points;
    bool closed = false;

    /// The roll given on a last point that repeated the first. It says how many whole turns a lap makes.
    std::optional<double> closing_roll;

    bool linear_roll = false;  // As in PathDescription.

    /// For each point, whether it only fits the curve to a track piece. Empty: none does.
    std::vector<bool> fitted;
    /// The landmarks of the points that these were smoothed from. Null: these points are the landmarks.
    std::shared_ptr<const Landmarks> landmarks;
    /// The handles that the path's author gave. The automatic ones are left out, since an option may change those.
    Digest given_handles;
};

[[nodiscard]] bool same_place(const Vec3& a, const Vec3& b);

/// Each point's roll, in degrees. A point without one takes the whole turns nearest to the roll before it.
[[nodiscard]] std::vector<double> rolls_of(const std::vector<PathPoint>& points);

[[nodiscard]] std::vector<Cubic> spans_of(const Knots& knots);

/// These two throw an Error that names `file`, if there is no length or an up vector lies along the path.
[[nodiscard]] Curve curve_through(const Knots& knots, const std::string& file);
[[nodiscard]] std::vector<UpKey> up_keys(const Knots& knots, const Curve& curve, const std::string& file);

}  // namespace splinecast
