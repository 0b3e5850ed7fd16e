// Chooses the writer for a path that goes back to a drawing or a table.
#pragma once

#include <string>
#include <vector>

#include "path/edit/draft.hpp"

namespace splinecast {

/// In the order of `names::path_outputs`.
enum class PathOutput { json, svg, csv, obj };

struct PathText {
    std::string text;
    std::vector<std::string> notes;  // What the format leaves out, and how to read the file back.
};

/// The path as a file. `own_text` is as for `path_as_json`, and `tolerance` is for the formats that have only points.
[[nodiscard]] PathText path_as_text(const Draft& draft, PathOutput format, const std::string& own_text,
                                    const PathOptions& options, double tolerance);

}  // namespace splinecast
