// What `info` and `--report` say.
#pragma once

#include <string>

#include "cli/commands/path_listing.hpp"
#include "model/model.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Describes the selected `paths`, taken end to end, and lists every path in the file.
[[nodiscard]] std::string describe_paths(const std::vector<Path>& paths, PathListing listing, bool as_json);
[[nodiscard]] std::string describe_mesh(const Mesh& mesh, bool as_json);
[[nodiscard]] std::string report_json(const Model& model, const std::vector<Warning>& warnings);

}  // namespace splinecast
