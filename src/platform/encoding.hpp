// Turning text as editors save it into UTF-8.
#pragma once

#include <string>
#include <string_view>

namespace splinecast {

constexpr std::string_view utf8_mark = "\xEF\xBB\xBF";

/// The text itself if it is UTF-8, and otherwise read as Windows-1252, which any bytes can be.
[[nodiscard]] std::string as_utf8(std::string text);

/// A text file in UTF-8, UTF-16 or Windows-1252, as UTF-8 with no byte-order mark and with `\n` to end each line.
[[nodiscard]] std::string decode_text(std::string bytes, const std::string& file);

/// The line, from 1, that holds the byte at `offset`.
[[nodiscard]] std::size_t line_at(std::string_view text, std::size_t offset);

}  // namespace splinecast
