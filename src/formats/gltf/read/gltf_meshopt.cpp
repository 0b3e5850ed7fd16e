#include "formats/gltf/read/gltf_meshopt.hpp"

#include <meshoptimizer.h>

namespace splinecast {
namespace {

/// No codec does better than two bits for sixteen bytes.
constexpr std::size_t best_meshopt_ratio = 64;

constexpr std::size_t widest_vertex = 256;
constexpr std::size_t four_shorts = 8;

/// meshoptimizer asserts these, where it reports damage in the data itself.
bool is_allowed(const MeshoptLayout& layout) {
    const auto& [count, stride, mode, filter] = layout;
    const bool is_plain = filter.empty() || filter == "NONE";
    if (mode == "ATTRIBUTES") {
        return stride > 0 && stride % 4 == 0 && stride <= widest_vertex &&
               (is_plain || filter == "EXPONENTIAL" || (filter == "QUATERNION" && stride == four_shorts) ||
                (filter == "OCTAHEDRAL" && stride <= four_shorts));
    }
    return is_plain && (stride == 2 || stride == 4) && (mode == "INDICES" || (mode == "TRIANGLES" && count % 3 == 0));
}

auto decoder_for(const std::string& mode)
    -> int (*)(void*, std::size_t, std::size_t, const unsigned char*, std::size_t) {
    if (mode == "ATTRIBUTES") {
        return meshopt_decodeVertexBuffer;
    }
    if (mode == "TRIANGLES") {
        return meshopt_decodeIndexBuffer;
    }
    return meshopt_decodeIndexSequence;
}

}  // namespace

std::optional<std::string> decode_meshopt(std::string_view data, const MeshoptLayout& layout) {
    const auto& [count, stride, mode, filter] = layout;
    if (!is_allowed(layout) || count > data.size() * best_meshopt_ratio / stride) {
        return std::nullopt;
    }
    std::string bytes(count * stride, '\0');
    if (decoder_for(mode)(bytes.data(), count, stride, reinterpret_cast<const unsigned char*>(data.data()),
                          data.size()) != 0) {
        return std::nullopt;
    }
    if (filter == "OCTAHEDRAL") {
        meshopt_decodeFilterOct(bytes.data(), count, stride);
    } else if (filter == "QUATERNION") {
        meshopt_decodeFilterQuat(bytes.data(), count, stride);
    } else if (filter == "EXPONENTIAL") {
        meshopt_decodeFilterExp(bytes.data(), count, stride);
    }
    return bytes;
}

}  // namespace splinecast
