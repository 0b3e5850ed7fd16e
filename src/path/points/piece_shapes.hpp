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
    bool is_length = true;  // It grows with the path's scale.
};

/// Those that the type uses.
[[nodiscard]] std::span<const PieceKey> keys_of(PieceType type);

/// Throws an Error that names the key if a value makes no sense. `place` is the piece's own.
void check_piece(const TrackPiece& piece, const Location& place);

/// How many gentle spans the piece is at the least. It costs nothing, so a limit can be checked first.
[[nodiscard]] double least_spans(const TrackPiece& piece);

/// Its functions take a parameter from 0 to 1.
struct PieceShape {
    Trace trace;
    std::function<Vec3(double)> up;      // Before the bank. It need not be square to the curve.
    std::function<double(double)> bank;  // Degrees of roll.
    std::vector<double> breaks;          // Parameters at which its rule changes, in order. The last is 1.
    double heading = 0;                  // Radians to the left, at its end.
};

[[nodiscard]] PieceShape shape_of(const TrackPiece& piece);

}  // namespace splinecast
