// Splitting a table's text into rows and fields.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace splinecast {

struct TableRow {
    std::size_t line = 0;
    bool comment = false;  // The line starts with #. Its fields are what follows that.

    /// The fields, trimmed and without their quotes. Empty ones at the end are left off, so an empty row has none.
    std::vector<std::string_view> fields;

    [[nodiscard]] std::string_view field(std::size_t place) const {
        return place < fields.size() ? fields[place] : std::string_view();
    }
};

/// The text must outlive the rows.
class TableRows {
public:
    /// A space as the separator stands for any sequence of spaces and tabs.
    TableRows(std::string_view text, char separator) : rest_(text), separator_(separator) {}

    /// Moves to the next row that has fields. False at the end.
    bool next(TableRow& row);

private:
    void read_row(TableRow& row);
    [[nodiscard]] std::optional<std::string_view> take_quoted();
    [[nodiscard]] std::string_view take_plain();
    void skip_blanks();

    std::string_view rest_;
    char separator_;
    std::size_t line_ = 1;
};

/// A number with a decimal point or a decimal comma. It may be infinite or NaN.
[[nodiscard]] std::optional<double> parse_table_number(std::string_view field);

}  // namespace splinecast
