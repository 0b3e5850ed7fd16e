// The one call to Draco, which the library and its trial process both make.
#pragma once

#include <memory>
#include <string>
#include <string_view>

#include <draco/compression/decode.h>

namespace splinecast {

/// Null if Draco refuses the bytes.
inline std::unique_ptr<draco::Mesh> decode_draco_stream(std::string_view bytes) {
    draco::DecoderBuffer buffer;
    buffer.Init(bytes.data(), bytes.size());
    auto decoded = draco::Decoder().DecodeMeshFromBuffer(&buffer);
    return decoded.ok() ? std::move(decoded).value() : nullptr;
}

/// Appends a stream after its size, so that one trial can be given all of a file's.
inline void pack_draco_stream(std::string_view stream, std::string& packed) {
    const std::size_t size = stream.size();
    packed.append(reinterpret_cast<const char*>(&size), sizeof size).append(stream);
}

/// Takes the first stream from those that were packed.
inline std::string_view take_draco_stream(std::string_view& packed) {
    std::size_t size = 0;
    packed.remove_prefix(packed.copy(reinterpret_cast<char*>(&size), sizeof size));
    const std::string_view stream = packed.substr(0, size);
    packed.remove_prefix(stream.size());
    return stream;
}

}  // namespace splinecast
