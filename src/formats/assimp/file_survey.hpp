// What is read from an FBX or DAE file before Assimp reads it, since Assimp would lose it.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "formats/assimp/exact_numbers.hpp"

namespace splinecast {

/// One of an FBX file's models, which Assimp makes a node of.
struct SurveyedModel {
    std::string name;
    bool is_hidden = false;
    bool has_faces = false;
    bool holds_detail_levels = false;   // Its children are levels of detail, from the finest.
    std::vector<std::string> children;  // Their ids, in the order of Assimp's nodes.
};

struct FileSurvey {
    std::string bytes;  // What to give Assimp.
    ExactNumbers numbers;
    std::map<std::string, SurveyedModel> models;  // By id. The root's is "0". Empty unless the file is FBX.
    bool is_from_blender = false;                 // Its exporters differ from the rest on DAE's skins and FBX's tiling.
    bool has_turned_textures = false;
    bool had_morphs = false;                    // They are no longer in `bytes`.
    std::vector<std::string> names_with_faces;  // Of the models in an FBX file's scene that Assimp should give a mesh.
    std::string doubt;                          // A warning about a part that Assimp will leave out, or empty.
};

/// Throws if the file is older than FBX 7.1, or its records are damaged.
[[nodiscard]] FileSurvey survey_fbx(std::string bytes, const std::string& file);

/// Throws unless the file is XML with a COLLADA root.
[[nodiscard]] FileSurvey survey_dae(std::string bytes, const std::string& file);

}  // namespace splinecast
