// Paths in CSV and other tables.
#pragma once

#include <string>
#include <string_view>

#include "splinecast/io.hpp"

namespace splinecast {

[[nodiscard]] PathDescription read_table_path(std::string_view text, const std::string& file,
                                              const ReadPathOptions& options, Diagnostics& diagnostics);

}  // namespace splinecast
