#include "generate/pave/pave.hpp"

#include "core/parallel.hpp"
#include "generate/pave/junction_face.hpp"
#include "generate/pave/tile_section.hpp"
#include "mesh/processing/normals.hpp"
#include "mesh/processing/weld.hpp"
#include "model/held_blocks.hpp"

namespace splinecast {
namespace {

class Paver {
public:
    Paver(const Tile& tile, const WidthFit& fit, const LayoutOptions& layout, const WidthOptions& width,
          const LayerPlan& layer)
        : network_(*layer.paving.network),
          layout_(layout),
          width_(width),
          layer_(layer),
          section_(section_of(tile, false)) {
        if (section_.top.empty()) {
            section_.top = section_.bottom = {{fit.right, 0}, {fit.left, 0}};
        }
        uv_length_ = width.junction_uv_length > 0 ? width.junction_uv_length : fit.left - fit.right;
        surface_ = width.junction_paint ? Surface{width.junction_paint->material(), false, {{"TEXCOORD_0", 2}}}
                                        : section_.surface;
    }

    [[nodiscard]] const Surface& surface() const { return surface_; }

    /// Empty if another layer fills it.
    [[nodiscard]] Geometry pave(std::size_t index) const {
        const std::vector<const Paving*> pavings = pavings_round(index);
        const auto rank = [&](const Paving* paving) { return paving->junctions.at(index).stretches.front(); };
        if (std::ranges::min(pavings, {}, rank) != &layer_.paving) {
            return {};
        }
        const Junction& junction = network_.junctions()[index];
        Geometry geometry;
        const JunctionFace top = face_of(junction, network_.map(), face_options(index, pavings, 0));
        add_face(top, true, geometry);
        if (section_.bottom != section_.top) {
            const JunctionFace bottom = face_of(junction, network_.map(), face_options(index, pavings, 1));
            add_walls(junction, top, bottom, geometry);
            if (section_.has_underside) {
                add_face(bottom, false, geometry);
            }
        }
        if (!geometry.indices.empty()) {
            finish(geometry, junction.position);
        }
        return geometry;
    }

private:
    /// This layer's paving, and those of the other layers that take the rest of the junction's roads.
    [[nodiscard]] std::vector<const Paving*> pavings_round(std::size_t junction) const {
        const std::vector<std::size_t>& own = layer_.paving.junctions.at(junction).stretches;
        std::vector<const Paving*> pavings{&layer_.paving};
        for (const Layer& other : width_.other_roads) {
            const Paving& paving = other.plan().paving;
            if (const auto theirs = paving.junctions.find(junction);
                paving.network == layer_.paving.network && theirs != paving.junctions.end() &&
                std::ranges::find_first_of(own, theirs->second.stretches) == own.end()) {
                pavings.push_back(&paving);
            }
        }
        return pavings;
    }

    [[nodiscard]] FaceOptions face_options(std::size_t junction, const std::vector<const Paving*>& pavings,
                                           std::size_t face) const {
        FaceOptions options{.ground = layout_.ground.terrain && layout_.ground.drape == Drape::vertices
                                          ? layout_.ground.terrain->ground().get()
                                          : nullptr};
        std::map<std::size_t, double>
            misses;  // Where other layers are stacked, the nearest in height is this one's like.
        for (const Paving* paving : pavings) {
            for (auto arm = paving->arms.lower_bound({junction, 0});
                 arm != paving->arms.end() && arm->first.junction == junction; ++arm) {
                const Vec3& edge = arm->second[0].front();
                const double lift = edge.y - network_.junctions()[junction].heights.at(in_plan(edge));
                const double miss =
                    paving == pavings.front() ? -1 : std::abs(lift - section_.top.front().y - layout_.offset.y);
                if (double& least = misses.try_emplace(arm->first.end, infinity).first->second; miss < least) {
                    least = miss;
                    options.arms[arm->first.end] = &arm->second.at(face);
                }
            }
        }
        const std::vector<Vec2>& outline = face == 0 ? section_.top : section_.bottom;
        for (const Vec2& point : outline) {
            options.usual.emplace_back((point.x - outline.front().x) / (outline.back().x - outline.front().x),
                                       point.y + layout_.offset.y);
        }
        return options;
    }

    void add_triangle(const Triangle& corners, Geometry& geometry) const {
        std::array<glm::vec3, 3> stored;
        std::ranges::transform(corners, stored.begin(),
                               [&](const Vec3& corner) { return glm::vec3(corner - layer_.origin); });
        if (face_normal({stored[0], stored[1], stored[2]}) != Vec3(0)) {
            for (const glm::vec3& corner : stored) {
                geometry.indices.push_back(static_cast<Index>(geometry.positions.size()));
                geometry.positions.push_back(corner);
            }
        }
    }

    /// What is anticlockwise in plan is clockwise from above.
    void add_face(const JunctionFace& face, bool faces_up, Geometry& geometry) const {
        for (const auto& [a, b, c] : face.triangles) {
            add_triangle({face.positions[a], face.positions[faces_up ? c : b], face.positions[faces_up ? b : c]},
                         geometry);
        }
    }

    void add_walls(const Junction& junction, const JunctionFace& top, const JunctionFace& bottom,
                   Geometry& geometry) const {
        std::size_t first = 0;
        for (const Outline& outline : junction.outlines) {
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const auto corner = [&](const JunctionFace& face, std::size_t step) {
                    return face.positions[face.rim[first + (i + step) % outline.size()]];
                };
                if (outline[i].border != Border::mouth) {
                    add_triangle({corner(top, 0), corner(top, 1), corner(bottom, 1)}, geometry);
                    add_triangle({corner(top, 0), corner(bottom, 1), corner(bottom, 0)}, geometry);
                }
            }
            first += outline.size();
        }
    }

    /// The texture lies in the world's axes, less whole repeats, so that its coordinates stay small.
    void finish(Geometry& geometry, const Vec3& middle) const {
        const Vec2 first_repeat = glm::floor(in_plan(middle) / uv_length_);
        mend_normals(geometry);
        weld_vertices(geometry);
        for (std::size_t i = 0; i < geometry.positions.size(); ++i) {
            if (width_.junction_paint) {
                const glm::vec2 uv = in_plan(Vec3(geometry.positions[i]) + layer_.origin) / uv_length_ - first_repeat;
                geometry.attributes.insert(geometry.attributes.end(), {uv.x, uv.y});
            } else {
                geometry.attributes.insert(geometry.attributes.end(), section_.attributes.begin(),
                                           section_.attributes.end());
            }
            if (surface_.has_tangents) {
                geometry.tangents.emplace_back(unit_or(glm::cross(Vec3(geometry.normals[i]), z_axis), x_axis), 1);
            }
        }
    }

    const Network& network_;
    const LayoutOptions& layout_;
    const WidthOptions& width_;
    const LayerPlan& layer_;
    TileSection section_;
    Surface surface_;
    double uv_length_ = 1;
};

/// Junctions of one chunk share blocks.
std::vector<HeldBlocks::Block> packed(std::vector<std::pair<std::size_t, Geometry>> paved) {
    std::ranges::stable_sort(paved, {}, [](const auto& own) { return own.first; });
    std::vector<HeldBlocks::Block> blocks;
    for (const auto& [chunk, geometry] : paved) {
        if (geometry.indices.empty()) {
            continue;
        }
        if (blocks.empty() || blocks.back().chunk != chunk ||
            blocks.back().parts[0].positions.size() + geometry.positions.size() > BlockSource::preferred_vertices) {
            blocks.push_back({{Geometry()}, chunk});
        }
        append_geometry(blocks.back().parts[0], geometry);
    }
    return blocks;
}

}  // namespace

void fill_junctions(const Tile& tile, const WidthFit& fit, const LayoutOptions& layout, const WidthOptions& width,
                    LayerPlan& layer) {
    const Paver paver(tile, fit, layout, width, layer);
    const std::vector<std::pair<std::size_t, Paving::Share>> listed(layer.paving.junctions.begin(),
                                                                    layer.paving.junctions.end());
    std::vector<std::pair<std::size_t, Geometry>> paved(listed.size());
    parallel_for(listed.size(), [&](std::size_t i) {
        paved[i] = {listed[i].second.chunk, paver.pave(listed[i].first)};
    });
    if (std::vector<HeldBlocks::Block> blocks = packed(std::move(paved)); !blocks.empty()) {
        layer.blocks.push_back(std::make_shared<const HeldBlocks>(std::vector{paver.surface()}, std::move(blocks)));
    }
}

}  // namespace splinecast
