// Rewrites an OBJ file in the narrow dialect that Assimp reads rightly. Given the file as it is, Assimp loses the line
// after a byte-order mark and any vertex that starts with a point, and says nothing of a missing material file.
#pragma once

#include <filesystem>
#include <string>

#include "splinecast/diagnostics.hpp"

namespace splinecast {

struct TidyObj {
    static constexpr const char* library_name = "materials.mtl";

    std::string obj;
    std::string library;  // All its material files in one, which `obj` calls `library_name`.
};

/// Throws, with the line, on a bad number or index.
[[nodiscard]] TidyObj tidy_obj(const std::filesystem::path& file, Diagnostics& diagnostics);

}  // namespace splinecast
