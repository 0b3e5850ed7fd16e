// Everything that a job can be told, once the options have been applied.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "formats/common/output.hpp"
#include "formats/write_path.hpp"
#include "generate/carve/carve_options.hpp"
#include "options/option.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

struct Settings {
    /// The options as given. The other fields are derived from them. A scene's layers, and its meshes, overlay their
    /// own options on these.
    Choices choices;

    std::filesystem::path scene;  // For the studio it may be a path.
    Value path_source;            // The path's file or data. For `info` it may be a mesh.
    ReadPathOptions path;
    std::vector<std::string> operation;  // The words of an edit.

    bool has_junctions = false;
    double corner_radius = JunctionOptions::default_corner_radius;
    std::optional<Vec3> junction_color;
    std::filesystem::path junction_texture;

    std::vector<Value> meshes;  // Tiles, panels or props.
    std::optional<Value> post;
    std::optional<Value> corner_post;
    std::optional<Value> start;
    std::optional<Value> end;
    MeshOptions mesh;

    std::optional<Value> terrain;
    TerrainOptions placing;  // The project and the geographic origin are left out, and filled in when it is read.
    CarveOptions carving;
    std::optional<std::filesystem::path> heightmap;
    std::size_t heightmap_side = 0;  // 0: on the terrain's own grid.
    std::optional<double> terrain_tolerance;
    std::optional<double> margin;
    std::optional<Vec3> bank_color;

    LayoutOptions layout;  // The terrain is left out, since it has not been read yet.
    CutOptions cuts;
    WidthOptions width;
    bool weld = false;
    bool carves = false;
    bool against_terrain = false;
    bool reaches = false;
    bool posts_at_points = false;
    bool inside = false;
    double spacing = 0;
    std::vector<Distance> at;
    Slope slope = Slope::tilt;
    Instancing instancing = Instancing::nodes;
    double step = 0;

    std::optional<Value> foot;
    std::optional<Vec2> avoid;
    WireOptions wires;  // The paint is left out, and made from `wire_color`.
    std::optional<Vec3> wire_color;

    std::optional<Vec2> band;
    std::optional<double> max_slope;

    Value profile;
    std::optional<Profile> named_profile;  // Empty if `profile` is a path.
    bool caps = true;
    std::optional<double> uv_length;
    PaintOptions paint;

    AnimateOptions motion;       // The layout and the mesh are left out, and filled in when the layer is planned.
    std::string followed_layer;  // What `look_at` names, if it is not a point.

    Vec2 envelope{};
    std::vector<std::filesystem::path> obstacles;

    std::vector<std::filesystem::path> outputs;
    PictureOptions picture;
    std::optional<OutputFormat> format;
    std::optional<PathOutput> path_output;  // The format that `edit` is told to write.
    std::optional<std::filesystem::path> report;
    std::optional<std::filesystem::path> depfile;
    bool watch = false;
    bool as_json = false;
    bool strict = false;
    std::set<WarningKind> allowed;
    bool quiet = false;
    bool verbose = false;
    int threads = 0;  // 0: all cores.

    int port = 0;  // The studio's. 0: any that is free.
    bool opens_browser = true;

    void set_tolerance(double tolerance) {
        cuts.tolerance = layout.ground.tolerance = tolerance;
        layout.engine.rounding = tolerance / 4;
    }

    /// Whether an animation goes by its speed, and not by its points' times.
    [[nodiscard]] bool is_ride() const { return motion.speed > 0 || motion.duration > 0 || motion.gravity; }

    /// How a layer of this kind drapes, if its options do not say.
    [[nodiscard]] Drape usual_drape(Command kind) const {
        return (with_props.has(kind) || kind == Command::fence) && !reaches ? Drape::line : Drape::path;
    }

    /// Only a terrain layer can do without one.
    [[nodiscard]] bool has_path() const { return path_source.place || !path_source.text.empty(); }
};

}  // namespace splinecast
