// A stretch of a line that is fitted with pieces by itself.
#pragma once

namespace splinecast {

/// On a closed line, `to` may be past the length.
struct Run {
    double from = 0;
    double to = 0;
    bool ring = false;  // It goes all the way round, and its end is its start.

    [[nodiscard]] double length() const { return to - from; }
};

/// Meshes hold floats, so a piece's length is known only to this share. A run that is this near to a whole number of
/// pieces holds just that many.
constexpr double piece_length_noise = 3e-7;

}  // namespace splinecast
