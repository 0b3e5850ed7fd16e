#include "formats/gltf/read/gltf_document.hpp"

#include <algorithm>
#include <array>
#include <climits>
#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "formats/gltf/glb.hpp"
#include "formats/gltf/read/gltf_meshopt.hpp"
#include "formats/gltf/uri.hpp"
#include "platform/encoding.hpp"
#include "platform/input_file.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

constexpr auto tables_for_tinygltf =
    std::to_array<const char*>({"asset", "scene", "scenes", "nodes", "meshes", "accessors", "bufferViews"});

/// Required extensions that start with one of these are understood, are passed on, or do not touch the triangles.
constexpr auto harmless_extensions = std::to_array<std::string_view>(
    {"KHR_materials_", "KHR_texture_", "EXT_texture_", "KHR_lights_", "KHR_mesh_quantization",
     "EXT_mesh_gpu_instancing", "KHR_draco_mesh_compression", "EXT_meshopt_compression", "KHR_node_visibility"});

/// Keys whose value is a whole number, or a list or map of whole numbers.
constexpr auto whole_number_keys = std::to_array<std::string_view>(
    {"scene", "mesh", "children", "attributes", "indices", "material", "mode", "buffer", "bufferView", "byteOffset",
     "byteLength", "byteStride", "count", "componentType", "skin"});

/// tinygltf takes a malformed number for an absent one, and would read the wrong bytes without a word.
void check_whole_numbers(Json& value, bool wanted, const Location& place) {
    if (value.is_structured()) {
        for (const auto& [key, member] : value.items()) {
            const bool listed = std::ranges::find(whole_number_keys, key) != whole_number_keys.end();
            if (key == "extras") {
                member = Json::object();
            } else if (key != "extensions") {
                check_whole_numbers(member, wanted || listed,
                                    {place.file, 0,
                                     value.is_array() ? place.key + "[" + key + "]"
                                                      : place.key + (place.key.empty() ? "" : ".") + key});
            }
        }
    } else if (wanted) {
        const double number = value.is_number() ? value.get<double>() : -1;
        if (number < 0 || number > INT_MAX || number != std::floor(number)) {
            throw Error(place, fmt::format("expected a whole number from 0, but found {}; export the file again",
                                           quote(value.dump())));
        }
        value = static_cast<unsigned>(number);
    }
}

/// tinygltf refuses indices that have no view, as Draco's have not, so every accessor is lent the first for a moment.
void lend_views(Json& structure) {
    if (member_or_null(structure, "accessors").is_array() && !member_or_null(structure, "bufferViews").empty()) {
        for (Json& accessor : structure["accessors"]) {
            if (accessor.is_object()) {
                accessor.emplace("bufferView", 0U);
            }
        }
    }
}

bool is_within(const fs::path& file, const fs::path& folder) {
    std::error_code error;
    const fs::path way = fs::relative(file, folder.empty() ? "." : folder, error);
    return !error && !way.empty() && *way.begin() != "..";
}

}  // namespace

int index_in(const tinygltf::Value& object, const std::string& key) {
    const double number = object.Has(key) && object.Get(key).IsNumber() ? object.Get(key).GetNumberAsDouble() : -1;
    return number >= 0 && number <= INT_MAX ? static_cast<int>(number) : -1;
}

GltfDocument::GltfDocument(const std::string& bytes, const fs::path& file, const fs::path& project, Inputs& inputs)
    : file_(file.string()) {
    if (extension_of(file) == "glb" && !glb::is_glb(bytes) &&
        bytes.find('{') > bytes.find_first_of("abcdefghijklmnopqrstuvwxyz")) {
        throw Error({file_}, "the file does not start with 'glTF'; check its format and its extension");
    }
    const glb::Chunks chunks = glb::is_glb(bytes) ? glb::split(bytes, file_) : glb::Chunks{bytes};
    json_ = parse_json(decode_text(std::string(chunks.json), file_), file_);
    const Json& version = member_or_null(member_or_null(json_, "asset"), "version");
    if (!version.is_string() || !version.get<std::string>().starts_with("2.")) {
        throw Error({file_, 0, "asset.version"},
                    fmt::format("expected '2.0', but found {}; export the mesh as glTF 2.0", quote(version.dump())));
    }
    check_extensions();
    load_model();
    for (const Json& buffer : member_or_null(json_, "buffers")) {
        const bool in_chunk = buffers_.empty() && chunks.binary && !buffer.contains("uri");
        buffers_.push_back(in_chunk ? std::string(*chunks.binary)
                                    : load_buffer(buffer, static_cast<int>(buffers_.size()), project, inputs));
    }
    decode_views();
}

void GltfDocument::decode_views() {
    std::size_t total = 0;
    for (int view = 0; std::cmp_less(view, model_.bufferViews.size()); ++view) {
        const tinygltf::ExtensionMap& extensions = entry(model_.bufferViews, "bufferViews", view).extensions;
        const auto found = extensions.find("EXT_meshopt_compression");
        if (found == extensions.end()) {
            continue;
        }
        const tinygltf::Value& packing = found->second;
        const auto size = [&](const char* key) {
            return static_cast<std::size_t>(std::max(0, index_in(packing, key)));
        };
        const auto word = [&](const char* key) { return packing.Has(key) ? packing.Get(key).Get<std::string>() : ""; };
        if (total += size("count") * size("byteStride"); total > limits::file_bytes) {
            throw Error({file_}, "its meshopt data would pass the limit of 1 GiB once decoded; use a simpler mesh");
        }
        std::optional<std::string> bytes =
            decode_meshopt(bytes_in_buffer(view, index_in(packing, "buffer"), size("byteOffset"), size("byteLength")),
                           {size("count"), size("byteStride"), word("mode"), word("filter")});
        if (!bytes) {
            fail("bufferViews", view, "its meshopt data cannot be decoded");
        }
        decoded_views_[view] = std::move(*bytes);
    }
}

void GltfDocument::check_extensions() const {
    for (const Json& required : member_or_null(json_, "extensionsRequired")) {
        const std::string name = required.is_string() ? required.get<std::string>() : required.dump();
        if (std::ranges::none_of(harmless_extensions,
                                 [&](std::string_view start) { return name.starts_with(start); })) {
            throw Error(
                {file_},
                fmt::format("the mesh needs the extension {}, which splinecast does not read; export it without that",
                            quote(name)));
        }
    }
}

/// tinygltf is given no buffers or images. It would look for them in the working folder too, and under wrong names.
void GltfDocument::load_model() {
    Json structure = Json::object();
    for (const char* table : tables_for_tinygltf) {
        if (json_.contains(table)) {
            structure[table] = json_[table];
        }
    }
    check_whole_numbers(structure, false, {file_});
    lend_views(structure);
    const std::string text = structure.dump();
    std::string error;
    std::string warning;
    const bool loaded = tinygltf::TinyGLTF().LoadASCIIFromString(&model_, &error, &warning, text.data(),
                                                                 static_cast<unsigned>(text.size()), "");
    if (!loaded || !error.empty()) {
        throw Error({file_},
                    fmt::format("this is not valid glTF ({}); export it again", split(trim(error), '\n').front()));
    }
    for (std::size_t i = 0; i < model_.accessors.size(); ++i) {
        model_.accessors[i].bufferView =
            json_["accessors"][i].contains("bufferView") ? model_.accessors[i].bufferView : -1;
    }
}

/// A model may not reach out for any file on the machine, since its bytes could end up in the output.
std::string GltfDocument::load_buffer(const Json& buffer, int index, const fs::path& project, Inputs& inputs) const {
    const Json& uri = member_or_null(buffer, "uri");
    if (!uri.is_string()) {
        return {};  // A placeholder. Any view of it is an error.
    }
    if (std::optional<std::string> bytes = decode_data_uri(uri.get<std::string>())) {
        return std::move(*bytes);
    }
    const fs::path folder = fs::path(file_).parent_path();
    const fs::path file = folder / decode_uri(uri.get<std::string>());
    if (!inputs.has_file(file)) {
        inputs.diagnostics().files_missed.push_back(file);
        throw Error({file_, 0, fmt::format("buffers[{}]", index)},
                    fmt::format("there is no file '{}'; put it beside the model", file.string()));
    }
    if (!is_within(file, folder) && !is_within(file, project) && !is_within(file, ".")) {
        throw Error(
            {file_, 0, fmt::format("buffers[{}]", index)},
            fmt::format("'{}' is outside the model's, the scene's and the working folder; move it beside the model",
                        file.string()));
    }
    return inputs.read(file == standard_stream ? "." / file : file);
}

std::string_view GltfDocument::bytes_in_buffer(int view, int buffer, std::size_t offset, std::size_t size) const {
    const std::string& bytes = entry(buffers_, "buffers", buffer);
    if (offset + size > bytes.size()) {
        fail("bufferViews", view,
             fmt::format("it ends at byte {}, but its buffer has {}", offset + size, bytes.size()));
    }
    return std::string_view(bytes).substr(offset, size);
}

std::string_view GltfDocument::view_bytes(int view) const {
    const tinygltf::BufferView& range = entry(model_.bufferViews, "bufferViews", view);
    const auto decoded = decoded_views_.find(view);
    return decoded != decoded_views_.end() ? decoded->second
                                           : bytes_in_buffer(view, range.buffer, range.byteOffset, range.byteLength);
}

const Json& GltfDocument::json_entry(const char* table_name, const Json& index) const {
    const Json& table = member_or_null(json_, table_name);
    const double number = index.is_number() ? std::clamp(index.get<double>(), -1.0, double{INT_MAX}) : -1;
    check_index(table_name, static_cast<int>(number), table.is_array() ? table.size() : 0);
    const Json& found = table[static_cast<std::size_t>(number)];
    if (!found.is_object()) {
        fail(table_name, static_cast<int>(number), "it is not an object");
    }
    return found;
}

void GltfDocument::check_index(const char* table_name, int index, std::size_t size) const {
    if (index < 0) {
        throw Error({file_, 0, table_name},
                    "an index into this list is missing, or is not valid; the file is damaged, so export it again");
    }
    if (std::cmp_greater_equal(index, size)) {
        fail(table_name, index, fmt::format("it is used, but the file has only {}", size));
    }
}

void GltfDocument::fail(const char* table_name, int index, const std::string& problem) const {
    throw Error({file_, 0, fmt::format("{}[{}]", table_name, index)},
                problem + "; the file is damaged, so export it again");
}

}  // namespace splinecast
