// `--width-from`: each path's width, from one of its properties or from OpenStreetMap's tags.
#pragma once

#include <span>

#include "formats/common/path_reading.hpp"

namespace splinecast {

/// Gives each chosen path's points the width that `options.width_from` finds for it, in place of their own. Notes
/// count the values that cannot be used, and the paths that are left with no width.
void set_widths_from_properties(std::span<ListedPath> paths, const std::vector<std::size_t>& chosen,
                                const ReadPathOptions& options, const std::string& file, Diagnostics& diagnostics);

}  // namespace splinecast
