// The materials in an OBJ file's MTL files.
#pragma once

#include <map>
#include <set>

#include "formats/common/phong_material.hpp"
#include "formats/images/images.hpp"
#include "formats/obj/obj_statements.hpp"

namespace splinecast {

/// The name in a `newmtl` or a `usemtl` statement.
[[nodiscard]] std::string material_name(const ObjStatements& statement);

class MtlReader {
public:
    /// `inputs` must outlive the reader.
    MtlReader(const std::filesystem::path& mesh, Inputs& inputs)
        : mesh_(mesh), inputs_(&inputs), images_(mesh, inputs) {}

    /// Reads the files that a `mtllib` statement names, and warns of any that is not found.
    void read_libraries(const ObjStatements& statement);

    /// The name of the last material that was defined. Empty if there is none.
    [[nodiscard]] const std::string& last_name() const { return last_name_; }

    /// The material of this name, or a plain grey if no file defines it. Textures are read only now, so an unused one
    /// is never reported as missing.
    [[nodiscard]] std::shared_ptr<const Material> material(const std::string& name);

private:
    struct Definition {
        static constexpr float default_grey = 0.6F;

        PhongMaterial values{.diffuse = glm::vec3(default_grey)};
        PhongMaterial::Maps bump_maps;  // Exporters put normal maps here, so one serves where there is no `norm`.
    };

    void read_library(const std::string& name);
    static void read_map(const ObjStatements& statement, const std::filesystem::path& folder, Definition& definition);

    std::filesystem::path mesh_;
    Inputs* inputs_;
    ImageLoader images_;
    std::set<std::string> library_names_;
    std::map<std::string, Definition> definitions_;
    std::map<std::string, std::shared_ptr<const Material>> materials_;
    std::string last_name_;
};

}  // namespace splinecast
