// The paths, meshes and terrains that a layer's settings name, whether they are files or data.
#pragma once

#include <map>
#include <set>
#include <utility>

#include "core/job.hpp"
#include "formats/path_file.hpp"
#include "formats/read_terrain.hpp"
#include "scene/assets.hpp"
#include "scene/scene.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

/// Text that is the same wherever these choices have the same values. Only those that pass the filter count.
[[nodiscard]] std::string fingerprint(const Choices& choices, const std::function<bool(const Option&)>& filter);

/// A path file, and which of its paths the options choose.
struct SelectedPaths {
    PathFile file;
    Selection selection;
};

struct PathsAndMeshes {
    std::vector<Path> paths;
    std::vector<Mesh> meshes;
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
    /// With junctions, a layer that selects some of the top level's paths gets those of its network that hold them.
    [[nodiscard]] const std::vector<Path>& paths(Command kind, const Settings& settings);
    [[nodiscard]] Mesh mesh(const Value& source, Command kind, const Settings& settings);
    /// Reads the settings' paths and their meshes side by side. Diagnostics and errors come as if the paths were first.
    [[nodiscard]] PathsAndMeshes paths_and_meshes(Command kind, const Settings& settings);
    [[nodiscard]] Profile profile(const Settings& settings);
    [[nodiscard]] Paint paint(const PaintOptions& options);

    /// The settings' layout, with its terrain as the whole scene carves it.
    [[nodiscard]] LayoutOptions layout(const Settings& settings);
    /// The terrain as it was read.
    [[nodiscard]] Terrain terrain(const Settings& settings);
    /// The look of the terrain. Null unless it is a mesh.
    [[nodiscard]] std::shared_ptr<const GroundSkin> ground_skin(const Settings& settings);
    /// The grounds that have been carved so far.
    [[nodiscard]] const std::vector<std::shared_ptr<const CarvedGround>>& carved_grounds() const {
        return carved_grounds_;
    }

    /// The networks whose junctions have been found so far.
    [[nodiscard]] const std::vector<std::shared_ptr<const Network>>& networks() const { return networks_; }

    /// The bounds of a terrain layer's own paths, or if it has none of its own, of all but the animations'.
    [[nodiscard]] Rectangle bounds_of_paths(const Settings& settings);

    /// The scene's paths that have a width and are carved, swept or extruded, but for the settings' own.
    [[nodiscard]] std::vector<Path> other_roads(const Settings& settings);
    [[nodiscard]] std::vector<Junctions> other_junctions(const Settings& settings);
    /// The scene's paths that are carved, swept or extruded and come from other sources, each with its profile.
    [[nodiscard]] std::vector<Path> other_tracks(const Settings& settings);

    [[nodiscard]] const Scene& scene() const { return *scene_; }

    /// Makes a file's geographic origin that of all that is read later, unless there is one already.
    void share_origin(const std::optional<Vec2>& origin) { geo_origin_ = geo_origin_ ? geo_origin_ : origin; }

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
    const Value& use(const Asset<Value>& asset) {
        used_.push_back(asset.id);
        return *asset.value;
    }

    template <typename Make>
    auto fetch(const std::string& name, const std::string& key, const Make& make) {
        return assets_->fetch(key, scene_->files(), *diagnostics_, [&](Inputs& inputs) {
            return timed_stage("reading " + name, [&] { return make(inputs); });
        });
    }

    [[nodiscard]] static std::string name_of_source(const Value& source);
    [[nodiscard]] std::string key_of_source(const Value& source) const;
    [[nodiscard]] std::string key_of_paths(const Settings& settings) const;
    [[nodiscard]] std::string key_of_origin() const;
    [[nodiscard]] PathFile read_path_source(const Value& source, const ReadPathOptions& options, Inputs& inputs) const;

    [[nodiscard]] std::vector<Mesh> meshes(Command kind, const Settings& settings);
    [[nodiscard]] const std::vector<Path>& selected_paths(Command kind, const Settings& settings);
    /// The settings with the top level's selection, if theirs is a part of that, and they have junctions.
    [[nodiscard]] std::optional<Settings> wider_selection(const Settings& settings);
    [[nodiscard]] std::optional<Junctions> junctions(const Settings& settings, const Settings& on_ground_of);

    [[nodiscard]] TerrainKind kind_of_terrain(const Value& source) const;
    [[nodiscard]] std::string key_of_terrain(const Settings& settings) const;
    [[nodiscard]] std::optional<Vec2> origin_for_map(const Settings& settings);
    void scout_for_origin();
    [[nodiscard]] Terrain read_terrain_source(const Value& source, const TerrainOptions& options, Inputs& inputs) const;
    [[nodiscard]] const Asset<Terrain>& old_terrain(const Settings& settings);
    [[nodiscard]] bool is_same_terrain(const Settings& first, const Settings& second) const;
    [[nodiscard]] GroundOptions ground_options(const Settings& settings);
    [[nodiscard]] std::vector<const Settings*> settings_of_roads(const Settings& but_for) const;
    [[nodiscard]] Terrain carved_terrain(const Settings& settings);

    const Scene* scene_;
    Assets* assets_;
    Diagnostics* diagnostics_;
    std::optional<Vec2> geo_origin_;  // The first geographic file's, which the rest then share.
    std::map<std::string, Asset<BuiltPaths>> paths_;
    std::map<std::string, std::vector<Path>> narrowed_;
    std::map<std::string, Asset<Junctions>> junctions_;
    std::vector<std::shared_ptr<const Network>> networks_;
    std::map<std::string, Asset<Mesh>> meshes_;
    std::map<std::string, Asset<Terrain>> terrains_;
    std::vector<std::shared_ptr<const CarvedGround>> carved_grounds_;
    std::set<std::uint64_t> checked_for_inversion_;
    std::vector<std::uint64_t> used_;
};

}  // namespace splinecast
