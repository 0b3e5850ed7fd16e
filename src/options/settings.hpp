// Everything that a job can be told, once the options have been applied.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "formats/common/output.hpp"
#include "options/option.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

struct Settings {
    Choices choices;  // Those that gave the rest. A scene's layers, and its meshes, lay their own over them.

    std::filesystem::path scene;
    Value path_source;  // For `info` it may be a mesh.
    ReadPathOptions path;
    std::vector<std::string> operation;  // The words of an edit.

    std::vector<Value> meshes;  // Tiles, panels or props.
    std::optional<Value> post;
    std::optional<Value> corner_post;
    std::optional<Value> start;
    std::optional<Value> end;
    MeshOptions mesh;

    std::optional<Value> terrain;
    TerrainOptions heightmap;

    LayoutOptions layout;  // Its terrain is not yet read.
    CutOptions cuts;
    WidthOptions width;
    bool weld = false;
    double spacing = 0;
    std::vector<double> at;
    Slope slope = Slope::tilt;
    Instancing instancing = Instancing::nodes;
    double step = 0;

    Value profile;
    std::optional<Profile> named_profile;  // Empty if `profile` is a path.
    bool caps = true;
    double uv_length = 1;
    PaintOptions paint;

    AnimateOptions motion;  // But for its layout and its mesh.

    Vec2 envelope{};
    std::vector<std::filesystem::path> obstacles;

    std::vector<std::filesystem::path> outputs;
    PictureOptions picture;
    std::optional<OutputFormat> format;
    std::optional<std::filesystem::path> report;
    std::optional<std::filesystem::path> depfile;
    bool watch = false;
    bool as_json = false;
    bool strict = false;
    std::set<WarningKind> allowed;
    bool quiet = false;
    bool verbose = false;
    int threads = 0;  // 0: all cores.
};

}  // namespace splinecast
