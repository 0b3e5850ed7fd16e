// From one row of a table to one point, in metres, degrees and seconds.
#pragma once

#include "core/geometry.hpp"
#include "formats/table/table_layout.hpp"
#include "formats/table/table_rows.hpp"

namespace splinecast {

/// A time in seconds: a number of `unit`s, a number with a unit of its own, or a time of day.
[[nodiscard]] std::optional<double> parse_table_time(std::string_view field, double unit);

/// The arguments, and the text of the rows, must outlive the reader.
class PointReader {
public:
    PointReader(const TableLayout& layout, const std::string& file, const ReadPathOptions& options);

    /// A geographic point comes as its longitude, latitude and elevation. Throws an Error with the row's line.
    [[nodiscard]] PathPoint read(const TableRow& row);

    /// False if lengths stay in the one unit that they share, because the options scale them.
    [[nodiscard]] bool converts_lengths() const { return kept_unit_ == 1; }

    /// The first number with a comma, if every such number could have been a thousand times larger.
    [[nodiscard]] std::string_view doubtful_comma() const {
        return comma_is_certain_ ? std::string_view() : first_with_comma_;
    }

private:
    [[noreturn]] void fail(const std::string& problem) const;
    void check_width() const;
    void check_decimal_mark(std::string_view field);
    [[nodiscard]] std::optional<double> converted(std::string_view field, Column column) const;
    double number(Column column);
    Vec3 vector(Column x, Column y, Column z);
    Vec3 geographic_position();
    Vec3 position();
    double height(Column column);

    const TableLayout& layout_;
    const TableColumns& columns_;
    const std::string& file_;
    const ReadPathOptions& options_;
    UpAxis up_;
    double kept_unit_;
    std::array<double, column_kinds> factors_{};  // For numbers that have no unit of their own.
    const TableRow* row_ = nullptr;
    char decimal_mark_ = 0;
    std::string_view first_with_comma_;
    bool comma_is_certain_ = false;
};

}  // namespace splinecast
