// All the materials of a model, numbered, with those that are alike made one.
#pragma once

#include <map>
#include <optional>
#include <set>
#include <unordered_map>

#include "formats/common/json_document.hpp"
#include "mesh/material.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

/// Images are told apart by their bytes, never by their names. The layers must outlive the table.
class MaterialTable {
public:
    explicit MaterialTable(const std::vector<Layer>& layers);

    /// Nothing for null.
    [[nodiscard]] std::optional<std::size_t> number_of(const Material* material) const;

    /// glTF's tables, whose references count in one another and in `images`.
    [[nodiscard]] const Json& materials() const { return materials_.entries; }
    [[nodiscard]] const Json& textures() const { return textures_.entries; }
    [[nodiscard]] const Json& samplers() const { return samplers_.entries; }
    [[nodiscard]] const std::vector<const Image*>& images() const { return images_; }

    [[nodiscard]] const std::set<std::string>& extensions_used() const { return used_; }
    [[nodiscard]] const std::set<std::string>& extensions_required() const { return required_; }

    /// The name of an image's side file, for a main file with this stem.
    [[nodiscard]] std::string image_file(const std::string& stem, std::size_t image) const;

private:
    struct Table {
        Json entries = Json::array();
        std::unordered_map<std::string, std::size_t> numbers;

        std::size_t add(Json entry);
    };

    void add_material(const Material* material);
    std::size_t add_texture(const Texture& texture);
    void note_extensions(const Json& value);

    Table materials_;
    Table textures_;
    Table samplers_;
    std::vector<const Image*> images_;
    std::unordered_map<std::string_view, std::size_t> image_numbers_;
    std::map<const Material*, std::size_t> material_numbers_;
    std::set<std::string> used_;
    std::set<std::string> required_;
};

}  // namespace splinecast
