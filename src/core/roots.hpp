// Roots and peaks of functions of one variable.
#pragma once

#include <cmath>
#include <numbers>
#include <vector>

namespace splinecast {

/// The roots strictly between 0 and 1, in order, of the quadratic with these Bézier control values.
inline std::vector<double> quadratic_roots(double first, double middle, double last) {
    const double a = first - 2 * middle + last;
    const double half_b = middle - first;
    const double discriminant = half_b * half_b - a * first;
    std::vector<double> roots;
    if (discriminant <= 0) {
        return roots;
    }
    // This form of the quadratic formula avoids cancellation: it subtracts no two numbers that are nearly equal.
    const double q = -(half_b + std::copysign(std::sqrt(discriminant), half_b));
    for (const double t : {first / q, a == 0 ? 0 : q / a}) {
        if (t > 0 && t < 1) {
            roots.insert(!roots.empty() && t < roots.front() ? roots.begin() : roots.end(), t);
        }
    }
    return roots;
}

/// Where `f`, which is negative at `low` and not at `high`, crosses zero.
template <typename Function>
double bisect(const Function& f, double low, double high) {
    constexpr int halvings = 60;  // More than a double has bits.
    for (int i = 0; i < halvings; ++i) {
        const double middle = (low + high) / 2;
        (f(middle) < 0 ? low : high) = middle;
    }
    return high;
}

/// Where `f`, which has one peak between `low` and `high`, is greatest. A golden-section search.
template <typename Function>
double find_peak(const Function& f, double low, double high) {
    constexpr int steps = 40;  // Narrows the range 2e8 times; a peak is flat, so its value is then exact.
    for (int i = 0; i < steps; ++i) {
        const double reach = (high - low) / std::numbers::phi;
        if (f(high - reach) > f(low + reach)) {
            high = low + reach;
        } else {
            low = high - reach;
        }
    }
    return (low + high) / 2;
}

}  // namespace splinecast
