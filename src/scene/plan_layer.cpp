#include "scene/plan_layer.hpp"

#include "scene/option.hpp"

namespace splinecast {
namespace {

Layer plan_sweep(const Settings& settings, Diagnostics& diagnostics) {
    const std::vector<Path> paths = read_paths(settings.path_file, settings.path, diagnostics);
    return sweep(paths, read_mesh(settings.meshes.front(), settings.mesh, diagnostics),
                 {settings.layout, settings.cuts}, diagnostics);
}

Layer plan_fence(const Settings& settings, Diagnostics& diagnostics) {
    if (settings.meshes.empty() && settings.spacing == 0 && settings.layout.count == 0) {
        throw OptionError("nothing says how far apart the posts are; give a panel, --spacing or --count");
    }
    const std::vector<Path> paths = read_paths(settings.path_file, settings.path, diagnostics);
    FenceMeshes meshes;
    if (!settings.meshes.empty()) {
        meshes.panel = read_mesh(settings.meshes.front(), settings.mesh, diagnostics);
    }
    if (settings.post) {
        meshes.post = read_mesh(*settings.post, settings.mesh, diagnostics);
    }
    return fence(paths, meshes, {settings.layout, settings.spacing, settings.instancing}, diagnostics);
}

}  // namespace

Layer plan_layer(Command kind, const Settings& settings, Diagnostics& diagnostics) {
    return kind == Command::sweep ? plan_sweep(settings, diagnostics) : plan_fence(settings, diagnostics);
}

}  // namespace splinecast
