// A path, a mesh or a terrain that is given to a scene in memory, in place of a file.
#pragma once

#include <variant>

#include "core/digest.hpp"
#include "splinecast/arrays.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {

/// Given data never changes, so scenes can share it.
class GivenData {
public:
    /// A mesh may also serve as a terrain. A raster of 16-bit values is placed by the terrain options, as a PNG is.
    using Contents = std::variant<PathDescription, MeshArrays, Raster>;

    /// `name` is what the scene and messages call the data. Throws if a heightmap is empty.
    GivenData(std::string name, Contents contents);

    [[nodiscard]] const Digest& digest() const { return digest_; }

    /// The data as a path, or as a mesh. Each throws if the data is of another kind.
    [[nodiscard]] const PathDescription& path() const;
    [[nodiscard]] const MeshArrays& mesh() const;

    /// The data as a heightmap, or null if it is of another kind.
    [[nodiscard]] const Raster* heightmap() const { return std::get_if<Raster>(&contents_); }

private:
    std::string name_;
    Contents contents_;
    Digest digest_;
};

}  // namespace splinecast
