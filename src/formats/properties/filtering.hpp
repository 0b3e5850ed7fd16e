// `--filter`: which of a file's paths pass, and why none does.
#pragma once

#include <span>

#include "formats/common/path_reading.hpp"

namespace splinecast {

/// The indices of the paths that pass every filter, in rising order. Throws if there are none. A filter that passes
/// all because no path has its key gets a note.
[[nodiscard]] std::vector<std::size_t> paths_passing(std::span<const ListedPath> paths,
                                                     const std::vector<std::string>& filters, const std::string& file,
                                                     Diagnostics& diagnostics);

}  // namespace splinecast
