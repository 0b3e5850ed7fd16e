// Paths and meshes whose measures have closed forms.
#pragma once

#include <functional>
#include <string>

#include "core/geometry.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

PathDescription through(const std::vector<Vec3>& positions, Interpolation interpolation = Interpolation::smooth,
                        bool closed = false);

/// Cubic spans that match `curve` and its derivative at even steps of t from 0 to 1.
PathDescription traced(const std::function<Vec3(double)>& curve, int spans);

/// About +Y, from +X toward +Z, rising by `pitch` each turn. With no pitch, a whole turn is closed.
PathDescription helix(double radius, double pitch = 0, double turns = 1);

PathDescription trefoil();

/// As a path file, with positions, handles, corners, roll, width and scale.
std::string as_json(const PathDescription& path);

/// A path file: a straight, a turn of so many degrees to the left, and another straight.
std::string hairpin(double angle, double radius, double leg = 20, double rise = 0);

/// Each fix is metres east and north of one place, and a height. One that is NaN to the east is at 0, 0.
std::string as_gpx(const std::vector<Vec3>& fixes);

/// OBJ text: a flat sheet that faces up, centred on x = 0 and starting at z = 0, with UVs.
std::string sheet(double width, double length, int columns = 1, int rows = 1);

/// OBJ text: a square of so many cells a side, centred on the origin. `height` is given an x and a z.
std::string ground(double size, int cells, const std::function<double(double, double)>& height);

/// OBJ text.
std::string box(const Vec3& min, const Vec3& max);

}  // namespace splinecast
