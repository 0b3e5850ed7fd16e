// What the readers of path files share. Each takes decoded text, and gives every path in it, in the file's order.
#pragma once

#include "core/words.hpp"
#include "formats/common/projection.hpp"
#include "platform/inputs.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

struct ListedPath {
    PathDescription description;
    std::vector<std::string> aliases;  // Other names that the path may be selected by.

    /// For a table with a column of times: its points as animation keys. Keys never merge or close a path, so they are
    /// kept apart from its shape.
    std::optional<PathDescription> keys;
};

/// A name that many paths may inherit, cut to a length at which copying it to each costs little.
[[nodiscard]] inline std::string shortened_name(std::string_view name) {
    constexpr std::size_t most_bytes = 255;
    return std::string(shortened(name, most_bytes));
}

/// What a reader is given besides the text.
struct PathReading {
    std::filesystem::path file;
    std::string name;  // What messages call the file.
    const ReadPathOptions& options;
    GeoProjection& projection;
    Inputs& inputs;

    /// These two add a message that starts with the file's name.
    void note(const std::string& text) const { inputs.diagnostics().guesses.push_back(name + ": " + text); }
    void warn(WarningKind kind, const std::string& text) const {
        inputs.diagnostics().warnings.push_back({kind, name + ": " + text});
    }
};

}  // namespace splinecast
