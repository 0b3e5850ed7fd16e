#include "formats/gltf/read/gltf_primitive.hpp"

#include <algorithm>
#include <numeric>

#include <fmt/core.h>

#include "formats/gltf/read/gltf_draco.hpp"

namespace splinecast {
namespace {

/// glTF allows a vertex no more than 252 bytes in one view, and this many UV sets and as many colour sets stay within
/// that.
constexpr int most_sets = 10;

class PrimitiveReader {
public:
    PrimitiveReader(const GltfDocument& document, const tinygltf::Primitive& source, const std::vector<double>& weights)
        : document_(document), source_(source), weights_(weights), draco_(read_draco(document, source)) {}

    Primitive read(std::span<const Matrix> joints) {
        Primitive primitive;
        Geometry& geometry = primitive.geometry;
        geometry.positions = attribute("POSITION", 3, 3).vectors<glm::vec3>();
        if (source_.attributes.contains("NORMAL")) {
            geometry.normals = attribute("NORMAL", 3, 3).vectors<glm::vec3>();
        }
        primitive.surface.has_tangents = source_.attributes.contains("TANGENT");
        if (primitive.surface.has_tangents) {
            geometry.tangents = attribute("TANGENT", 4, 4).vectors<glm::vec4>();
        }
        read_sets(primitive);
        geometry.indices = draco_ ? draco_corners() : triangles(corners());
        if (!joints.empty()) {
            skin_geometry(geometry, skin_matrices(joints));
        }
        return primitive;
    }

private:
    AccessorValues per_vertex(int accessor, std::size_t least_width, std::size_t most_width) {
        return counted_as_vertices(read_accessor(document_, accessor, least_width, most_width), accessor);
    }

    AccessorValues counted_as_vertices(AccessorValues values, int accessor) {
        if (values.count() != vertex_count_.value_or(values.count())) {
            document_.fail(
                "accessors", accessor,
                fmt::format("it has {} elements, for {} vertices", values.count(), vertex_count_.value_or(0)));
        }
        vertex_count_ = values.count();
        return values;
    }

    /// An attribute before any morph target changes it.
    AccessorValues unmorphed(const std::string& name, std::size_t least_width, std::size_t most_width) {
        const int accessor = source_.attributes.at(name);
        if (!draco_ || !draco_->attributes.contains(name)) {
            return per_vertex(accessor, least_width, most_width);
        }
        AccessorValues& values = draco_->attributes.at(name);
        check_width(document_, accessor, values.width, least_width, most_width);
        return counted_as_vertices(std::move(values), accessor);
    }

    AccessorValues attribute(const std::string& name, std::size_t least_width, std::size_t most_width) {
        AccessorValues values = unmorphed(name, least_width, most_width);
        for (std::size_t target = 0; target < std::min(weights_.size(), source_.targets.size()); ++target) {
            if (weights_[target] != 0 && source_.targets[target].contains(name)) {
                const AccessorValues change = per_vertex(source_.targets[target].at(name), 2, values.width);
                for (std::size_t i = 0; i < change.numbers.size(); ++i) {
                    values.numbers[i / change.width * values.width + i % change.width] +=
                        weights_[target] * change.numbers[i];
                }
            }
        }
        return values;
    }

    void read_sets(Primitive& primitive) {
        std::vector<AccessorValues> sets;
        for (const std::string kind : {"TEXCOORD_", "COLOR_"}) {
            for (int set = 0; set < most_sets && source_.attributes.contains(kind + std::to_string(set)); ++set) {
                const std::string name = kind + std::to_string(set);
                sets.push_back(kind == "COLOR_" ? attribute(name, 3, 4) : attribute(name, 2, 2));
                primitive.surface.attributes.push_back({name, sets.back().width});
            }
        }
        for (std::size_t vertex = 0; vertex < primitive.geometry.positions.size(); ++vertex) {
            for (const AccessorValues& set : sets) {
                for (std::size_t i = 0; i < set.width; ++i) {
                    primitive.geometry.attributes.push_back(static_cast<float>(set.numbers[vertex * set.width + i]));
                }
            }
        }
    }

    std::vector<Matrix> skin_matrices(std::span<const Matrix> joints) {
        SkinBlend blend(vertex_count_.value_or(0));
        for (int set = 0;; ++set) {
            const std::string joint_set = fmt::format("JOINTS_{}", set);
            const std::string weight_set = fmt::format("WEIGHTS_{}", set);
            if (!source_.attributes.contains(joint_set) || !source_.attributes.contains(weight_set)) {
                return std::move(blend).matrices(joints.front());
            }
            const std::vector<double> numbers = unmorphed(joint_set, 4, 4).numbers;
            const std::vector<double> weights = unmorphed(weight_set, 4, 4).numbers;
            for (std::size_t i = 0; i < numbers.size(); ++i) {
                if (weights[i] > 0) {
                    blend.add(
                        i / 4,
                        joints[checked_index(numbers[i], joints.size(), "joint", source_.attributes.at(joint_set))],
                        weights[i]);
                }
            }
        }
    }

    [[nodiscard]] Index checked_index(double index, std::size_t count, const char* what, int accessor) const {
        if (!(index >= 0 && index < static_cast<double>(count))) {
            document_.fail("accessors", accessor,
                           fmt::format("it names {} {}, but there are only {}", what, index, count));
        }
        return static_cast<Index>(index);
    }

    std::vector<Index> draco_corners() {
        for (Index& index : draco_->indices) {
            index = checked_index(index, vertex_count_.value_or(0), "vertex", source_.indices);
        }
        return std::move(draco_->indices);
    }

    [[nodiscard]] std::vector<Index> corners() const {
        const std::size_t vertices = vertex_count_.value_or(0);
        std::vector<Index> corners;
        if (source_.indices < 0) {
            corners.resize(vertices);
            std::iota(corners.begin(), corners.end(), 0);
            return corners;
        }
        for (const double index : read_accessor(document_, source_.indices, 1, 1).numbers) {
            corners.push_back(checked_index(index, vertices, "vertex", source_.indices));
        }
        return corners;
    }

    [[nodiscard]] std::vector<Index> triangles(std::vector<Index> corners) const {
        if (source_.mode == TINYGLTF_MODE_TRIANGLES) {
            if (corners.size() % 3 != 0) {
                document_.fail("accessors", source_.indices < 0 ? source_.attributes.at("POSITION") : source_.indices,
                               fmt::format("{} corners make no whole number of triangles", corners.size()));
            }
            return corners;
        }
        std::vector<Index> indices;
        for (std::size_t i = 0; i + 2 < corners.size(); ++i) {
            if (source_.mode == TINYGLTF_MODE_TRIANGLE_FAN) {
                indices.insert(indices.end(), {corners[0], corners[i + 1], corners[i + 2]});
            } else {
                indices.insert(indices.end(), {corners[i], corners[i + 1 + i % 2], corners[i + 2 - i % 2]});
            }
        }
        return indices;
    }

    const GltfDocument& document_;
    const tinygltf::Primitive& source_;
    const std::vector<double>& weights_;
    std::optional<DracoPrimitive> draco_;
    std::optional<std::size_t> vertex_count_;
};

}  // namespace

Primitive read_gltf_primitive(const GltfDocument& document, const tinygltf::Primitive& source,
                              const std::vector<double>& weights, std::span<const Matrix> joints) {
    const bool has_faces = source.mode >= TINYGLTF_MODE_TRIANGLES && source.mode <= TINYGLTF_MODE_TRIANGLE_FAN;
    return has_faces && source.attributes.contains("POSITION") ? PrimitiveReader(document, source, weights).read(joints)
                                                               : Primitive{};
}

}  // namespace splinecast
