// The GLB container: a header, a chunk of JSON, and a chunk of binary data.
#pragma once

#include <bit>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

namespace splinecast::glb {

static_assert(std::endian::native == std::endian::little, "glTF's numbers are read and written as they lie in memory");

constexpr std::size_t alignment = 4;
constexpr std::size_t chunk_header_bytes = 8;
constexpr std::size_t json_offset = 20;

constexpr std::uint64_t aligned(std::uint64_t size) {
    return (size + alignment - 1) / alignment * alignment;
}

struct Chunks {
    std::string_view json;
    std::optional<std::string_view> binary;
};

[[nodiscard]] bool is_glb(std::string_view bytes);

/// Finds a GLB file's JSON and binary chunks. Throws if the file is cut short or damaged.
[[nodiscard]] Chunks split(std::string_view bytes, const std::string& file);

/// JSON text, with spaces after it to fill the room that was kept for it. Throws if it is longer than that.
[[nodiscard]] std::string padded_json(std::string text, std::uint64_t room);

/// These two give the bytes before the JSON, and the binary chunk's header, which follows the JSON. Both sizes must be
/// aligned.
[[nodiscard]] std::string file_header(std::uint64_t json_bytes, std::uint64_t binary_bytes);
[[nodiscard]] std::string binary_header(std::uint64_t binary_bytes);

}  // namespace splinecast::glb
