#include "formats/assimp/assimp_reader.hpp"

#include <algorithm>
#include <map>
#include <set>
#include <span>

#include <assimp/scene.h>
#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/assimp/assimp_import.hpp"
#include "formats/assimp/assimp_materials.hpp"
#include "formats/assimp/assimp_meshes.hpp"
#include "formats/assimp/file_survey.hpp"
#include "formats/mesh_file/reader_trial.hpp"
#include "mesh/processing/prepare.hpp"
#include "platform/trial/own_stack.hpp"
#include "platform/trial/trial.hpp"

namespace splinecast {
namespace {

/// An FBX file names its own axes. Newer versions of Assimp rotate the root node to suit; older ones only pass the
/// names on.
Matrix axis_correction(const aiScene& scene) {
    const aiMatrix4x4& root = scene.mRootNode->mTransformation;
    if (scene.mMetaData == nullptr || !(root.a1 > 0 && root.b2 > 0 && root.c3 > 0)) {
        return Matrix(1);
    }
    Matrix correction(0);
    correction[3][3] = 1;
    int row = 0;
    for (const std::string name : {"CoordAxis", "UpAxis", "FrontAxis"}) {
        std::int32_t axis = -1;
        std::int32_t sign = 1;
        scene.mMetaData->Get(name, axis);
        scene.mMetaData->Get(name + "Sign", sign);
        if (axis < 0 || axis > 2 || correction[axis] != glm::dvec4(0)) {
            return Matrix(1);
        }
        correction[axis][row++] = sign < 0 ? -1 : 1;
    }
    return correction;
}

/// Assimp makes up nodes for FBX's pivots, and names for nodes that have none.
bool is_made_up(const std::string& name) {
    return name.find("$AssimpFbx$") != std::string::npos || name.starts_with("$ColladaAutoName$");
}

/// The models of one FBX parent that are yet to meet their nodes. Assimp renames nodes, but keeps their order.
struct Siblings {
    const SurveyedModel* parent = nullptr;
    std::size_t met = 0;
};

class SceneConverter {
public:
    SceneConverter(const aiScene& scene, const FileSurvey& survey, const MeshReading& reading)
        : scene_(scene),
          survey_(survey),
          reading_(reading),
          format_(extension_of(reading.file)),
          materials_(scene, reading, survey.is_from_blender && format_ == "fbx") {}

    MeshParts convert() && {
        Siblings top{model_with_id("0")};
        visit(*scene_.mRootNode, axis_correction(scene_), ObjectTree::root, top);
        check_nothing_is_lost();
        MeshParts parts;
        for (const Drawing& drawing : drawings_) {
            parts.push_back(part_of(drawing));
        }
        const bool has_shapes =
            std::ranges::any_of(drawings_, [](const Drawing& drawing) { return drawing.mesh->mNumAnimMeshes > 0; });
        reading_.note_lost({{scene_.HasAnimations(), "animations"},
                            {has_shapes || survey_.had_morphs, "blend shapes"},
                            {survey_.has_turned_textures, "the rotation of textures"}});
        return parts;
    }

private:
    struct Drawing {
        const aiMesh* mesh;
        Matrix place;
        ObjectTree::Id object;
    };

    /// Assimp skips an FBX object that it cannot parse. The count decides, since Assimp renames some nodes.
    void check_nothing_is_lost() const {
        const std::vector<std::string>& expected = survey_.names_with_faces;
        if (names_with_meshes_.size() < expected.size()) {
            const auto lost = std::ranges::find_if(
                expected, [&](const std::string& name) { return !names_with_meshes_.contains(name); });
            throw Error({reading_.file.string(), 0, lost == expected.end() ? "" : "object " + quote(*lost)},
                        "a mesh is damaged, and cannot be read; export the file again");
        }
    }

    [[nodiscard]] const SurveyedModel* model_with_id(const std::string& id) const {
        const auto found = survey_.models.find(id);
        return found == survey_.models.end() ? nullptr : &found->second;
    }

    /// Adds the next of the siblings as an object, and gives its children. An editor hides all but the level of detail
    /// that it is showing, so the finest is used whatever the file says.
    std::pair<ObjectTree::Id, Siblings> add_object(const std::string& name, ObjectTree::Id parent, Siblings& siblings) {
        if (siblings.parent == nullptr || siblings.met == siblings.parent->children.size()) {
            return {reading_.objects.add(name, parent), {}};
        }
        const SurveyedModel* model = model_with_id(siblings.parent->children[siblings.met++]);
        const bool is_hidden = siblings.parent->holds_detail_levels ? siblings.met > 1 : model->is_hidden;
        return {reading_.objects.add(model->name, parent, is_hidden), {model}};
    }

    void visit(const aiNode& node, const Matrix& parent, ObjectTree::Id parent_object, Siblings& siblings) {
        const Matrix world = parent * survey_.numbers.transform(to_matrix(node.mTransformation));
        const std::string name = node.mName.C_Str();
        nodes_.try_emplace(name, world);
        if (node.mNumMeshes > 0) {
            names_with_meshes_.insert(name);
        }
        const bool is_object = &node != scene_.mRootNode && format_ != "stl" && !is_made_up(name);
        auto [object, children] =
            is_object ? add_object(name, parent_object, siblings) : std::pair(parent_object, Siblings{});
        for (const unsigned index : std::span(node.mMeshes, node.mNumMeshes)) {
            const aiMesh* mesh = scene_.mMeshes[index];
            if (reading_.objects.draws(object)) {
                check_base_triangle_count(triangles_ += triangle_count_of(*mesh), reading_.file.string());
                drawings_.push_back({mesh, world, object});
            }
        }
        for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
            visit(*child, world, object, is_object ? children : siblings);
        }
    }

    static double triangle_count_of(const aiMesh& mesh) {
        double count = 0;
        for (const aiFace& face : std::span(mesh.mFaces, mesh.mNumFaces)) {
            count += std::max(3U, face.mNumIndices) - 2;
        }
        return count;
    }

    MeshPart part_of(const Drawing& drawing) {
        auto [primitive, origin] = convert_mesh(*drawing.mesh, survey_.numbers, reading_.file.string());
        primitive.surface.material = materials_.material(drawing.mesh->mMaterialIndex);
        primitive.node = reading_.objects.name_of(drawing.object);
        if (format_ == "stl") {
            primitive.geometry.normals.clear();  // STL's normals belong to the facets, and are often wrong.
        }
        // An FBX mesh lies at rest under its own node. In DAE only its bones say where it is.
        if (format_ == "dae" && drawing.mesh->HasBones()) {
            transform_geometry(primitive.geometry, translation_by(origin));
            skin_geometry(primitive.geometry, bone_matrices(*drawing.mesh, nodes_, drawing.place));
            // Blender leaves the armature's transform out of the skin, and puts the mesh's node under the armature.
            return {
                std::move(primitive),
                {survey_.is_from_blender ? drawing.place * glm::inverse(to_matrix(scene_.mRootNode->mTransformation))
                                         : Matrix(1)}};
        }
        return {std::move(primitive), {drawing.place * translation_by(origin)}};
    }

    const aiScene& scene_;
    const FileSurvey& survey_;
    const MeshReading& reading_;
    std::string format_;
    AssimpMaterials materials_;
    std::map<std::string, Matrix> nodes_;
    std::multiset<std::string> names_with_meshes_;
    std::vector<Drawing> drawings_;
    double triangles_ = 0;
};

[[noreturn]] void fail_as_refused(std::string_view reason, const MeshReading& reading) {
    throw Error({reading.file.string()},
                fmt::format("this cannot be read as a mesh ({}); export it again", trim(reason)));
}

MeshParts import_mesh(const FileSurvey& survey, const MeshReading& reading) {
    const auto [scene, refusal] = import_with_assimp(extension_of(reading.file), survey.bytes);
    if (scene == nullptr || scene->mRootNode == nullptr) {
        fail_as_refused(refusal, reading);
    }
    return SceneConverter(*scene, survey, reading).convert();
}

FileSurvey survey_of(std::string bytes, const std::filesystem::path& file) {
    if (extension_of(file) == "stl") {
        return {std::move(bytes)};
    }
    return (extension_of(file) == "fbx" ? survey_fbx : survey_dae)(std::move(bytes), file.string());
}

}  // namespace

MeshParts read_with_assimp(std::string bytes, const MeshReading& reading) {
    libassimp();  // If it is missing, the trial would seem to have failed on the file.
    const FileSurvey survey = survey_of(std::move(bytes), reading.file);
    const TrialResult trial = try_reading(extension_of(reading.file), survey.bytes, reading);
    // Assimp leaks what it has parsed of a file that it refuses, so such a file is not imported again here.
    if (trial.verdict == Verdict::refused) {
        fail_as_refused(trial.reason, reading);
    }
    if (trial.verdict == Verdict::failed) {
        throw Error({reading.file.string()},
                    "the file is damaged, or its nodes nest or multiply past the limit; export it again");
    }
    if (!survey.doubt.empty()) {
        reading.inputs.diagnostics().warnings.push_back({WarningKind::doubt, survey.doubt});
    }
    MeshParts mesh;
    run_on_own_stack(2 * trial_stack_bytes, [&] { mesh = import_mesh(survey, reading); });
    return mesh;
}

}  // namespace splinecast
