// Puts bytes through one of the readers, for the fuzzer and for the tests that keep what it found.
#pragma once

#include <filesystem>
#include <string_view>

namespace splinecast {

/// Writes the file in the working folder, and uses it as its name says: `mesh.*`, `scene.*`, `keys.*`, or else a path.
/// It may throw an Error. Anything else that it throws, such as for a number that is not finite, is a fault.
void use_input(const std::filesystem::path& file, std::string_view bytes);

}  // namespace splinecast
