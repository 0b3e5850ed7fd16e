// The curves of a text DXF file, joined end to end on each layer.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

/// Takes the file's bytes, so as to tell a binary file by name. Each path is named by its layer.
[[nodiscard]] std::vector<ListedPath> read_dxf_paths(std::string bytes, const PathReading& reading);

}  // namespace splinecast
