// From a layer's settings to its plan.
#pragma once

#include <map>

#include "formats/path_file.hpp"
#include "options/settings.hpp"

namespace splinecast {

/// Layers that name the same file with the same options share it, and it is read once.
class LayerPlanner {
public:
    /// The diagnostics must outlive it.
    explicit LayerPlanner(Diagnostics& diagnostics) : diagnostics_(&diagnostics) {}

    /// Reads the layer's files, and calls its generator.
    [[nodiscard]] Layer plan(Command kind, const Settings& settings);

    /// These three read the files that the settings name.
    [[nodiscard]] std::pair<PathFile, Selection> selected(const Settings& settings);
    [[nodiscard]] const std::vector<Path>& paths(Command kind, const Settings& settings);
    [[nodiscard]] LayoutOptions layout(const Settings& settings);

private:
    struct KnownPaths {
        std::vector<Path> paths;
        std::string file;
        bool may_be_inverted = false;  // And no layer has yet been warned of that.
    };

    [[nodiscard]] Mesh mesh(const Value& source, Command kind, const Settings& settings);
    [[nodiscard]] Layer plan_extrusion(const Settings& settings);
    [[nodiscard]] Layer plan_motion(const Settings& settings);

    Diagnostics* diagnostics_;
    std::optional<Vec2> geo_origin_;  // The first geographic file's, which the rest then share.
    std::map<std::string, KnownPaths> paths_;
    std::map<std::string, Mesh> meshes_;
    std::map<std::string, Terrain> terrains_;
};

}  // namespace splinecast
