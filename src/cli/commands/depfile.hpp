// A rule for Make and Ninja that names every file that a job read.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace splinecast {

/// Each input also gets an empty rule, so that Make goes on when one is deleted.
[[nodiscard]] std::string depfile_text(const std::vector<std::filesystem::path>& targets,
                                       const std::vector<std::filesystem::path>& inputs);

}  // namespace splinecast
