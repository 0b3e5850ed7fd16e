#include "core/limits.hpp"

#include <cmath>

#include <fmt/core.h>

#include "splinecast/diagnostics.hpp"

namespace splinecast {

void check_piece_count(double count, std::string_view what, std::string_view cure) {
    if (!(count <= static_cast<double>(limits::pieces))) {
        throw Error(
            fmt::format("this would make {:.10g} {}, past the limit of {}; {}", count, what, limits::pieces, cure));
    }
}

void check_finite(std::string_view what, std::initializer_list<double> values) {
    for (const double value : values) {
        if (!std::isfinite(value)) {
            throw Error(fmt::format("{} holds {}; give a finite number", what, value));
        }
    }
}

void check_number(std::string_view what, double value) {
    check_finite(what, {std::isinf(value) ? 0 : value});
}

void check_snap(double snap) {
    if (!(snap >= 0 && std::isfinite(snap))) {
        throw Error("the distance within which paths meet must be 0 or more, and finite");
    }
}

void check_tolerance(double tolerance) {
    if (!(tolerance >= limits::least_tolerance)) {
        throw Error(fmt::format(
            "a tolerance of {} m is past the limit of {} m, since vertices are floats; use a larger --tolerance",
            tolerance, limits::least_tolerance));
    }
}

void check_triangle_count(double count, std::uint64_t most) {
    if (!(count <= static_cast<double>(most))) {
        throw Error(
            fmt::format("this would make {:.10g} triangles or more, past the limit of {}; use a simpler mesh, a "
                        "larger --tolerance or --max-angle, or a larger --max-triangles",
                        count, most));
    }
}

}  // namespace splinecast
