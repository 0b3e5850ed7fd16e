// The five-point Gauss-Legendre rule.
#pragma once

#include <array>

namespace splinecast {

struct GaussPoint {
    double place;  // From 0 to 1.
    double weight;
};

constexpr std::array<GaussPoint, 5> gauss_legendre{{
    {0.046910077030668003601, 0.11846344252809454376},
    {0.23076534494715845448, 0.23931433524968323402},
    {0.5, 0.28444444444444444444},
    {0.76923465505284154552, 0.23931433524968323402},
    {0.95308992296933199640, 0.11846344252809454376},
}};

/// The integral of `f`. It is exact for polynomials up to the ninth degree, so for anything else the range must be one
/// over which `f` varies gently.
template <typename Function>
auto integrate(const Function& f, double from, double to) {
    decltype(f(from)) sum{};
    for (const auto& [place, weight] : gauss_legendre) {
        sum += f(from + (to - from) * place) * weight;
    }
    return sum * (to - from);
}

}  // namespace splinecast
