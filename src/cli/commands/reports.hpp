// What `info` and `--report` say.
#pragma once

#include <string>

#include "formats/path_file.hpp"
#include "model/model.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Describes the selected `paths`, taken end to end, and lists every path in the file. `names` has a name for each of
/// the file's paths, selected or not.
[[nodiscard]] std::string describe_paths(const std::vector<Path>& paths, const std::vector<std::string>& names,
                                         const Selection& selection, bool as_json);
[[nodiscard]] std::string describe_mesh(const Mesh& mesh, bool as_json);
[[nodiscard]] std::string report_json(const Model& model, const std::vector<Warning>& warnings);

}  // namespace splinecast
