#include "mesh/simplify/uv_joins.hpp"

#include <map>

namespace splinecast {
namespace {

/// A float that is larger has too few digits left to tell a texture's rows apart, so there the UVs start again.
constexpr float largest_shift = 256;

/// The two vertices on either side of one end of an edge.
using Pair = std::array<Index, 2>;

/// Visits each edge within a part at which the two faces do not share both their vertices.
template <typename Visit>
void for_each_split_edge(const CornerTable& mesh, const Visit& visit) {
    for (Index corner = 0; corner < mesh.twins.size(); ++corner) {
        if (const Index twin = mesh.twins[corner]; twin != no_index && corner < twin) {
            const Pair start{mesh.vertices[corner], mesh.vertices[next_corner(twin)]};
            const Pair end{mesh.vertices[next_corner(corner)], mesh.vertices[twin]};
            if ((start[0] != start[1] || end[0] != end[1]) && mesh.part_of[start[0]] == mesh.part_of[start[1]]) {
                visit(start, end);
            }
        }
    }
}

float step_across(const CornerTable& mesh, const Pair& pair, std::size_t attribute) {
    return mesh.attributes[pair[0] * mesh.width + attribute] - mesh.attributes[pair[1] * mesh.width + attribute];
}

/// Whether a whole number may be added to U, for an axis of 0, or to V, with no change to what is drawn.
bool repeats_along(const Material* material, int axis) {
    if (material == nullptr) {
        return true;
    }
    const auto wraps = [&](const Texture& texture) {
        return texture.sampler.wraps.at(static_cast<std::size_t>(axis)) == Wrap::repeat;
    };
    std::vector<glm::dmat3> transforms = material->gltf_uv_transforms;
    for (const auto& map :
         {material->colour_map, material->normal_map, material->emissive_map, material->metal_rough_map}) {
        transforms.push_back(map.value_or(TextureMap()).uv_transform);
    }
    // A turned texture moves along its other axis, which may not repeat.
    const auto keeps_whole_numbers = [&](const glm::dmat3& transform) {
        const Vec2 step = axis == 0 ? Vec2(transform[0]) : Vec2(transform[1].y, transform[1].x);
        return step == Vec2(std::round(step.x), 0);
    };
    return std::ranges::all_of(material->textures, wraps) && std::ranges::all_of(transforms, keeps_whole_numbers);
}

/// For each of a vertex's `width` floats, whether it is a texture coordinate that repeats.
std::vector<bool> repeating_floats(const Surface& surface, std::size_t width) {
    std::vector<bool> repeats;
    for (const Attribute& attribute : surface.attributes) {
        for (std::size_t axis = 0; axis < attribute.width; ++axis) {
            repeats.push_back(attribute.name.starts_with("TEXCOORD") &&
                              repeats_along(surface.material.get(), static_cast<int>(axis)));
        }
    }
    repeats.resize(width);
    return repeats;
}

using Shift = std::vector<float>;

/// What to add to the second side of an edge to make it the first. Nothing if no shift that is allowed would do.
std::optional<Shift> shift_across(const CornerTable& mesh, const Pair& start, const Pair& end,
                                  const std::vector<bool>& repeats) {
    Shift shift(mesh.width);
    for (std::size_t i = 0; i < mesh.width; ++i) {
        shift[i] = repeats[i] ? std::round(step_across(mesh, start, i)) : 0;
        if (!(std::abs(step_across(mesh, start, i) - shift[i]) <= attribute_noise &&
              std::abs(step_across(mesh, end, i) - shift[i]) <= attribute_noise)) {
            return std::nullopt;
        }
    }
    return shift;
}

/// For each island, its neighbours, and how each must be shifted to go on from it.
using Neighbours = std::map<std::size_t, std::map<std::size_t, Shift>>;

std::map<std::size_t, Shift> spread_shifts(const Neighbours& neighbours, std::size_t width) {
    std::map<std::size_t, Shift> shifts;
    for (const auto& [first, unused] : neighbours) {
        std::vector<std::size_t> waiting(shifts.try_emplace(first, width).second ? 1 : 0, first);
        while (!waiting.empty()) {
            const std::size_t island = waiting.back();
            waiting.pop_back();
            for (auto [neighbour, shift] : neighbours.at(island)) {
                std::ranges::transform(shift, shifts.at(island), shift.begin(), [](float step, float own) {
                    return std::abs(own + step) > largest_shift ? 0 : own + step;
                });
                if (shifts.try_emplace(neighbour, shift).second) {
                    waiting.push_back(neighbour);
                }
            }
        }
    }
    return shifts;
}

}  // namespace

DisjointSets continuous_across_edges(const CornerTable& mesh) {
    DisjointSets sets(mesh.part_of.size());
    for_each_split_edge(mesh, [&](const Pair& start, const Pair& end) {
        for (std::size_t i = 0; i < mesh.width; ++i) {
            if (!(std::abs(step_across(mesh, start, i)) <= attribute_noise &&
                  std::abs(step_across(mesh, end, i)) <= attribute_noise)) {
                return;
            }
        }
        sets.join(start[0], start[1]);
        sets.join(end[0], end[1]);
    });
    return sets;
}

void join_repeating_uvs(std::span<const Surface> surfaces, CornerTable& mesh) {
    if (mesh.width == 0) {
        return;
    }
    DisjointSets islands = continuous_across_edges(mesh);
    for (Index corner = 0; corner < mesh.vertices.size(); ++corner) {
        islands.join(mesh.vertices[corner - corner % 3], mesh.vertices[corner]);
    }
    std::vector<std::vector<bool>> repeats;
    std::ranges::transform(surfaces, std::back_inserter(repeats),
                           [&](const Surface& surface) { return repeating_floats(surface, mesh.width); });
    Neighbours neighbours;
    for_each_split_edge(mesh, [&](const Pair& start, const Pair& end) {
        const std::size_t first = islands.root(start[0]);
        const std::size_t second = islands.root(start[1]);
        if (auto shift =
                first == second ? std::nullopt : shift_across(mesh, start, end, repeats[mesh.part_of[end[0]]])) {
            neighbours[first].try_emplace(second, *shift);
            std::ranges::transform(*shift, shift->begin(), std::negate());
            neighbours[second].try_emplace(first, *shift);
        }
    });
    const std::map<std::size_t, Shift> shifts = spread_shifts(neighbours, mesh.width);
    for (std::size_t vertex = 0; vertex < mesh.part_of.size(); ++vertex) {
        if (const auto shift = shifts.find(islands.root(vertex)); shift != shifts.end()) {
            const std::span<float> own = std::span(mesh.attributes).subspan(vertex * mesh.width, mesh.width);
            std::ranges::transform(own, shift->second, own.begin(), std::plus());
        }
    }
}

}  // namespace splinecast
