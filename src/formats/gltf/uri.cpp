#include "formats/gltf/uri.hpp"

#include <charconv>
#include <vector>

#include <fmt/core.h>
#include <tiny_gltf.h>

namespace splinecast {

std::string encode_uri(std::string_view name) {
    constexpr std::string_view unreserved = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-._~";
    std::string uri;
    for (const char letter : name) {
        const bool plain = unreserved.find(letter) != std::string_view::npos;
        uri += plain ? std::string(1, letter) : fmt::format("%{:02X}", static_cast<unsigned char>(letter));
    }
    return uri;
}

std::string decode_uri(std::string_view uri) {
    constexpr int hexadecimal = 16;
    std::string name;
    while (!uri.empty()) {
        unsigned char byte = 0;
        const bool escaped = uri.front() == '%' && uri.size() >= 3 &&
                             std::from_chars(uri.data() + 1, uri.data() + 3, byte, hexadecimal).ptr == uri.data() + 3 &&
                             byte != 0;
        name += escaped ? static_cast<char>(byte) : uri.front();
        uri.remove_prefix(escaped ? 3 : 1);
    }
    return name;
}

std::optional<std::string> decode_data_uri(const std::string& uri) {
    const std::size_t payload = uri.find(";base64,");
    if (!uri.starts_with("data:") || payload == std::string::npos) {
        return std::nullopt;
    }
    // tinygltf knows only a few media types, and the bytes say what they are anyway.
    std::vector<unsigned char> bytes;
    std::string media_type;
    tinygltf::DecodeDataURI(&bytes, media_type, "data:application/octet-stream" + uri.substr(payload), 0, false);
    return std::string(bytes.begin(), bytes.end());
}

}  // namespace splinecast
