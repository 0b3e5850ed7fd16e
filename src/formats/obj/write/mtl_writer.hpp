// Materials, as nearly as MTL can say them.
#pragma once

#include <set>

#include <glm/mat3x2.hpp>
#include <glm/mat3x3.hpp>

#include "core/geometry.hpp"
#include "model/material_table.hpp"

namespace splinecast {

/// OBJ has one UV set and MTL cannot rotate it, so the colour texture's set is chosen, and its transform is baked in.
struct ObjMaterial {
    std::string name = "default";
    std::size_t uv_set = 0;
    glm::dmat3x2 uv_transform{1, 0, 0, -1, 0, 1};  // From glTF's UVs, whose V runs down the image, to OBJ's.
};

class MtlLibrary {
public:
    struct MadeImage {
        std::string name;
        std::string bytes;  // Empty if none is needed.
    };

    /// `stem` starts the names of the image files. The table must outlive this object.
    MtlLibrary(const MaterialTable& table, std::string stem);

    std::string text;
    std::vector<ObjMaterial> materials;  // One for each of the table's, and then one for faces that have none.
    std::set<std::size_t> images;        // The indices of the table's images that the text names.

    /// By the index of the image whose alpha each holds, and its cutoff.
    std::map<std::pair<std::size_t, std::optional<double>>, MadeImage> opacity_maps;

private:
    void add_map(std::string_view keyword, const Material& material, const std::optional<TextureMap>& map);
    void add_opacity_map(const Material& material);

    const MaterialTable* table_;
    std::string stem_;
};

/// A list of what the materials have that MTL cannot hold. Empty if there is nothing.
[[nodiscard]] std::string what_mtl_loses(const MaterialTable& table);

}  // namespace splinecast
