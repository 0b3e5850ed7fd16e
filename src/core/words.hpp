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

/// The text in lower case. Only ASCII letters are changed.
[[nodiscard]] std::string lowercase(std::string_view text);

[[nodiscard]] std::string_view trim(std::string_view text);

/// The parts of the text between separators, including empty ones.
[[nodiscard]] std::vector<std::string_view> split(std::string_view text, char separator);

/// The whole text as a number, or nothing if it is not one. The text may start with `+`. The number may be infinite or
/// NaN, which the caller should refuse.
[[nodiscard]] std::optional<double> parse_number(std::string_view text);

/// The start of UTF-8 text, at most `most_bytes` long and ending between two characters.
[[nodiscard]] std::string_view shortened(std::string_view text, std::size_t most_bytes);

/// The text in quotes for a message, shortened if it is long, and with no control characters.
[[nodiscard]] std::string quote(std::string_view text);

/// The names in quotes for a message. A long list is cut short.
[[nodiscard]] std::string listed_names(const std::vector<std::string>& names);

/// The words that are marked true, with commas between them.
[[nodiscard]] std::string list_of_those(std::initializer_list<std::pair<bool, const char*>> words);

/// Joins the words as "a, b or c".
[[nodiscard]] std::string alternatives(Words words);

/// The known word that is nearest, if it is near enough to have been meant.
[[nodiscard]] std::optional<std::string_view> nearest_word(std::string_view word, Words known);

/// "did you mean 'roll'?" if a known word is near, and otherwise "use a, b or c".
[[nodiscard]] std::string suggest(std::string_view word, Words known);

/// The count and its noun, such as "1 piece" or "2 pieces".
[[nodiscard]] std::string counted(std::uint64_t count, std::string_view noun);

}  // namespace splinecast
