// From the file that the studio is started on to the scene that it edits.
#pragma once

#include "scene/assets.hpp"
#include "studio/project/project.hpp"

namespace splinecast::studio {

struct Opening {
    std::string file_name;  // What the studio was started on.
    std::string scene_name;
    std::string first_text;  // What the scene holds until its file exists.
    bool is_lone_path;       // The scene only shows a path, and is not saved unless it is given more to do.
};

/// `file` is in the project's folder, which must be the working folder. Admits to the project whatever the scene names.
/// Throws if the file is neither a scene nor a path, and cannot be begun.
[[nodiscard]] Opening open_project(const fs::path& file, Project& project, Assets& assets);

}  // namespace splinecast::studio
