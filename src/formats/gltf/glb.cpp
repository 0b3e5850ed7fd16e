#include "formats/gltf/glb.hpp"

#include <cstring>

#include <fmt/core.h>

#include "splinecast/diagnostics.hpp"

namespace splinecast::glb {
namespace {

constexpr std::string_view magic = "glTF";
constexpr std::string_view json_type = "JSON";
constexpr std::string_view binary_type{"BIN\0", 4};
constexpr std::uint32_t version = 2;
constexpr std::size_t header_bytes = json_offset - chunk_header_bytes;

std::uint32_t word_at(std::string_view bytes, std::size_t index) {
    std::uint32_t word = 0;
    std::memcpy(&word, bytes.data() + index * sizeof word, sizeof word);
    return word;
}

std::string word(std::uint64_t value) {
    const auto narrow = static_cast<std::uint32_t>(value);
    return {reinterpret_cast<const char*>(&narrow), sizeof narrow};
}

/// The next chunk, if it is of this type. `rest` moves past it.
std::optional<std::string_view> take_chunk(std::string_view& rest, std::string_view type, const std::string& file) {
    if (rest.size() < chunk_header_bytes || rest.substr(sizeof(std::uint32_t), type.size()) != type) {
        return std::nullopt;
    }
    const std::size_t size = word_at(rest, 0);
    rest.remove_prefix(chunk_header_bytes);
    if (size > rest.size()) {
        throw Error({file},
                    fmt::format("a chunk should have {} bytes, but the file has only {} more; export or copy it again",
                                size, rest.size()));
    }
    const std::string_view chunk = rest.substr(0, size);
    rest.remove_prefix(size);
    return chunk;
}

}  // namespace

bool is_glb(std::string_view bytes) {
    return bytes.starts_with(magic);
}

Chunks split(std::string_view bytes, const std::string& file) {
    if (bytes.size() < json_offset || word_at(bytes, 2) > bytes.size()) {
        throw Error({file}, fmt::format("the file is cut short, at {} bytes; export or copy it again", bytes.size()));
    }
    if (word_at(bytes, 1) != version) {
        throw Error({file}, fmt::format("the file is GLB version {}; export it as glTF 2.0", word_at(bytes, 1)));
    }
    std::string_view rest = bytes.substr(header_bytes);
    const std::optional<std::string_view> json = take_chunk(rest, json_type, file);
    if (!json) {
        throw Error({file}, "the file does not start with a chunk of JSON; export it again");
    }
    // Some exporters pad with zeros where the format asks for spaces.
    return {json->substr(0, json->find('\0')), take_chunk(rest, binary_type, file)};
}

std::string padded_json(std::string text, std::uint64_t room) {
    if (text.size() > room) {
        throw Error(
            fmt::format("a GLB's JSON needs {} bytes where {} were kept for it, which is a fault in splinecast; write "
                        ".gltf instead",
                        text.size(), room));
    }
    text.resize(room, ' ');
    return text;
}

std::string file_header(std::uint64_t json_bytes, std::uint64_t binary_bytes) {
    return std::string(magic) + word(version) +
           word(json_offset + json_bytes + binary_header(binary_bytes).size() + binary_bytes) + word(json_bytes) +
           std::string(json_type);
}

std::string binary_header(std::uint64_t binary_bytes) {
    return binary_bytes == 0 ? "" : word(binary_bytes) + std::string(binary_type);
}

}  // namespace splinecast::glb
