// The exact shape of each track piece, from the origin heading +Z.
#pragma once

#include <span>
#include <string_view>

#include "path/curve/fit.hpp"
#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

struct PieceKey {
    enum class Rule { any, above_zero, zero_or_more, not_zero, whole_not_zero };

    std::string_view name;
    double TrackPiece::*member;
    Rule rule = Rule::any;
    bool required = true;
    bool is_length = true;  // The value is a length, so it grows with the path's scale.
};

/// The keys that a type of track piece uses.
[[nodiscard]] std::span<const PieceKey> keys_of(PieceType type);

/// Throws an Error that names the key if a value makes no sense. `place` is the track piece's location in its file.
void check_piece(const TrackPiece& piece, const Location& place);

/// The fewest gentle spans that the track piece needs. It is cheap to compute, so a limit can be checked first.
[[nodiscard]] double least_spans(const TrackPiece& piece);

/// A track piece's shape. Its functions take a parameter from 0 to 1.
struct PieceShape {
    Trace trace;
    std::function<Vec3(double)> up;      // Before the bank. It need not be perpendicular to the tangent.
    std::function<double(double)> bank;  // Degrees of roll.
    std::vector<double> breaks;          // Parameters at which the formula changes, in order. The last is 1.
    double heading = 0;                  // Radians to the left, at the track piece's end.
};

[[nodiscard]] PieceShape shape_of(const TrackPiece& piece);

}  // namespace splinecast
