// The materials in an OBJ file's MTL files.
#pragma once

#include <map>
#include <set>

#include "formats/images/images.hpp"
#include "formats/materials/phong_material.hpp"
#include "formats/obj/obj_statements.hpp"

namespace splinecast {

/// The name in a `newmtl` or a `usemtl` statement.
[[nodiscard]] std::string material_name(const ObjStatements& statement);

class MtlReader {
public:
    /// The reading must outlive the reader.
    explicit MtlReader(const MeshReading& reading);
    MtlReader(const MtlReader&) = delete;
    MtlReader& operator=(const MtlReader&) = delete;

    /// Reads the files that a `mtllib` statement names, and warns of any that is not found.
    void read_libraries(const ObjStatements& statement);

    /// The name of the one material that is defined. Empty if there is none, or there are several.
    [[nodiscard]] std::string only_name() const;

    /// The material of this name, or a plain grey if no file defines it. Textures are read only now, so an unused one
    /// is never reported as missing.
    [[nodiscard]] std::shared_ptr<const Material> material(const std::string& name);

private:
    struct Definition {
        static constexpr float default_grey = 0.6F;

        PhongMaterial values{.diffuse = glm::vec3(default_grey)};
        PhongMaterial::Maps bump_maps;      // One that holds normals serves where there is no `norm`.
        std::optional<float> dissolve;      // `d`.
        std::optional<float> transparency;  // `Tr`, which exporters write either way round.
    };

    [[nodiscard]] std::string file_named(std::string_view text, const std::filesystem::path& folder) const;
    void read_library(const std::string& name);
    void read_map(const ObjStatements& statement, const std::filesystem::path& folder, Definition& definition) const;
    void read_factor(const ObjStatements& statement, Definition& definition) const;
    [[nodiscard]] Definition definition_of(const std::string& name) const;

    const MeshReading* reading_;
    ImageLoader images_;
    PhongConverter converter_;
    std::set<std::string> library_names_;
    bool lacks_a_library_ = false;
    std::map<std::string, Definition> definitions_;
    std::map<std::string, std::string> names_by_spelling_;  // Keyed in lower case, and without any comment.
    std::map<std::string, std::shared_ptr<const Material>> materials_;
};

}  // namespace splinecast
