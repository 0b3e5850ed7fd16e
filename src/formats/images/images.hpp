// Finding and checking the images that a mesh's materials name.
#pragma once

#include <filesystem>
#include <map>
#include <memory>
#include <optional>
#include <string>

#include "mesh/material.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// Finds a file that a mesh names: where it is named, or else beside the mesh, or in a folder of textures there. Names
/// may be Windows paths, and in the wrong case.
[[nodiscard]] std::optional<std::filesystem::path> find_beside(const std::filesystem::path& mesh,
                                                               const std::string& name, Inputs& inputs);

/// Adds to `files_missed` each place where `find_beside` would take the file from, so that `--watch` sees it appear.
void record_missing(const std::filesystem::path& mesh, const std::string& name, Diagnostics& diagnostics);

/// Throws an Error at `place` unless the bytes are an image. BMP, TGA and GIF become PNG, since glTF cannot hold them.
[[nodiscard]] std::shared_ptr<const Image> checked_image(const std::string& bytes, const Location& place);

/// Both functions give null, with a `missing` warning, for anything that is not an image, so no other kind of file can
/// find its way into an output.
class ImageLoader {
public:
    /// `inputs` must outlive the loader.
    ImageLoader(std::filesystem::path mesh, Inputs& inputs) : mesh_(std::move(mesh)), inputs_(&inputs) {}

    [[nodiscard]] std::shared_ptr<const Image> from_file(const std::string& name);
    [[nodiscard]] std::shared_ptr<const Image> from_bytes(const std::string& bytes, const std::string& name);

    /// Adds a `missing` warning. `problem` goes on from the texture's name, and ends with the cure.
    void warn(const std::string& name, const char* problem);

private:
    std::filesystem::path mesh_;
    Inputs* inputs_;
    std::map<std::string, std::shared_ptr<const Image>> files_;
};

}  // namespace splinecast
