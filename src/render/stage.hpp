// A model as a world of triangles, with what each looks like.
#pragma once

#include <map>

#include "model/model.hpp"
#include "render/look.hpp"
#include "spatial/world.hpp"

namespace splinecast {

/// Throws if the model is too large to hold.
void check_stage_size(const Model& model);

class Stage {
public:
    Stage(const Model& model, const Looks& looks);

    [[nodiscard]] const World& world() const { return world_; }
    [[nodiscard]] const Look& look(const World::Hit& hit) const { return *skin(hit).look; }

    /// The surface's colour at the hit, averaged over about `span` metres.
    [[nodiscard]] Colour colour(const World::Hit& hit, double span) const;

    /// The interpolated vertex normal at the hit, of unit length.
    [[nodiscard]] Vec3 normal(const World::Hit& hit) const;

private:
    /// What a TriangleTree's vertices hold besides their positions.
    struct Skin {
        const Look* look = nullptr;
        std::vector<glm::vec3> normals;
        std::vector<glm::vec2> uvs;    // May be empty.
        std::vector<glm::vec4> tints;  // May be empty.
    };

    [[nodiscard]] const Skin& skin(const World::Hit& hit) const { return skins_[hit.placement->shape][hit.tree]; }
    [[nodiscard]] static Skin skin_of(const Surface& surface, const Look& look, Geometry& geometry);
    [[nodiscard]] World set_up(const Model& model, const Looks& looks);
    void add_shapes(const BlockSource& source, const Looks& looks, std::vector<World::Shape>& shapes);

    template <typename Value>
    [[nodiscard]] std::array<Value, 3> at_corners(const World::Hit& hit, const std::vector<Value>& values) const;

    std::map<const Material*, Look> looks_;
    std::vector<std::vector<Skin>> skins_;  // For each shape, and each of its trees.
    World world_;
};

}  // namespace splinecast
