#include "studio/replies/layer_shapes.hpp"

#include <fmt/core.h>
#include <glm/gtc/type_ptr.hpp>

#include "core/job.hpp"
#include "core/names.hpp"
#include "core/parallel.hpp"
#include "model/bake.hpp"
#include "model/layer_plan.hpp"

namespace splinecast::studio {
namespace {

/// The most triangles that one layer may send. Instances share theirs.
constexpr std::uint64_t most_triangles_shown = 20'000'000;

Json map_entry(const Material& material, const TextureMap& map, Blobs& blobs) {
    constexpr auto wraps = std::to_array<std::string_view>({"repeat", "mirror", "clamp"});
    const Texture& texture = material.textures.at(map.texture);
    if (texture.images.empty()) {
        return {};
    }
    const std::shared_ptr<const Image>& image = texture.images.front();
    return {{"image", blobs.add({image, image->bytes})},
            {"wraps", {names::of(wraps, texture.sampler.wraps[0]), names::of(wraps, texture.sampler.wraps[1])}},
            {"blocky", texture.sampler.blocky},
            {"transform", std::vector(glm::value_ptr(map.uv_transform), glm::value_ptr(map.uv_transform) + 3 * 3)}};
}

Json material_entry(const Material& material, Blobs& blobs) {
    return {{"colour", as_list(Vec3(material.colour))},
            {"opacity", material.alpha_mode == AlphaMode::opaque ? 1 : material.colour.a},
            {"emissive", as_list(material.emissive)},
            {"blends", material.alpha_mode == AlphaMode::blend},
            {"cutoff", material.alpha_mode == AlphaMode::mask ? material.alpha_cutoff : 0},
            {"double_sided", material.double_sided},
            {"map", material.colour_map ? map_entry(material, *material.colour_map, blobs) : Json()}};
}

/// What all of a surface's parts share: the material, and where its UVs and colours are among a vertex's attributes.
Json surface_entry(const Surface& surface, Blobs& blobs) {
    const Material* material = surface.material.get();
    const std::size_t uv_set = material != nullptr && material->colour_map ? material->colour_map->uv_set : 0;
    return {{"material", material_entry(material != nullptr ? *material : Material{}, blobs)},
            {"stride", surface.attribute_width()},
            {"uv_offset", value_or_null(surface.attribute_offset(fmt::format("TEXCOORD_{}", uv_set)))},
            {"colour_offset", value_or_null(surface.attribute_offset("COLOR_0"))}};
}

/// Adds an entry to `parts` for each surface of each block.
void add_parts(const BlockSource& source, Json& parts, Blobs& blobs) {
    Json surfaces = Json::array();
    for (const Surface& surface : source.surfaces()) {
        surfaces.push_back(surface_entry(surface, blobs));
    }
    std::vector<Packet> blocks(source.blocks().size());
    parallel_for(blocks.size(), [&](std::size_t block) {
        std::vector<Geometry> filled;
        source.fill(block, Fill::everything, filled);
        auto& [entries, own] = blocks[block];
        entries = Json::array();
        for (std::size_t surface = 0; surface < surfaces.size(); ++surface) {
            if (source.blocks()[block].counts[surface].triangles > 0) {
                Geometry& geometry = filled[surface];
                entries.push_back({{"surface", std::as_const(surfaces)[surface]},
                                   {"positions", own.add(std::move(geometry.positions))},
                                   {"normals", own.add(std::move(geometry.normals))},
                                   {"attributes", own.add(std::move(geometry.attributes))},
                                   {"indices", own.add(std::move(geometry.indices))}});
            }
        }
    });
    for (const Packet& block : blocks) {
        parts.insert(parts.end(), block.json.begin(), block.json.end());
        blobs.add_all(block.blobs);
    }
}

Json parts_of(const std::shared_ptr<const MeshData>& mesh, Blobs& blobs) {
    Json parts = Json::array();
    if (mesh) {
        add_parts(*as_blocks(mesh), parts, blobs);
    }
    return parts;
}

void add_instances(const InstanceSet& set, const Vec3& origin, Json& entries, Blobs& blobs) {
    std::vector<std::vector<glm::mat4>> matrices(set.meshes.size());
    for (std::size_t i = 0; i < set.count; ++i) {
        stop_if_cancelled();
        matrices[set.pick(i)].emplace_back(translation_by(-origin) * set.at(i).matrix());
    }
    for (const std::size_t mesh : set.drawn_meshes()) {
        entries.push_back(
            {{"parts", parts_of(set.meshes[mesh], blobs)}, {"matrices", blobs.add(std::move(matrices[mesh]))}});
    }
}

Json motion_entry(const Motion& motion, Blobs& blobs) {
    std::vector<double> times;
    std::vector<Vec3> positions;
    std::vector<glm::dvec4> rotations;
    std::ranges::transform(motion.moments, std::back_inserter(times), &Motion::Moment::time);
    const auto add_car = [&](const std::vector<Motion::Moment>& moments) {
        for (const auto& [time, position, rotation] : moments) {
            positions.push_back(position);
            rotations.emplace_back(rotation.x, rotation.y, rotation.z, rotation.w);
        }
    };
    add_car(motion.moments);
    std::ranges::for_each(motion.followers, add_car);
    return {{"times", blobs.add(std::move(times))},
            {"cars", 1 + motion.followers.size()},
            {"positions", blobs.add(std::move(positions))},
            {"rotations", blobs.add(std::move(rotations))},
            {"fov", degrees(motion.fov)},
            {"parts", parts_of(motion.mesh, blobs)}};
}

}  // namespace

Packet shapes_of(const Layer& layer) {
    const LayerPlan& plan = layer.plan();
    Packet packet;
    BlockSources sources;
    Json instances = Json::array();
    for (const Node* node : plan.subtree()) {
        if (!node->is_drawn()) {
            continue;
        }
        sources.insert(sources.end(), node->blocks.begin(), node->blocks.end());
        for (const InstanceSet& set : node->instances) {
            if (set.needs_baking()) {
                sources.push_back(bake_instances({set}, plan.origin));
            } else if (!set.moves) {
                add_instances(set, plan.origin, instances, packet.blobs);
            }
        }
    }
    Json parts = Json::array();
    std::uint64_t triangles = 0;
    for (const auto& source : sources) {
        triangles += source->triangle_count();
        if (triangles > most_triangles_shown) {
            throw Error(
                fmt::format("it has more than the {} triangles that the studio shows in a layer; use a simpler "
                            "mesh or a larger --tolerance, or work on a stretch with --from and --to",
                            most_triangles_shown));
        }
        add_parts(*source, parts, packet.blobs);
    }
    packet.json = {{"name", layer.name()},
                   {"triangles", layer.triangles()},
                   {"origin", as_list(plan.origin)},
                   {"parts", std::move(parts)},
                   {"instances", std::move(instances)},
                   {"motion", plan.motion ? motion_entry(*plan.motion, packet.blobs) : Json()}};
    return packet;
}

}  // namespace splinecast::studio
