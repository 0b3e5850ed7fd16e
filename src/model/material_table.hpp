// All the materials and images of a model, numbered, with duplicates merged.
#pragma once

#include <map>
#include <string_view>
#include <unordered_map>

#include "mesh/material.hpp"
#include "model/model.hpp"

namespace splinecast {

/// Images are told apart by their bytes, never by their names. The model must outlive the table.
class MaterialTable {
public:
    explicit MaterialTable(const Model& model);

    [[nodiscard]] const std::vector<const Material*>& materials() const { return materials_; }
    [[nodiscard]] const std::vector<const Image*>& images() const { return images_; }

    /// The index in `materials()` of any material that the model draws. Nothing for null.
    [[nodiscard]] std::optional<std::size_t> number_of(const Material* material) const;
    [[nodiscard]] std::size_t number_of(const Image& image) const { return image_numbers_.at(image.bytes); }

    /// The name of an image's side file, for a main file with this stem.
    [[nodiscard]] std::string image_file(const std::string& stem, std::size_t image) const;

private:
    void add(const Material* material);

    std::vector<const Material*> materials_;
    std::vector<const Image*> images_;
    std::map<const Material*, std::size_t> material_numbers_;
    std::multimap<std::string_view, std::size_t> numbers_by_name_;
    std::unordered_map<std::string_view, std::size_t> image_numbers_;
};

}  // namespace splinecast
