// A glTF or GLB file, loaded. Nothing in it is trusted: tinygltf checks no index and no range.
#pragma once

#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include <tiny_gltf.h>

#include "formats/common/json_document.hpp"
#include "platform/inputs.hpp"

namespace splinecast {

/// The member of an extension's object as an index, or -1 if it is not one.
[[nodiscard]] int index_in(const tinygltf::Value& object, const std::string& key);

class GltfDocument {
public:
    /// Loads the file from its bytes. Its buffers must be in or below its own folder, the project's or the working
    /// folder.
    GltfDocument(const std::string& bytes, const std::filesystem::path& file, const std::filesystem::path& project,
                 Inputs& inputs);

    /// The scenes, nodes, meshes, accessors and buffer views.
    [[nodiscard]] const tinygltf::Model& model() const { return model_; }

    /// The whole file. Materials and skins are taken from here, since tinygltf drops or refuses some of theirs.
    [[nodiscard]] const Json& json() const { return json_; }
    [[nodiscard]] const std::string& file() const { return file_; }

    /// A view's bytes, decoded if meshopt compressed them.
    [[nodiscard]] std::string_view view_bytes(int view) const;

    /// The table's entry at `index`. Throws an Error that names the table if there is none.
    template <typename Table>
    [[nodiscard]] const auto& entry(const Table& table, const char* table_name, int index) const {
        check_index(table_name, index, table.size());
        return table[static_cast<std::size_t>(index)];
    }

    /// Like `entry`, for a table that is read from the JSON.
    [[nodiscard]] const Json& json_entry(const char* table_name, const Json& index) const;

    [[noreturn]] void fail(const char* table_name, int index, const std::string& problem) const;

private:
    void check_index(const char* table_name, int index, std::size_t size) const;
    void check_extensions() const;
    void load_model();
    void decode_views();
    [[nodiscard]] std::string_view bytes_in_buffer(int view, int buffer, std::size_t offset, std::size_t size) const;
    [[nodiscard]] std::string load_buffer(const Json& buffer, int index, const std::filesystem::path& project,
                                          Inputs& inputs) const;

    std::string file_;
    Json json_;
    tinygltf::Model model_;
    std::vector<std::string> buffers_;
    std::map<int, std::string> decoded_views_;
};

}  // namespace splinecast
