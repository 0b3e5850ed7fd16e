#include "generate/sweep/junction_arms.hpp"

#include "generate/bend/bend_slice.hpp"
#include "generate/pave/pave.hpp"
#include "generate/pave/tile_section.hpp"
#include "mesh/grounding.hpp"

namespace splinecast {
namespace {

/// The same arithmetic as the run's own last slice, so that the two have the same bits.
std::vector<Vec3> bent_outline(const std::vector<Vec2>& outline, const Tile& tile, const Bend& bend, bool at_far_end,
                               const Vec3& origin) {
    const Bend::Placing placing = bend.placing(bend.run().from, at_far_end ? Approach::arriving : Approach::leaving);
    Geometry bent;
    for (const Vec2& point : outline) {
        const int strip = strip_number(tile.partings, static_cast<float>(point.x));
        const Section section = bend.section(placing, tile.partings.empty() ? Strip::whole : static_cast<Strip>(strip));
        const SliceMap map(section, 1, origin);
        bent.positions.push_back(map.across * static_cast<float>(point.x) + map.up * static_cast<float>(point.y) +
                                 map.position_rest + map.position);
        bent.normals.emplace_back(y_axis);
        if (const Ground* ground = bend.line().footing().ground.get()) {
            ground_vertices(bent, bent.positions.size() - 1, bent.positions.size(),
                            {*ground, origin, section.ground_level});
        }
    }
    std::vector<Vec3> positions(outline.size());
    std::ranges::transform(bent.positions, positions.begin(), [&](const glm::vec3& own) { return Vec3(own) + origin; });
    return positions;
}

void record_arms(const TileKit& kit, const std::vector<Tiling>& tilings, LayerPlan& layer) {
    std::map<std::pair<std::uint32_t, bool>, TileSection> sections;
    for (const Tiling& tiling : tilings) {
        for (const bool far : {false, true}) {
            if (const std::optional<Mouth>& mouth = tiling.mouths.at(far ? 1 : 0)) {
                const std::uint32_t tile = far ? tiling.tiles.back() : tiling.tiles.front();
                auto section = sections.find({tile, far});
                section = section != sections.end()
                              ? section
                              : sections.emplace(std::pair(tile, far), section_of(kit.tiles[tile], far)).first;
                const double distance = far ? tiling.joints.back() : tiling.joints.front();
                const Bend bend(tiling.line, {distance, distance}, kit.posture, {}, {});
                if (!section->second.top.empty()) {
                    layer.paving.arms[*mouth] = {
                        bent_outline(section->second.top, kit.tiles[tile], bend, far, layer.origin),
                        bent_outline(section->second.bottom, kit.tiles[tile], bend, far, layer.origin)};
                }
            }
        }
    }
}

void share_arms(const Paving& paving, LayerPlan& layer) {
    for (const auto& [mouth, faces] : paving.arms) {
        for (const std::vector<Vec3>& face : faces) {
            std::ranges::transform(face, std::back_inserter(layer.paving.shared_vertices),
                                   [&](const Vec3& vertex) { return vertex - layer.origin; });
        }
    }
}

}  // namespace

void pave_junctions(const TileKit& kit, const std::vector<Tiling>& tilings, const LayoutOptions& layout,
                    const WidthOptions& width, LayerPlan& layer) {
    if (!layer.paving.junctions.empty()) {
        record_arms(kit, tilings, layer);
        fill_junctions(kit.tiles.front(), *kit.posture.width, layout, width, layer);
    }
    if (!width.other_roads.empty()) {
        share_arms(layer.paving, layer);
        std::ranges::for_each(width.other_roads, [&](const Layer& other) { share_arms(other.plan().paving, layer); });
    }
}

}  // namespace splinecast
