// What the readers of path files share. Each takes decoded text, and gives every path in it, in the file's order.
#pragma once

#include "formats/common/projection.hpp"
#include "platform/inputs.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

struct ListedPath {
    PathDescription description;
    std::vector<std::string> aliases;  // Other names that the path may be selected by.
};

/// What a reader is given besides the text.
struct PathReading {
    std::filesystem::path file;
    std::string name;  // What messages call the file.
    const ReadPathOptions& options;
    GeoProjection& projection;
    Inputs& inputs;
};

}  // namespace splinecast
