// Seeded property tests, by RapidCheck. A failure prints the smallest choices that it found.
#pragma once

#include <functional>

#include "core/geometry.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// Runs the property so many times, with the same choices on every run. GoogleTest's assertions work inside it.
void check_property(int runs, const std::function<void()>& property);

/// These may be called only inside a property.
int any_whole(int least, int most);
double any_number(double least, double most);
bool any_flag();

/// Up to eight points in a 100 m cube, with any mix of handles, corners and roll, open or closed.
PathDescription any_path();

TrackPiece any_piece();

/// A path whose bends are wider than 6 m, with hills and roll.
PathDescription any_road(bool closed);

/// Each coordinate is within `reach` of 0.
Vec3 any_vector(double reach);

}  // namespace splinecast
