// A model as arrays in the caller's memory.
#include <algorithm>
#include <limits>

#include <fmt/core.h>

#include "core/job.hpp"
#include "model/baked_node.hpp"
#include "model/material_table.hpp"
#include "splinecast/arrays.hpp"

namespace splinecast {
namespace {

Appearance appearance_of(const Material* material) {
    const std::optional<TextureMap>& map = material->colour_map;
    return {material->name, material->colour, map ? material->textures.at(map->texture).images.front()->bytes : "",
            material->double_sided};
}

/// Where the attributes that arrays keep lie among a vertex's floats. Only the colour texture's UV set is kept, with
/// its transform baked in.
struct KeptAttributes {
    explicit KeptAttributes(const Surface& surface)
        : map(surface.material ? surface.material->colour_map.value_or(TextureMap{}) : TextureMap{}),
          uv(surface.attribute_offset(fmt::format("TEXCOORD_{}", map.uv_set))),
          colour(surface.attribute_offset("COLOR_0")),
          has_opacity(colour && std::ranges::find(surface.attributes, "COLOR_0", &Attribute::name)->width > 3) {}

    TextureMap map;
    std::optional<std::size_t> uv;
    std::optional<std::size_t> colour;
    bool has_opacity;
};

PartArrays& part_for(std::optional<std::size_t> material, const KeptAttributes& kept, std::vector<PartArrays>& parts) {
    const auto found = std::ranges::find_if(parts, [&](const PartArrays& part) {
        return part.material == material && part.uvs.empty() == !kept.uv && part.colors.empty() == !kept.colour;
    });
    return found != parts.end() ? *found : parts.emplace_back(PartArrays{.material = material});
}

void append_to_part(const Geometry& geometry, const KeptAttributes& kept, PartArrays& part) {
    const std::size_t first = part.positions.size();
    if (first + geometry.positions.size() > std::numeric_limits<Index>::max()) {
        throw Error("a part has more vertices than 32-bit indices can name; give the layer a chunk length");
    }
    part.positions.insert(part.positions.end(), geometry.positions.begin(), geometry.positions.end());
    part.normals.insert(part.normals.end(), geometry.normals.begin(), geometry.normals.end());
    for (const Index index : geometry.indices) {
        part.indices.push_back(static_cast<Index>(first + index));
    }
    const std::size_t width = geometry.attribute_width();
    for (std::size_t start = 0; start < geometry.attributes.size(); start += width) {
        if (kept.uv) {
            const float* uv = &geometry.attributes[start + *kept.uv];
            part.uvs.emplace_back(kept.map.uv_transform * Vec3(uv[0], uv[1], 1));
        }
        if (kept.colour) {
            const float* colour = &geometry.attributes[start + *kept.colour];
            part.colors.emplace_back(colour[0], colour[1], colour[2], kept.has_opacity ? colour[3] : 1);
        }
    }
}

void append_node(const Node& node, const MaterialTable& table, std::vector<NodeArrays>& nodes) {
    BakedNode baked(node);
    ProgressMeter progress("writing", baked.part_count());
    for (std::size_t i = 0; i < baked.part_count(); ++i) {
        const BakedNode::Part part = baked.next_part();
        if (part.starts_chunk) {
            nodes.push_back({node.name_in_chunk(part.chunk), node.origin, node.is_collider});
        }
        const KeptAttributes kept(part.surface);
        append_to_part(part.geometry, kept,
                       part_for(table.number_of(part.surface.material.get()), kept, nodes.back().parts));
        progress.advance();
    }
}

}  // namespace

ModelArrays to_arrays(const std::vector<Layer>& layers) {
    return timed_stage("writing arrays", [model = Model{layers}] {
        const MaterialTable table(model);
        ModelArrays arrays;
        std::ranges::transform(table.materials(), std::back_inserter(arrays.materials), appearance_of);
        for (const Node* node : model.nodes()) {
            append_node(*node, table, arrays.nodes);
        }
        return arrays;
    });
}

}  // namespace splinecast
