#include "formats/gltf/read/gltf_draco.hpp"

#include <set>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "formats/gltf/read/draco_stream.hpp"
#include "formats/mesh_file/reader_trial.hpp"

namespace splinecast {
namespace {

const tinygltf::Value* draco_extension(const tinygltf::Primitive& source) {
    const auto found = source.extensions.find("KHR_draco_mesh_compression");
    return found == source.extensions.end() || !found->second.IsObject() ? nullptr : &found->second;
}

/// Draco holds a normalised attribute as whole numbers, and only the accessor says what they mean.
double divisor_of(const tinygltf::Accessor& accessor) {
    const std::map<int, double> greatest{{TINYGLTF_COMPONENT_TYPE_BYTE, INT8_MAX},
                                         {TINYGLTF_COMPONENT_TYPE_UNSIGNED_BYTE, UINT8_MAX},
                                         {TINYGLTF_COMPONENT_TYPE_SHORT, INT16_MAX},
                                         {TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, UINT16_MAX}};
    return accessor.normalized && greatest.contains(accessor.componentType) ? greatest.at(accessor.componentType) : 1;
}

std::optional<AccessorValues> draco_values(const draco::PointAttribute& attribute, std::size_t count, double divisor) {
    AccessorValues values{attribute.num_components()};
    const bool is_scaled = attribute.normalized() || attribute.data_type() == draco::DT_FLOAT32;
    values.numbers.resize(count * values.width);
    for (std::uint32_t point = 0; point < count; ++point) {
        const draco::AttributeValueIndex index = attribute.mapped_index(draco::PointIndex(point));
        if (index.value() >= attribute.size() ||
            !attribute.ConvertValue(index, &values.numbers[point * values.width])) {
            return std::nullopt;
        }
    }
    std::ranges::for_each(values.numbers, [&](double& number) { number /= is_scaled ? 1 : divisor; });
    return values;
}

}  // namespace

void try_draco_streams(const GltfDocument& document, const MeshReading& reading) {
    std::set<int> views;
    std::string packed;
    for (const tinygltf::Mesh& mesh : document.model().meshes) {
        for (const tinygltf::Primitive& source : mesh.primitives) {
            const tinygltf::Value* extension = draco_extension(source);
            if (extension != nullptr && views.insert(index_in(*extension, "bufferView")).second) {
                pack_draco_stream(document.view_bytes(index_in(*extension, "bufferView")), packed);
            }
            if (packed.size() > limits::file_bytes) {
                throw Error({document.file()}, "its Draco data passes the limit of 1 GiB; use a simpler mesh");
            }
        }
    }
    if (!views.empty() && try_reading("draco", packed, reading).verdict != Verdict::passed) {
        throw Error({document.file()},
                    "its Draco data is damaged, or far too large; export it again, or without compression");
    }
}

std::optional<DracoPrimitive> read_draco(const GltfDocument& document, const tinygltf::Primitive& source) {
    const tinygltf::Value* extension = draco_extension(source);
    if (extension == nullptr) {
        return std::nullopt;
    }
    const int view = index_in(*extension, "bufferView");
    const std::unique_ptr<draco::Mesh> mesh = decode_draco_stream(document.view_bytes(view));
    if (!mesh) {
        document.fail("bufferViews", view, "its Draco data cannot be decoded");
    }
    DracoPrimitive result;
    for (const auto& [name, accessor] : source.attributes) {
        const int id = index_in(extension->Get("attributes"), name);
        if (id < 0) {
            continue;  // This one is not compressed.
        }
        const draco::PointAttribute* attribute = mesh->GetAttributeByUniqueId(static_cast<std::uint32_t>(id));
        std::optional<AccessorValues> values =
            attribute == nullptr || attribute->num_components() == 0
                ? std::nullopt
                : draco_values(*attribute, mesh->num_points(),
                               divisor_of(document.entry(document.model().accessors, "accessors", accessor)));
        if (!values) {
            document.fail("bufferViews", view, fmt::format("its Draco data lacks {}", name));
        }
        result.attributes[name] = std::move(*values);
    }
    for (draco::FaceIndex face(0); face < mesh->num_faces(); ++face) {
        std::ranges::transform(mesh->face(face), std::back_inserter(result.indices),
                               [](draco::PointIndex point) { return point.value(); });
    }
    return result;
}

}  // namespace splinecast
