// The path that a layer follows, read as a build would read it.
#pragma once

#include <map>
#include <memory>
#include <optional>

#include "scene/sources.hpp"
#include "studio/project/drafts.hpp"

namespace splinecast::studio {

/// A path's file is scaled, and may be draped, on its way into the world. This takes places there and back.
struct PathSpace {
    double scale = 1;
    std::shared_ptr<const Ground> ground;  // May be null.

    /// The place on the ground above or below a place in the world, or the place itself if there is no ground there.
    [[nodiscard]] Vec3 landed(const Vec3& place) const;

    /// A length in the world as the file should hold it: unscaled, and rounded to about a millimetre.
    [[nodiscard]] double in_file(double length) const;
    [[nodiscard]] Vec3 in_file(const Vec3& vector) const;
};

/// Which of a layer's paths the page is editing.
struct EditTarget {
    std::size_t item = 0;             // Its index, if the scene has a list of paths.
    std::optional<JsonPlace> sketch;  // A new path, which is too short to be in the scene yet. It replaces `item`.
};

struct LayerPath {
    std::vector<PathDescription> paths;  // The target, or those of a file that are selected, in the file's own scale.
    std::map<std::size_t, PathDescription> others;  // The rest of the target's list, by index. None is joined.
    PathOptions options;
    UpAxis up = UpAxis::y;
    std::shared_ptr<const Ground> ground;
    bool is_draped = false;
    std::string ground_key;  // It differs for each terrain that has been read.

    std::string own_text;  // The path as splinecast's own JSON. Empty if its file is foreign, or is not a .json.
    std::string file;      // Empty if the path is written out in the scene.
    std::optional<Vec2> geo_origin;
    std::vector<std::size_t> geographic_layers;  // If this path is geographic: all the layers whose paths are.

    [[nodiscard]] PathSpace space() const;
};

/// Whether there is more to the path than one place.
[[nodiscard]] bool has_curve(const PathDescription& path);

/// Reads the path of the layer with this index, or with none that of the scene's top level. Only the keys that bear on
/// the path are looked at, so a mistake in another does not stop the path from being drawn.
[[nodiscard]] LayerPath read_layer_path(const Drafts& drafts, std::optional<std::size_t> layer, Assets& assets,
                                        Diagnostics& diagnostics, const EditTarget& target = {});

}  // namespace splinecast::studio
