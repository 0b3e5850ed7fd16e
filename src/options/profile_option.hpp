// The text of `--profile` and `--color`. Each throws an Error that says what would be right.
#pragma once

#include <optional>

#include "core/geometry.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Parses `rect:W,H`, `circle:R[,SIDES]` or `flat:W`. Nothing if the text names a file instead.
[[nodiscard]] std::optional<Profile> parse_profile(const std::string& text);

/// Parses `#RRGGBB` as sRGB from 0 to 1. The # may be left off, since a shell takes it for a comment.
[[nodiscard]] Vec3 parse_color(const std::string& text);

}  // namespace splinecast
