// The profile that a path file draws.
#pragma once

#include "formats/path_file.hpp"

namespace splinecast {

/// The longest path that lies inside no other is the outline, and the closed paths inside it are its holes. Any others
/// are left out, with a `select` warning.
[[nodiscard]] Profile drawn_profile(PathFile file, const CutOptions& options, Diagnostics& diagnostics);

}  // namespace splinecast
