#include "formats/gltf/read/gltf_accessor.hpp"

#include <algorithm>
#include <cstring>
#include <limits>

#include <fmt/core.h>

#include "formats/gltf/read/gltf_document.hpp"

namespace splinecast {
namespace {

/// An accessor with no view costs nothing in the file, so its count needs a limit of its own.
constexpr std::size_t most_zeros = 4'000'000;

/// Where some elements lie, and what they are made of.
struct Elements {
    int view = 0;
    std::size_t offset = 0;
    std::size_t count = 0;
    std::size_t width = 0;
    int component_type = 0;
    bool normalised = false;
};

template <typename Component>
std::vector<double> decode_as(const GltfDocument& document, int accessor, const Elements& elements) {
    const std::string_view bytes = document.view_bytes(elements.view);
    const std::size_t size = elements.width * sizeof(Component);
    const std::size_t given_stride = document.model().bufferViews[static_cast<std::size_t>(elements.view)].byteStride;
    const std::size_t stride = given_stride == 0 ? size : given_stride;
    if (stride < size ||
        (elements.count > 0 && elements.offset + (elements.count - 1) * stride + size > bytes.size())) {
        document.fail("accessors", accessor,
                      fmt::format("{} elements of {} bytes, {} apart from byte {}, do not fit in a view of {}",
                                  elements.count, size, stride, elements.offset, bytes.size()));
    }
    const bool scaled = elements.normalised && std::is_integral_v<Component>;
    std::vector<double> numbers(elements.count * elements.width);
    for (std::size_t i = 0; i < numbers.size(); ++i) {
        Component value{};
        std::memcpy(&value,
                    bytes.data() + elements.offset + i / elements.width * stride + i % elements.width * sizeof value,
                    sizeof value);
        numbers[i] =
            scaled ? std::max(-1.0, static_cast<double>(value) / std::numeric_limits<Component>::max()) : value;
    }
    return numbers;
}

std::vector<double> decode(const GltfDocument& document, int accessor, const Elements& elements) {
    switch (elements.component_type) {
        case TINYGLTF_COMPONENT_TYPE_BYTE:
            return decode_as<std::int8_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE:
            return decode_as<std::uint8_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_SHORT:
            return decode_as<std::int16_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT:
            return decode_as<std::uint16_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT:
            return decode_as<std::uint32_t>(document, accessor, elements);
        case TINYGLTF_COMPONENT_TYPE_FLOAT:
            return decode_as<float>(document, accessor, elements);
        default:
            document.fail("accessors", accessor, fmt::format("{} is not a component type", elements.component_type));
    }
}

void apply_sparse(const GltfDocument& document, int index, const tinygltf::Accessor& accessor, AccessorValues& values) {
    const auto& sparse = accessor.sparse;
    const auto count = static_cast<std::size_t>(sparse.count);
    const std::vector<double> places =
        decode(document, index,
               {sparse.indices.bufferView, static_cast<std::size_t>(sparse.indices.byteOffset), count, 1,
                sparse.indices.componentType});
    const std::vector<double> replacements =
        decode(document, index,
               {sparse.values.bufferView, static_cast<std::size_t>(sparse.values.byteOffset), count, values.width,
                accessor.componentType, accessor.normalized});
    for (std::size_t i = 0; i < count; ++i) {
        if (!(places[i] >= 0 && places[i] < static_cast<double>(accessor.count))) {
            document.fail("accessors", index,
                          fmt::format("it replaces element {}, but has only {}", places[i], accessor.count));
        }
        std::copy_n(&replacements[i * values.width], values.width,
                    &values.numbers[static_cast<std::size_t>(places[i]) * values.width]);
    }
}

}  // namespace

void check_width(const GltfDocument& document, int index, std::size_t width, std::size_t least, std::size_t most) {
    if (width < least || width > most) {
        document.fail("accessors", index,
                      fmt::format("its elements have {} components, where {} are needed", width, least));
    }
}

AccessorValues read_accessor(const GltfDocument& document, int index, std::size_t least_width, std::size_t most_width) {
    const tinygltf::Accessor& accessor = document.entry(document.model().accessors, "accessors", index);
    AccessorValues values{
        static_cast<std::size_t>(tinygltf::GetNumComponentsInType(static_cast<std::uint32_t>(accessor.type)))};
    check_width(document, index, values.width, least_width, most_width);
    if (accessor.bufferView >= 0) {
        values.numbers = decode(document, index,
                                {accessor.bufferView, accessor.byteOffset, accessor.count, values.width,
                                 accessor.componentType, accessor.normalized});
    } else if (accessor.count <= most_zeros) {
        values.numbers.resize(accessor.count * values.width);
    } else {
        document.fail("accessors", index, fmt::format("it has {} elements and no data", accessor.count));
    }
    if (accessor.sparse.isSparse) {
        apply_sparse(document, index, accessor, values);
    }
    return values;
}

}  // namespace splinecast
