// What `info` says of every path in a file, selected or not: its name, its length and its properties.
#pragma once

#include "formats/common/json_document.hpp"
#include "formats/path_file.hpp"

namespace splinecast {

/// It is made before the paths are built, which uses up the file.
class PathListing {
public:
    PathListing(const PathFile& file, const Selection& selection);

    /// Takes the lengths of the selected paths as they were built, unless some of those were joined.
    void take_lengths(const std::vector<Path>& built);

    [[nodiscard]] Json json() const;

    /// A line for each path if there are several, and then a summary of their properties.
    [[nodiscard]] std::string text() const;

private:
    struct Entry {
        std::string name;
        double length = 0;
        Properties properties;
    };

    [[nodiscard]] std::string path_lines() const;
    [[nodiscard]] std::string property_lines() const;

    std::vector<Entry> entries_;
    std::vector<std::size_t> chosen_;
};

}  // namespace splinecast
