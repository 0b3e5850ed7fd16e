// Reading a whole file.
#pragma once

#include <filesystem>
#include <string>

#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// The name of standard input, and of standard output.
constexpr const char* standard_stream = "-";

/// The file's bytes. A job reads through Inputs instead, which keeps a record.
[[nodiscard]] std::string read_file(const std::filesystem::path& file);

/// The file's extension, in lower case and without the dot.
[[nodiscard]] std::string extension_of(const std::filesystem::path& file);

/// What messages call an input.
[[nodiscard]] std::string input_name(const std::filesystem::path& file);

/// Whether there is a regular file there. Never throws.
[[nodiscard]] bool is_file(const std::filesystem::path& file);

/// Whether the name, if its brackets are taken as a shell's wildcards, matches any file but itself.
[[nodiscard]] bool matches_other_files(const std::filesystem::path& name);

}  // namespace splinecast
