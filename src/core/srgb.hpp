// Conversions between linear light and sRGB, each from 0 to 1. The constants are those of IEC 61966-2-1.
#pragma once

#include <algorithm>
#include <cmath>

namespace splinecast::srgb {

constexpr double knee = 0.04045;
constexpr double slope = 12.92;
constexpr double lift = 0.055;
constexpr double power = 2.4;

/// The greatest 8-bit level.
constexpr double brightest = 0xFF;

inline double to_linear(double value) {
    value = std::clamp(value, 0.0, 1.0);
    return value <= knee ? value / slope : std::min(1.0, std::pow((value + lift) / (1 + lift), power));
}

/// NaN gives black.
inline double from_linear(double linear) {
    linear = std::min(1.0, std::max(0.0, linear));
    return linear * slope <= knee ? linear * slope : (1 + lift) * std::pow(linear, 1 / power) - lift;
}

/// The 8-bit sRGB level of a linear value.
inline unsigned char level_of(double linear) {
    return static_cast<unsigned char>(std::lround(from_linear(linear) * brightest));
}

}  // namespace splinecast::srgb
