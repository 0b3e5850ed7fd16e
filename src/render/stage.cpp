#include "render/stage.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "model/bake.hpp"

namespace splinecast {
namespace {

template <typename Result, typename Value>
Result blend(const std::array<Value, 3>& values, const Vec3& weights) {
    return Result(values[0]) * weights.x + Result(values[1]) * weights.y + Result(values[2]) * weights.z;
}

std::vector<const Node*> drawn_nodes(const Model& model) {
    std::vector<const Node*> nodes = model.nodes();
    std::erase_if(nodes, [](const Node* node) { return !node->is_drawn(); });
    return nodes;
}

void check_held(std::uint64_t count, std::size_t most, const char* what) {
    if (count > most) {
        throw Error(fmt::format(
            "a picture would hold {} {}, past the limit of {}; draw a stretch of the path with --from and --to", count,
            what, most));
    }
}

}  // namespace

void check_stage_size(const Model& model) {
    std::uint64_t triangles = model.triangle_count();
    std::uint64_t instances = 0;
    for (const Node* node : drawn_nodes(model)) {
        for (const InstanceSet& set : node->instances) {
            for (const std::size_t mesh : set.footing.ground ? std::vector<std::size_t>() : set.drawn_meshes()) {
                triangles -= (set.uses(mesh) - 1) * set.meshes[mesh]->triangle_count();
                instances += set.uses(mesh);
            }
        }
    }
    check_held(triangles, limits::picture_triangles, "triangles");
    check_held(instances, limits::picture_instances, "instances");
}

Stage::Stage(const Model& model, const Looks& looks) : world_(set_up(model, looks)) {}

Stage::Skin Stage::skin_of(const Surface& surface, const Look& look, Geometry& geometry) {
    Skin skin{&look, std::move(geometry.normals)};
    const std::size_t width = surface.attribute_width();
    const std::optional<std::size_t> uv = surface.attribute_offset(fmt::format("TEXCOORD_{}", look.uv_set));
    const auto tint = std::ranges::find(surface.attributes, "COLOR_0", &Attribute::name);
    const std::size_t tint_offset = surface.attribute_offset("COLOR_0").value_or(0);
    for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
        const std::span<const float> own = std::span(geometry.attributes).subspan(i * width, width);
        if (look.texels && uv) {
            skin.uvs.emplace_back(look.uv_transform * Vec3(own[*uv], own[*uv + 1], 1));
        }
        if (tint != surface.attributes.end()) {
            const std::span<const float> colour = own.subspan(tint_offset);
            skin.tints.emplace_back(colour[0], colour[1], colour[2], tint->width > 3 ? colour[3] : 1);
        }
    }
    return skin;
}

/// Adds a shape for each of the source's blocks.
void Stage::add_shapes(const BlockSource& source, const Looks& looks, std::vector<World::Shape>& shapes) {
    for (const Surface& surface : source.surfaces()) {
        if (!looks_.contains(surface.material.get())) {
            looks_[surface.material.get()] = looks(surface.material.get());
        }
    }
    const std::size_t first = shapes.size();
    shapes.resize(first + source.blocks().size());
    skins_.resize(shapes.size());
    parallel_for(source.blocks().size(), [&](std::size_t block) {
        const std::size_t shape = first + block;
        std::vector<Geometry> parts;
        source.fill(block, Fill::everything, parts);
        for (std::size_t i = 0; i < parts.size(); ++i) {
            if (const Surface& surface = source.surfaces()[i]; !parts[i].indices.empty()) {
                skins_[shape].push_back(skin_of(surface, looks_.at(surface.material.get()), parts[i]));
                shapes[shape].emplace_back(std::move(parts[i].positions), std::move(parts[i].indices));
            }
        }
    });
}

World Stage::set_up(const Model& model, const Looks& looks) {
    std::vector<World::Shape> shapes;
    std::vector<World::Placement> placements;
    const auto add_once = [&](const BlockSource& source, const Vec3& origin) {
        const std::size_t first = shapes.size();
        add_shapes(source, looks, shapes);
        for (std::size_t shape = first; shape < shapes.size(); ++shape) {
            placements.push_back({shape, {x_axis, y_axis, z_axis, origin}});
        }
    };
    std::map<const MeshData*, std::size_t> shared;
    const auto add_instance = [&](const std::shared_ptr<const MeshData>& mesh, const Instance& instance) {
        const auto [known, is_new] = shared.try_emplace(mesh.get(), shapes.size());
        if (is_new) {
            add_shapes(*as_blocks(mesh), looks, shapes);
        }
        placements.push_back({known->second, glm::dmat4x3(instance.matrix())});
    };
    for (const Node* node : drawn_nodes(model)) {
        for (const auto& source : node->blocks) {
            add_once(*source, node->origin);
        }
        for (const InstanceSet& set : node->instances) {
            if (set.footing.ground) {
                add_once(*bake_instances({set}, node->origin), node->origin);
                continue;
            }
            for (std::size_t i = 0; i < set.count; ++i) {
                if (const auto& mesh = set.meshes[set.pick(i)]) {
                    add_instance(mesh, set.at(i));
                }
            }
        }
    }
    return {std::move(shapes), std::move(placements)};
}

template <typename Value>
std::array<Value, 3> Stage::at_corners(const World::Hit& hit, const std::vector<Value>& values) const {
    const auto vertices = world_.shapes()[hit.placement->shape][hit.tree].vertices(hit.triangle);
    return {values[vertices[0]], values[vertices[1]], values[vertices[2]]};
}

Colour Stage::colour(const World::Hit& hit, double span) const {
    const Skin& own = skin(hit);
    Colour colour = own.look->colour;
    if (!own.tints.empty()) {
        colour *= blend<Colour>(at_corners(hit, own.tints), hit.weights);
    }
    if (!own.uvs.empty()) {
        const std::array<glm::vec2, 3> uvs = at_corners(hit, own.uvs);
        const Vec2 first = uvs[1] - uvs[0];
        const Vec2 second = uvs[2] - uvs[0];
        const double per_metre = std::sqrt(std::abs(first.x * second.y - first.y * second.x) /
                                           glm::length(face_normal(world_.corners(hit))));
        colour *= own.look->texels->sample(blend<Vec2>(uvs, hit.weights), span * per_metre, own.look->sampler);
    }
    return colour;
}

Vec3 Stage::normal(const World::Hit& hit) const {
    return unit_or(world_.normal_in_world(hit, blend<Vec3>(at_corners(hit, skin(hit).normals), hit.weights)), y_axis);
}

}  // namespace splinecast
