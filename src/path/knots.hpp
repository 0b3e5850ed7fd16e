// From the points that a file gives to knots, which leave nothing to be decided.
#pragma once

#include <vector>

#include "core/geometry.hpp"
#include "path/frames.hpp"
#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

struct Knots {
    /// Repeats are merged, and every point has both handles. A closed path does not repeat its first point.
    std::vector<PathPoint> points;
    bool closed = false;

    /// The roll given on a last point that repeated the first. It says how many whole turns a lap makes.
    std::optional<double> closing_roll;
};

[[nodiscard]] bool same_place(const Vec3& a, const Vec3& b);

/// `closed`, if given, overrides both the description and a repeated first point.
[[nodiscard]] Knots resolve_knots(PathDescription description, std::optional<bool> closed);

/// The points on a `bezier` path's curve, with its absolute controls as their handles.
[[nodiscard]] std::vector<PathPoint> gather_controls(const PathDescription& description, bool closed);

/// For each point, the knot that it becomes. A last point that closes the path counts as one more.
[[nodiscard]] std::vector<std::size_t> knot_numbers(const PathDescription& description);

/// Whether its last point closes it by repeating the first.
[[nodiscard]] bool ends_on_its_start(const PathDescription& description);

/// In degrees. A point without a roll takes the whole turns nearest to the roll before it.
[[nodiscard]] std::vector<double> rolls_of(const std::vector<PathPoint>& points);

[[nodiscard]] std::vector<Cubic> spans_of(const Knots& knots);

/// These two throw an Error that names `file`, if there is no length or an up vector lies along the path.
[[nodiscard]] Curve curve_through(const Knots& knots, const std::string& file);
[[nodiscard]] std::vector<UpKey> up_keys(const Knots& knots, const Curve& curve, const std::string& file);

}  // namespace splinecast
