// Units in a table: in a heading, in a row of their own, or after a number.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

enum class Quantity { length, angle, duration, plain };

/// The size of a unit in metres, degrees or seconds. Nothing if it is no unit of that quantity. It may be in brackets.
[[nodiscard]] std::optional<double> unit_size(std::string_view unit, Quantity quantity);

[[nodiscard]] bool is_unit(std::string_view text);

struct Heading {
    std::string name;  // In lower case, without spaces or punctuation.
    std::string unit;
};

/// "X (m)", "x [m]", "x/m" and "x_m" are all x in m.
[[nodiscard]] Heading split_heading(std::string_view heading);

/// The unit of length that a whole row names for the table, as "(ft)", "Units: mm" or "Survey in feet" do. Empty if
/// none.
[[nodiscard]] std::string unit_declared_in(const std::vector<std::string_view>& fields);

struct Amount {
    double number = 0;
    std::string_view unit;  // May be empty.
};

/// A number that may be followed by a known unit, as in "100mm".
[[nodiscard]] std::optional<Amount> parse_amount(std::string_view field);

/// A time such as "12:30:05.5" or "2024-05-01T12:30:05Z", in seconds from an arbitrary start.
[[nodiscard]] std::optional<double> parse_clock_time(std::string_view field);

}  // namespace splinecast
