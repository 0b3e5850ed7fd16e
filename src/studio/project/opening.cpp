#include "studio/project/opening.hpp"

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/common/json_document.hpp"
#include "formats/input_formats.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"
#include "studio/project/files_used.hpp"

namespace splinecast::studio {
namespace {

constexpr const char* new_scene = R"({
  "version": 1,
  "path": {
    "points": []
  },
  "layers": [
    {"kind": "sweep", "name": "road", "mesh": "samples/road.obj"}
  ]
}
)";

std::string scene_around(const fs::path& path) {
    return fmt::format(R"({{
  "version": 1,
  "path": {},
  "layers": [
    {{"kind": "extrude", "name": "ribbon", "profile": "flat:2", "color": "#8A94A6"}}
  ]
}}
)",
                       Json(path.string()).dump());
}

/// The whole disk, but for standard input, pipes and devices, on which a read might wait for ever.
class PlainFiles final : public FileView {
public:
    [[nodiscard]] std::string read(const fs::path& file) const override {
        if (!is_file(file) || file == standard_stream) {
            throw Error({file.string()}, "this is not a plain file; give a scene or a path");
        }
        return read_file(file);
    }
};

/// A path is opened in the scene that was saved for it before, if that still follows it.
Opening opening_for_path(const fs::path& file, const Project& project) {
    const std::string stem = file.stem().string() + "-scene";
    if (const std::string saved = stem + ".json"; project.place_of(saved) && is_file(saved)) {
        std::string text = decode_text(read_file(saved), saved);
        if (member_or_null(Json::parse(text, nullptr, false, true), "path") == file.string()) {
            return {file.string(), saved, std::move(text), false};
        }
    }
    return {file.string(), project.free_name(stem), scene_around(file), true};
}

}  // namespace

Opening open_project(const fs::path& file, Project& project, Assets& assets) {
    const PlainFiles disk;
    const std::string name = file.string();
    const std::string extension = extension_of(file);
    const bool exists = fs::exists(file);
    if (as_utf8(name) != name) {
        throw Error({name}, "its name is not UTF-8, which a scene needs; rename it");
    }
    if (!exists && extension != "json") {
        throw Error({name}, "there is no such file; to begin a new scene, give a name that ends in .json");
    }
    if (std::ranges::count(path_formats, extension) == 0) {
        throw Error({name},
                    "this is neither a scene nor a path; give a file that ends in " + alternatives(path_formats));
    }
    project.admit(file);
    const std::string text = exists && extension == "json" ? decode_text(disk.read(file), name) : "";
    if (extension == "json" && trim(text).empty()) {
        return {name, name, new_scene, false};
    }
    const bool is_scene = !text.empty() && parse_json(text, name).contains("layers");
    Opening opening = is_scene ? Opening{name, name, text, false} : opening_for_path(file, project);
    for (const fs::path& used : files_used(opening.scene_name, opening.first_text, disk, assets)) {
        project.admit(used);
    }
    return opening;
}

}  // namespace splinecast::studio
