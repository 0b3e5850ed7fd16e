// A path file of any format, and choosing among its paths.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

struct PathFile {
    std::string name;                // What messages call it.
    std::vector<ListedPath> paths;   // At least one.
    std::optional<Vec2> geo_origin;  // The one that was given or used.
    std::string own_text;            // If it is in splinecast's own format, its text.

    /// It is a table, whose one path is to be doubted if it stays upside down.
    bool may_be_inverted = false;
};

/// Throws if the file holds no path.
[[nodiscard]] PathFile read_path_file(const std::filesystem::path& file, const ReadPathOptions& options,
                                      Inputs& inputs);

struct Selection {
    std::vector<std::size_t> chosen;
    std::vector<double> lengths;  // Of all the file's paths, to scale. Empty if it has only one.
    /// As given, but where several paths are to have a length, one scale stands for it so that they stay together.
    PathOptions options;
};

[[nodiscard]] Selection select_paths(const PathFile& file, const ReadPathOptions& options, Diagnostics& diagnostics);

/// Each is named by what would select it: its name if no other has that, or else its index.
[[nodiscard]] std::vector<Path> build_paths(PathFile file, const Selection& selection, Diagnostics& diagnostics);

}  // namespace splinecast
