// Distances as users give them: numbers or names, which may miss the path.
#pragma once

#include "path/curve/interval.hpp"
#include "path/spline/spline.hpp"
#include "splinecast/rules.hpp"

namespace splinecast {

/// Metres. A distance typed with three decimals may miss an end or a corner by this much, and is snapped to it.
constexpr double typed_rounding = 1e-3;

/// The distance as it would be typed.
[[nodiscard]] std::string as_typed(const Distance& distance);

/// The distance in metres, which may lie off the path. A name with a shift stops at the ends of an open path. Throws an
/// OptionError that names `what` unless just one place has the name.
[[nodiscard]] double in_metres(const Spline& path, const Distance& distance, std::string_view what);

/// The distance on the path's first lap. Throws if an open path has no such place.
[[nodiscard]] double checked_distance(const Spline& path, const Distance& distance, std::string_view what);

/// The stretch from a distance on the first lap. On a closed path its end may be on the next. Throws if it is empty.
[[nodiscard]] Interval checked_stretch(const Spline& path, const Stretch& stretch, std::string_view what);

}  // namespace splinecast
