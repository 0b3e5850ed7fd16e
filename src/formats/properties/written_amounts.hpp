// Lengths and counts as people write them in a map's tags.
//
// A number may have a decimal comma, and a sign of doubt before it such as `~`. A range (`3-4`) stands for its middle,
// and a list (`2;3`) for its mean.
#pragma once

#include <optional>
#include <string_view>

namespace splinecast {

/// Metres, from text such as `7`, `7,5 m`, `700 cm` or `24'6"`. Nothing unless each number is finite and above 0.
[[nodiscard]] std::optional<double> parse_written_length(std::string_view text);

/// The same for a number that has no unit, such as a count of lanes.
[[nodiscard]] std::optional<double> parse_written_count(std::string_view text);

}  // namespace splinecast
