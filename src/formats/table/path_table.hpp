// A table of points, as CSV, TSV or columns of text.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

[[nodiscard]] ListedPath read_table_path(std::string_view text, const PathReading& reading);

}  // namespace splinecast
