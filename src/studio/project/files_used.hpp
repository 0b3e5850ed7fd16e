// Which files a scene needs.
#pragma once

#include <filesystem>
#include <set>

#include "platform/file_view.hpp"
#include "scene/assets.hpp"

namespace splinecast::studio {

/// The files that the scene names, and those that they name in turn, such as textures. A scene that has mistakes still
/// gives all that can be found, so that it can be opened and mended. Throws only if the scene is not JSON.
[[nodiscard]] std::set<std::filesystem::path> files_used(const std::string& scene_name, const std::string& scene_text,
                                                         const FileView& view, Assets& assets);

}  // namespace splinecast::studio
