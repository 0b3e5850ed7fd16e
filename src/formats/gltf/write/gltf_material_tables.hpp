// A model's materials as glTF's tables.
#pragma once

#include <set>
#include <unordered_map>

#include "formats/common/json_document.hpp"
#include "model/material_table.hpp"

namespace splinecast {

class GltfMaterialTables {
public:
    /// `table` must outlive this object.
    explicit GltfMaterialTables(const MaterialTable& table);

    /// A material's index in `materials()`. Nothing for null.
    [[nodiscard]] std::optional<std::size_t> number_of(const Material* material) const;

    /// glTF's three arrays. Their references are indices into one another, and into the MaterialTable's images.
    [[nodiscard]] const Json& materials() const { return materials_.entries; }
    [[nodiscard]] const Json& textures() const { return textures_.entries; }
    [[nodiscard]] const Json& samplers() const { return samplers_.entries; }

    [[nodiscard]] const std::set<std::string>& extensions_used() const { return used_; }
    [[nodiscard]] const std::set<std::string>& extensions_required() const { return required_; }

private:
    /// An array in which no entry is repeated.
    struct Table {
        Json entries = Json::array();
        std::unordered_map<std::string, std::size_t> numbers;

        std::size_t add(Json entry);
    };

    std::size_t add_material(const Material& material);
    std::size_t add_texture(const Texture& texture);
    void note_extensions(const Json& value);

    const MaterialTable* table_;
    std::vector<std::size_t> numbers_;  // The index in `materials_` of each material of `table_`.
    Table materials_;
    Table textures_;
    Table samplers_;
    std::set<std::string> used_;
    std::set<std::string> required_;
};

}  // namespace splinecast
