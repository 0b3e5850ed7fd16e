// The paths, meshes and terrains that a layer's settings name, whether they are files or data.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "formats/path_file.hpp"
#include "scene/assets.hpp"
#include "scene/scene.hpp"

namespace splinecast {

/// Text that is the same wherever these choices have the same values. Only those that pass the filter count.
[[nodiscard]] std::string fingerprint(const Choices& choices, const std::function<bool(const Option&)>& filter);

/// A path file, and which of its paths the options choose.
struct SelectedPaths {
    PathFile file;
    Selection selection;
};

/// The sources of one job. Layers that name the same source with the same options share it, and its warnings are given
/// once.
class Sources {
public:
    /// All three arguments must outlive this object.
    Sources(const Scene& scene, Assets& assets, Diagnostics& diagnostics)
        : scene_(&scene), assets_(&assets), diagnostics_(&diagnostics) {}

    /// Reads the path file and selects its paths without caching them, which saves a copy where the file is needed just
    /// once.
    [[nodiscard]] SelectedPaths read_and_select(const Settings& settings, Inputs& inputs) const;

    [[nodiscard]] SelectedPaths selected(const Settings& settings);
    [[nodiscard]] const std::vector<Path>& paths(Command kind, const Settings& settings);
    [[nodiscard]] Mesh mesh(const Value& source, Command kind, const Settings& settings);
    [[nodiscard]] Profile profile(const Settings& settings);
    [[nodiscard]] Paint paint(const PaintOptions& options);
    /// The settings' layout, with its terrain.
    [[nodiscard]] LayoutOptions layout(const Settings& settings);

    /// The ids of the assets that have been given out since the last call.
    [[nodiscard]] std::vector<std::uint64_t> take_used() { return std::exchange(used_, {}); }

private:
    struct BuiltPaths {
        std::vector<Path> paths;
        std::string file;
        std::optional<Vec2> geo_origin;
        bool may_be_inverted = false;
    };

    template <typename Value>
    const Value& use(const Asset<Value>& asset);
    template <typename Make>
    auto fetch(const std::string& name, const std::string& key, const Make& make);

    [[nodiscard]] std::string key_of_source(const Value& source) const;
    [[nodiscard]] std::string key_of_paths(const Settings& settings) const;
    [[nodiscard]] std::string key_of_origin() const;
    [[nodiscard]] PathFile read_path_source(const Value& source, const ReadPathOptions& options, Inputs& inputs) const;
    [[nodiscard]] Terrain read_terrain_source(const Settings& settings, Inputs& inputs) const;
    [[nodiscard]] bool is_heightmap(const Value& source) const;

    const Scene* scene_;
    Assets* assets_;
    Diagnostics* diagnostics_;
    std::optional<Vec2> geo_origin_;  // The first geographic file's, which the rest then share.
    std::map<std::string, Asset<BuiltPaths>> paths_;
    std::map<std::string, Asset<Mesh>> meshes_;
    std::map<std::string, Asset<Terrain>> terrains_;
    std::set<std::uint64_t> checked_for_inversion_;
    std::vector<std::uint64_t> used_;
};

}  // namespace splinecast
