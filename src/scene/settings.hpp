// Everything that a job can be told, once the options have been applied.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <vector>

#include "io/model_writers.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

struct Settings {
    std::filesystem::path path_file;  // For `info` it may be a mesh.
    ReadPathOptions path;
    std::vector<std::string> operation;  // The words of an edit.

    std::vector<std::filesystem::path> meshes;  // Tiles or panels.
    std::optional<std::filesystem::path> post;
    MeshOptions mesh;

    LayoutOptions layout;
    CutOptions cuts;
    double spacing = 0;
    Instancing instancing = Instancing::nodes;
    double step = 0;

    std::vector<std::filesystem::path> outputs;
    std::optional<OutputFormat> format;
    std::optional<std::filesystem::path> report;
    bool as_json = false;
    bool strict = false;
    std::set<WarningKind> allowed;
    bool quiet = false;
    int threads = 0;  // 0: all cores.
};

}  // namespace splinecast
