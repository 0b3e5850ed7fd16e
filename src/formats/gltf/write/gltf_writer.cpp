#include "formats/gltf/write/gltf_writer.hpp"

#include <sstream>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/version.hpp"
#include "formats/gltf/glb.hpp"
#include "formats/gltf/uri.hpp"
#include "formats/gltf/write/gltf_nodes.hpp"

namespace splinecast {
namespace {

/// The bytes by which a primitive's six bounds may grow in all, each from "0.0" to the longest text of a double.
constexpr std::size_t room_for_bounds = std::size_t{6} * 21;

/// No node's text is shorter.
constexpr std::size_t least_node_bytes = 32;

class GltfWriter {
public:
    GltfWriter(const Model& model, const Output& output)
        : file_(output.file), table_(model), materials_(table_), buffer_(materials_), nodes_(model, buffer_) {}

    void write_glb(Sink& sink) {
        for (const Image* image : table_.images()) {
            images_.push_back({{"mimeType", image->mime_type}, {"bufferView", buffer_.add_bytes(image->bytes)}});
        }
        check_glb_size(nodes_.count() * least_node_bytes);
        OutputStream& file = sink.open(file_, Access::anywhere, Role::main);
        file.append(std::string(glb::json_offset, '\0'));
        write_opening(file);
        const std::uint64_t json_end = glb::aligned(file.size() + closing({}).size() + room_for_all_bounds());
        check_glb_size(json_end);
        buffer_.write(file, json_end + glb::binary_header(buffer_.size()).size());

        file.append(glb::padded_json(closing({}), json_end - file.size()) + glb::binary_header(buffer_.size()));
        file.write_at(0, glb::file_header(json_end - glb::json_offset, buffer_.size()));
    }

    void write_text(Sink& sink) {
        const std::string stem = file_.stem().string();
        OutputStream& file = sink.open(file_);
        for (std::size_t i = 0; i < table_.images().size(); ++i) {
            const std::string name = table_.image_file(stem, i);
            sink.add_side_file(file_.parent_path() / name, table_.images()[i]->bytes);
            images_.push_back({{"uri", encode_uri(name)}});
        }
        if (buffer_.size() > 0) {
            buffer_.write(sink.open(file_.parent_path() / (stem + ".bin"), Access::anywhere, Role::side), 0);
        }
        write_opening(file);
        file.append(closing({{"uri", encode_uri(stem + ".bin")}}) + '\n');
    }

private:
    void check_glb_size(std::uint64_t json_bytes) const {
        constexpr double gibibyte = 1U << 30U;
        if (const std::uint64_t size = json_bytes + glb::chunk_header_bytes + buffer_.size();
            size > limits::glb_bytes) {
            throw Error(
                {output_name(file_)},
                fmt::format("the model needs {:.2f} GiB, past the limit of 4 GiB for a GLB; write .gltf instead",
                            static_cast<double>(size) / gibibyte));
        }
    }

    [[nodiscard]] std::size_t room_for_all_bounds() const {
        std::size_t room = 0;
        for (const tinygltf::Mesh& mesh : buffer_.model().meshes) {
            room += mesh.primitives.size() * room_for_bounds;
        }
        return room;
    }

    void write_opening(OutputStream& file) const {
        file.append(R"({"nodes":[)");
        nodes_.write(file);
        file.append("],");
    }

    /// Everything after the nodes. Materials are spliced in, since tinygltf drops what it does not know.
    [[nodiscard]] std::string closing(Json buffer) const {
        Json json = Json::object();
        if (buffer_.size() > 0) {  // Rules may leave a model empty, and glTF allows no empty buffer.
            buffer["byteLength"] = buffer_.size();
            json["buffers"] = Json::array({std::move(buffer)});
            json["bufferViews"] = buffer_.views();
        }
        if (buffer_.decoded_size() > 0) {
            json["buffers"].push_back(
                {{"byteLength", buffer_.decoded_size()}, {"extensions", {{meshopt_extension, {{"fallback", true}}}}}});
        }
        for (const auto& [name, table] : {std::pair{"materials", &materials_.materials()},
                                          {"textures", &materials_.textures()},
                                          {"samplers", &materials_.samplers()},
                                          {"images", &images_}}) {
            if (!table->empty()) {
                json[name] = *table;
            }
        }
        std::string text = serialised_model();
        text.erase(text.rfind('}')).erase(0, 1);
        return text.append(json.empty() ? "" : ",").append(json.dump(), 1);
    }

    [[nodiscard]] std::string serialised_model() const {
        tinygltf::Model model = buffer_.model();
        model.asset.generator = name_and_version();
        model.defaultScene = 0;
        model.scenes.emplace_back().nodes = nodes_.roots();
        model.extensionsUsed.assign(materials_.extensions_used().begin(), materials_.extensions_used().end());
        model.extensionsRequired.assign(materials_.extensions_required().begin(),
                                        materials_.extensions_required().end());
        // These are required, since a reader that ignored one would draw the wrong thing.
        for (const auto& [extension, is_used] : {std::pair{gpu_instancing_extension, nodes_.uses_gpu_instancing()},
                                                 {quantization_extension, buffer_.is_quantised()},
                                                 {meshopt_extension, buffer_.decoded_size() > 0}}) {
            if (is_used) {
                model.extensionsUsed.emplace_back(extension);
                model.extensionsRequired.emplace_back(extension);
            }
        }
        std::ostringstream text;
        tinygltf::TinyGLTF().WriteGltfSceneToStream(&model, text, false, false);
        return std::move(text).str();
    }

    std::filesystem::path file_;
    MaterialTable table_;
    GltfMaterialTables materials_;
    GltfBuffer buffer_;
    GltfNodes nodes_;
    Json images_ = Json::array();
};

}  // namespace

void write_gltf(const Model& model, const Output& output, Sink& sink) {
    GltfWriter writer(model, output);
    if (output.format == OutputFormat::glb) {
        writer.write_glb(sink);
    } else {
        writer.write_text(sink);
    }
}

}  // namespace splinecast
