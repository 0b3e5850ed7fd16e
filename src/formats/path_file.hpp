// A path file of any format, and choosing among its paths.
#pragma once

#include "formats/common/path_reading.hpp"

namespace splinecast {

struct PathFile {
    std::string name;                // What messages call the file.
    std::vector<ListedPath> paths;   // At least one.
    std::optional<Vec2> geo_origin;  // The geographic origin that was given or used.
    std::string own_text;            // The file's text, if it is in splinecast's own format.

    /// True for a table, whose one path gets a warning if it stays upside down.
    bool may_be_inverted = false;

    bool is_geographic = false;
};

/// Throws if the file holds no path.
[[nodiscard]] PathFile read_path_file(const std::filesystem::path& file, const ReadPathOptions& options,
                                      Inputs& inputs);

struct Selection {
    std::vector<std::size_t> chosen;  // In rising order.

    /// The options as given, except that in a file of several paths a `length` becomes one `scale`, so that the paths
    /// stay in place relative to each other.
    PathOptions options;
    std::optional<double> snap;  // If it is set, the paths that end this near to each other are joined.
};

/// Chooses by `select`, `filters` and `join`, and throws if that leaves nothing. It also gives every path its name as a
/// property, and the chosen ones the widths of `width_from`.
[[nodiscard]] Selection select_paths(PathFile& file, const ReadPathOptions& options, Diagnostics& diagnostics);

/// What an edit starts from. A table's times are kept, unless they would change its shape: keys neither merge nor close
/// a path.
[[nodiscard]] PathDescription description_to_edit(ListedPath listed, const std::string& file, Diagnostics& diagnostics);

/// Builds the selected paths. Each is named by what would select it: its name if no other has that, or else its index.
[[nodiscard]] std::vector<Path> build_paths(PathFile file, const Selection& selection, Diagnostics& diagnostics);

}  // namespace splinecast
