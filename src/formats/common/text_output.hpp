// Numbers and names as text, the same in every locale.
#pragma once

#include <initializer_list>
#include <string>
#include <string_view>

namespace splinecast {

/// Appends the fewest digits that read back as the same number. Zero has no sign.
void append_number(std::string& text, double value);

/// Appends the numbers with commas between them.
void append_numbers(std::string& text, std::initializer_list<double> values);

/// A JSON string, with its quotes.
[[nodiscard]] std::string json_quoted(const std::string& name);

/// A CSV field, with its quotes. A spreadsheet will not take it for a formula.
[[nodiscard]] std::string csv_quoted(std::string_view name);

/// A name made safe for OBJ or MTL, so that it can neither end its line of text nor continue it.
[[nodiscard]] std::string on_one_line(std::string name);

}  // namespace splinecast
