// Assimp hangs or aborts on a PLY file that holds less than its header says, so this looks first.
#pragma once

#include <string>
#include <string_view>

namespace splinecast {

/// Throws unless the file holds every element that its header promises, and its faces name vertices that exist.
void check_ply(std::string_view bytes, const std::string& file);

}  // namespace splinecast
