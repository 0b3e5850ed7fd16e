// Reading words and numbers in any locale, and suggesting the word that was meant.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

using Words = std::span<const std::string_view>;

/// ASCII letters only.
[[nodiscard]] std::string lowercase(std::string_view text);

[[nodiscard]] std::string_view trim(std::string_view text);

/// Keeps empty parts.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// The whole text as a number. It may start with `+`. It may be infinite or NaN, which the caller should refuse.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// At most so many bytes from the start of UTF-8 text, ending between two characters.
[[nodiscard]] std::string_view shortened(std::string_view text, std::size_t most_bytes);

/// In quotes for a message, shortened if it is long, and with no control characters.
[[nodiscard]] std::string quote(std::string_view text);

/// "a, b or c".
[[nodiscard]] std::string alternatives(Words words);

/// The known word that is nearest, if it is near enough to have been meant.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view word, Words known);

/// "did you mean 'roll'?" if a known word is near, and otherwise "use a, b or c".
[[nodiscard]] std::string suggest(std::string_view word, Words known);

/// "1 piece", "2 pieces".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace splinecast
