// Works out a table's separator, its columns and where its points start, from its first rows.
#pragma once

#include <string>
#include <string_view>

#include "formats/common/path_reading.hpp"
#include "formats/table/table_columns.hpp"

namespace splinecast {

struct TableLayout {
    char separator = ',';
    TableColumns columns;
    std::size_t first_line = 0;  // The line of text that holds the first point, counted from 1.
};

/// The options' `columns`, if they are given, name the columns in place of any header.
[[nodiscard]] TableLayout find_table_layout(std::string_view text, const PathReading& reading);

}  // namespace splinecast
