// splinecast's own path files. docs/path-format.md describes them.
#pragma once

#include <array>

#include "formats/common/json_place.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

constexpr int path_format_version = 1;

struct PointKey {
    std::string_view name;
    std::size_t fewest;  // The key takes exactly `fewest` or exactly `most` numbers. 0: it takes true or false.
    std::size_t most;
    std::string_view help;
};

constexpr auto point_keys = std::to_array<PointKey>({
    {"position", 2, 3, "[x, y, z], or [x, y] in plan"},
    {"in", 2, 3, "The handle before it, relative to its position"},
    {"out", 2, 3, "The handle after it, relative to its position"},
    {"corner", 0, 0, "No automatic handles here"},
    {"roll", 1, 1, "Degrees; positive raises the left side"},
    {"scale", 1, 2, "Of the cross-section: one factor, or [across, up]"},
    {"width", 1, 2, "In all, or [left, right] from the path"},
    {"up", 2, 3, "The frame's up vector, before roll"},
    {"time", 1, 1, "Seconds, for an animation"},
    {"rotation", 4, 4, "A quaternion [x, y, z, w], for an animation"},
    {"look_at", 2, 3, "A point to face, for an animation"},
});

[[nodiscard]] TrackPiece read_json_piece(const JsonPlace& place);

/// `root` is a path object, or a bare array of points.
[[nodiscard]] PathDescription read_json_path(const JsonPlace& root, UpAxis up);

}  // namespace splinecast
