// What to tell the user about a table that was read, but perhaps not as it was meant.
#pragma once

#include "formats/common/path_reading.hpp"
#include "formats/table/table_columns.hpp"
#include "formats/table/table_rows.hpp"

namespace splinecast {

/// Notes the columns of numbers in a row that no point uses. A misspelt name would otherwise lose heights in silence.
void note_unused_columns(const TableRow& row, const TableColumns& columns, const PathReading& reading);

/// Notes units that are not known, and lengths that have none beside others that are converted.
void note_unclear_units(const TableColumns& columns, bool is_converted, const PathReading& reading);

/// Gives a `doubt` for degrees that were read as metres, and for a survey that was read with y up.
void warn_of_coordinates(const PathDescription& path, const TableColumns& columns, const PathReading& reading);

}  // namespace splinecast
