// The files that the build makes from the option table.
#pragma once

#include <string>

namespace splinecast {

[[nodiscard]] std::string path_schema_text();
[[nodiscard]] std::string scene_schema_text();
[[nodiscard]] std::string manual_page();
[[nodiscard]] std::string bash_completion();

}  // namespace splinecast
