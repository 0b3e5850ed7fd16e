// What `info` and `--report` say.
#pragma once

#include <string>

#include "splinecast/generate.hpp"

namespace splinecast {

[[nodiscard]] std::string describe_path(const Path& path, bool as_json);
[[nodiscard]] std::string describe_mesh(const Mesh& mesh, bool as_json);
[[nodiscard]] std::string report_json(const std::vector<Layer>& layers, const std::vector<Warning>& warnings);

}  // namespace splinecast
