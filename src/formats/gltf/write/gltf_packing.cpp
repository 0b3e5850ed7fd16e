#include "formats/gltf/write/gltf_packing.hpp"

#include <mutex>

#include <meshoptimizer.h>
#include <tiny_gltf.h>

#include "core/job.hpp"
#include "platform/output/sink.hpp"

namespace splinecast {
namespace {

constexpr double largest_short = std::numeric_limits<std::uint16_t>::max();
constexpr float largest_byte = std::numeric_limits<std::int8_t>::max();

/// A group with fewer vertices would save less than its node and its draw call cost.
constexpr std::size_t fewest_in_group = 4096;

using Parts = std::vector<Geometry>;

/// Some of a part's triangles, with just the vertices that they use, in their old order.
Geometry with_indices(const Geometry& part, std::vector<Index> indices) {
    std::vector<Index> numbers(part.positions.size());
    std::ranges::for_each(indices, [&](Index index) { numbers[index] = 1; });
    std::vector<Index> used;
    for (Index vertex = 0; vertex < numbers.size(); ++vertex) {
        if (std::exchange(numbers[vertex], static_cast<Index>(used.size())) != 0) {
            used.push_back(vertex);
        }
    }
    Geometry some = gather_vertices(part, used);
    std::ranges::for_each(indices, [&](Index& index) { index = numbers[index]; });
    some.indices = std::move(indices);
    return some;
}

Geometry on_lattice(Geometry part, double step) {
    for (glm::vec3& position : part.positions) {
        position = glm::round(Vec3(position) / step) * step + 0.0;
    }
    std::vector<Index> kept;
    kept.reserve(part.indices.size());
    for (std::size_t i = 0; i < part.indices.size(); i += 3) {
        const std::span<const Index> face = std::span(part.indices).subspan(i, 3);
        const auto corner = [&](std::size_t number) -> const glm::vec3& { return part.positions[face[number]]; };
        // A triangle whose corners only fall in a line stays, since its neighbours' edges would not meet without it.
        if (corner(0) != corner(1) && corner(1) != corner(2) && corner(2) != corner(0)) {
            kept.insert(kept.end(), face.begin(), face.end());
        }
    }
    return kept.size() < part.indices.size() ? with_indices(part, std::move(kept)) : std::move(part);
}

/// Gives false, and leaves the parts as they are, if they are so fine that the lattice would take most of them away.
bool round_to_lattice(Parts& parts, double step) {
    Parts rounded;
    std::size_t before = 0;
    std::size_t after = 0;
    for (const Geometry& part : parts) {
        before += part.triangle_count();
        after += rounded.emplace_back(on_lattice(part, step)).triangle_count();
    }
    if (2 * after <= before) {
        return false;
    }
    parts = std::move(rounded);
    return true;
}

/// Halves the triangles, in their order, until 16 bits reach across each group. Blocks that repeat the same tiles are
/// so split alike, and still share their indices and UVs. False if a group would be too small.
bool split_to_fit(const Parts& parts, double step, std::vector<Parts>& groups) {
    stop_if_cancelled();
    if (const Vec3 size = bounds_of(parts).size(); std::max({size.x, size.y, size.z}) <= largest_short * step) {
        groups.push_back(parts);
        return true;
    }
    std::size_t vertices = 0;
    std::ranges::for_each(parts, [&](const Geometry& part) { vertices += part.positions.size(); });
    const bool can_halve = std::ranges::any_of(parts, [](const Geometry& part) { return part.triangle_count() > 1; });
    if (vertices < 2 * fewest_in_group || !can_halve) {
        return false;
    }
    std::array<Parts, 2> halves;
    for (const Geometry& part : parts) {
        const auto middle = part.indices.begin() + static_cast<std::ptrdiff_t>(part.triangle_count() / 2 * 3);
        halves[0].push_back(with_indices(part, {part.indices.begin(), middle}));
        halves[1].push_back(with_indices(part, {middle, part.indices.end()}));
    }
    return split_to_fit(halves[0], step, groups) && split_to_fit(halves[1], step, groups);
}

/// glTF aligns each vertex to four bytes. `value` gives a component of a vertex.
template <typename Component, typename Value>
PackedArray vertex_array(PackedArray::Layout layout, const Value& value) {
    layout.stride = (layout.width * sizeof(Component) + 3) / 4 * 4;
    const std::size_t padded = layout.stride / sizeof(Component);
    std::vector<Component> components(layout.count * padded);
    for (std::size_t vertex = 0; vertex < layout.count; ++vertex) {
        for (std::size_t i = 0; i < layout.width; ++i) {
            components[vertex * padded + i] = static_cast<Component>(value(vertex, static_cast<int>(i)));
        }
    }
    return {std::move(layout), std::string(bytes_of(components))};
}

template <typename Vector>
PackedArray direction_array(const char* name, const std::vector<Vector>& directions) {
    return vertex_array<std::int8_t>(
        {name, TINYGLTF_COMPONENT_TYPE_BYTE, Vector::length(), true, directions.size()},
        [&](std::size_t vertex, int i) { return std::round(directions[vertex][i] * largest_byte); });
}

/// UVs and colours take 16 bits if they lie between 0 and 1.
PackedArray attribute_array(const Surface& surface, const Attribute& attribute, const Geometry& part) {
    const auto value = [&, width = surface.attribute_width(), offset = *surface.attribute_offset(attribute.name)](
                           std::size_t vertex, int i) {
        return part.attributes[vertex * width + offset + static_cast<std::size_t>(i)];
    };
    bool fits = true;
    const PackedArray floats = vertex_array<float>(
        {attribute.name, TINYGLTF_COMPONENT_TYPE_FLOAT, attribute.width, false, part.positions.size()},
        [&](std::size_t vertex, int i) {
            fits = fits && value(vertex, i) >= 0 && value(vertex, i) <= 1;
            return value(vertex, i);
        });
    return !fits ? floats
                 : vertex_array<std::uint16_t>(
                       {attribute.name, TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, attribute.width, true,
                        part.positions.size()},
                       [&](std::size_t vertex, int i) { return std::round(value(vertex, i) * largest_short); });
}

PackedArray position_array(const Geometry& part, const std::optional<Pose>& pose) {
    if (!pose) {
        return {{"POSITION", TINYGLTF_COMPONENT_TYPE_FLOAT, 3, false, part.positions.size(), sizeof(glm::vec3)},
                std::string(bytes_of(part.positions))};
    }
    return vertex_array<std::uint16_t>(
        {"POSITION", TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT, 3, false, part.positions.size()},
        [&](std::size_t vertex, int i) { return (part.positions[vertex][i] - pose->translation[i]) / pose->scale[i]; });
}

PackedArray index_array(const Geometry& part, Compression compression) {
    const bool is_short = part.positions.size() <= BlockSource::preferred_vertices;
    PackedArray array{{"", is_short ? TINYGLTF_COMPONENT_TYPE_UNSIGNED_SHORT : TINYGLTF_COMPONENT_TYPE_UNSIGNED_INT, 1,
                       false, part.indices.size(), is_short ? sizeof(std::uint16_t) : sizeof(Index)}};
    if (compression == Compression::meshopt) {
        static std::once_flag chosen;  // The extension asks for version 1, and the library's choice is global.
        std::call_once(chosen, meshopt_encodeIndexVersion, 1);
        array.bytes.resize(meshopt_encodeIndexBufferBound(part.indices.size(), part.positions.size()));
        array.bytes.resize(meshopt_encodeIndexBuffer(reinterpret_cast<unsigned char*>(array.bytes.data()),
                                                     array.bytes.size(), part.indices.data(), part.indices.size()));
    } else if (is_short) {
        array.bytes = bytes_of(std::vector<std::uint16_t>(part.indices.begin(), part.indices.end()));
    } else {
        array.bytes = bytes_of(part.indices);
    }
    return array;
}

void encode_vertices(PackedArray& array) {
    const auto& [count, stride] = std::tie(array.layout.count, array.layout.stride);
    std::string encoded(meshopt_encodeVertexBufferBound(count, stride), '\0');
    encoded.resize(meshopt_encodeVertexBuffer(reinterpret_cast<unsigned char*>(encoded.data()), encoded.size(),
                                              array.bytes.data(), count, stride));
    array.bytes = std::move(encoded);
}

/// With a pose, positions are stored as whole numbers.
PackedGroup pack_group(std::span<const Surface> surfaces, const Parts& parts, const std::optional<Pose>& pose,
                       Compression compression) {
    PackedGroup group{pose.value_or(Pose())};
    for (std::size_t surface = 0; surface < parts.size(); ++surface) {
        const Geometry& part = parts[surface];
        if (part.indices.empty()) {
            continue;
        }
        std::vector<PackedArray> arrays{position_array(part, pose), direction_array("NORMAL", part.normals)};
        if (!part.tangents.empty()) {
            arrays.push_back(direction_array("TANGENT", part.tangents));
        }
        for (const Attribute& attribute : surfaces[surface].attributes) {
            arrays.push_back(attribute_array(surfaces[surface], attribute, part));
        }
        if (compression == Compression::meshopt) {
            std::ranges::for_each(arrays, encode_vertices);
        }
        arrays.push_back(index_array(part, compression));
        const auto stored = [&](const Vec3& position) {
            return (position - group.pose.translation) / group.pose.scale;
        };
        const Box bounds = bounds_of({&part, 1});
        group.primitives.push_back({surface, {stored(bounds.min), stored(bounds.max)}, std::move(arrays)});
    }
    return group;
}

}  // namespace

double lattice_step(const Model& model) {
    double step = 1;  // Layers' origins are whole metres, and must be on the lattice too.
    for (const Layer& layer : model.layers) {
        if (const EngineOptions& options = layer.plan().engine; options.compression != Compression::none) {
            step = std::min(step, options.rounding / (std::numbers::sqrt3 / 2));  // Half a cell's diagonal.
        }
    }
    return std::ldexp(1.0, std::ilogb(step));
}

std::vector<PackedGroup> pack_block(std::span<const Surface> surfaces, std::vector<Geometry> parts,
                                    const Packing& packing) {
    std::vector<Parts> groups;
    if (packing.step == 0 || !round_to_lattice(parts, packing.step) || !split_to_fit(parts, packing.step, groups)) {
        return {pack_group(surfaces, parts, std::nullopt, packing.compression)};
    }
    std::vector<PackedGroup> packed;
    std::ranges::transform(groups, std::back_inserter(packed), [&](const Parts& group) {
        return pack_group(surfaces, group, Pose{.translation = bounds_of(group).min, .scale = Vec3(packing.step)},
                          packing.compression);
    });
    return packed;
}

}  // namespace splinecast
