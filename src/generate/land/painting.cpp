#include "generate/land/painting.hpp"

#include <utility>

#include "core/parallel.hpp"
#include "generate/land/shading.hpp"
#include "model/held_blocks.hpp"
#include "terrain/height_grid.hpp"

namespace splinecast {
namespace {

/// Builds the parts of one patch. Corners that are alike share a vertex.
class PartsBuilder {
public:
    PartsBuilder(std::size_t surfaces, std::size_t points) : parts_(surfaces), newest_(points, none) {}

    void add_corner(std::size_t surface, Triangulation::Vertex point, const glm::vec3& position,
                    const glm::vec3& normal, const std::vector<float>& attributes) {
        constexpr float same_normal = 0.9999F;
        constexpr float same_attribute = 1e-5F;
        const auto is_same = [](float a, float b) { return std::abs(a - b) <= same_attribute * (1 + std::abs(a)); };
        Geometry& part = parts_[surface];
        for (Index i = newest_[point]; i != none; i = copies_[i].older) {
            if (const Index vertex = copies_[i].vertex;
                copies_[i].surface == surface && glm::dot(part.normals[vertex], normal) > same_normal &&
                std::ranges::equal(attributes,
                                   std::span(part.attributes).subspan(vertex * attributes.size(), attributes.size()),
                                   is_same)) {
                part.indices.push_back(vertex);
                return;
            }
        }
        part.indices.push_back(static_cast<Index>(part.positions.size()));
        copies_.push_back({surface, part.indices.back(), newest_[point]});
        newest_[point] = static_cast<Index>(copies_.size() - 1);
        part.positions.push_back(position);
        part.normals.push_back(normal);
        part.attributes.insert(part.attributes.end(), attributes.begin(), attributes.end());
    }

    [[nodiscard]] std::vector<Geometry> finish() && { return std::move(parts_); }

private:
    static constexpr Index none = UINT32_MAX;

    /// One of the vertices that a point has become.
    struct Copy {
        std::size_t surface;
        Index vertex;
        Index older;
    };

    std::vector<Geometry> parts_;
    std::vector<Index> newest_;
    std::vector<Copy> copies_;
};

class Painter {
public:
    /// With no paint, there is one surface with nothing on it.
    Painter(const GroundMesh& mesh, const LandPaint* paint, const Vec3& origin)
        : mesh_(mesh), shading_(mesh), paint_(paint), origin_(origin) {
        if (paint == nullptr) {
            surfaces_.emplace_back();
            return;
        }
        surfaces_.push_back({paint->ground, false, {uvs_}});
        surfaces_.push_back({paint->banks, false, {uvs_}});
        for (const Primitive& primitive : paint->skin ? std::span(paint->skin->primitives()) : std::span<Primitive>()) {
            add_skin_surface(primitive.surface);
        }
    }

    [[nodiscard]] const std::vector<Surface>& surfaces() const { return surfaces_; }

    [[nodiscard]] std::vector<Geometry> parts_of(std::size_t index) const {
        const PatchMesh& patch = mesh_.patches[index];
        const std::vector<glm::vec3> normals = shading_.corner_normals(index);
        PartsBuilder builder(surfaces_.size(), patch.points.size());
        std::vector<float> attributes;
        for (std::size_t triangle = 0; triangle < patch.triangles.size(); ++triangle) {
            const Triangle corners = mesh_.corners_of(patch, triangle);
            const Relief relief = shading_.relief_of(index, triangle);
            const bool is_bank = paint_ != nullptr && paint_->banks && relief >= Relief::bank;
            const std::optional<GroundSkin::Face> face = is_bank ? std::nullopt : skin_face(corners, relief);
            const std::size_t surface = face ? skin_surfaces_[face->primitive] : static_cast<std::size_t>(is_bank);
            for (const std::size_t corner : {0U, 2U, 1U}) {
                attributes.clear();
                const Vec3 own = face ? skin_at(*face, corners, corner, attributes) : Vec3(0);
                if (paint_ != nullptr && attributes.size() < surfaces_[surface].attribute_width()) {
                    append_uv(in_plan(corners.at(corner)), attributes);
                }
                builder.add_corner(surface, patch.triangles[triangle].at(corner), corners.at(corner) - origin_,
                                   relief <= Relief::cliff && own.y >= 0 && own != Vec3(0)
                                       ? glm::vec3(own)
                                       : normals[3 * triangle + corner],
                                   attributes);
            }
        }
        return std::move(builder).finish();
    }

private:
    /// A part with no material gets the ground's paint, and one with no UVs gets the ground's too.
    void add_skin_surface(Surface surface) {
        surface.material = surface.material ? surface.material : paint_->ground;
        surface.has_tangents = false;
        if (!surface.attribute_offset(uvs_.name)) {
            surface.attributes.push_back(uvs_);
        }
        const auto known = std::ranges::find_if(surfaces_, [&](const Surface& other) {
            return other.material == surface.material &&
                   std::ranges::equal(other.attributes, surface.attributes, [](const Attribute& a, const Attribute& b) {
                       return a.name == b.name && a.width == b.width;
                   });
        });
        skin_surfaces_.push_back(static_cast<std::size_t>(known - surfaces_.begin()));
        if (known == surfaces_.end()) {
            surfaces_.push_back(surface);
        }
    }

    /// A cliff is looked at from the side, so that it keeps its own texture.
    [[nodiscard]] std::optional<GroundSkin::Face> skin_face(const Triangle& corners, Relief relief) const {
        if (paint_ == nullptr || !paint_->skin) {
            return std::nullopt;
        }
        const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
        const Vec3 away = glm::normalize(face_normal(corners)) * (-4 * mesh_.gauge.hair());
        const auto upright =
            relief == Relief::cliff ? paint_->skin->face_along({middle + away, -away, 2}) : std::nullopt;
        return upright ? upright : paint_->skin->face_over(in_plan(middle));
    }

    /// A triangle may span several of the skin's faces, though no seam. So each corner is looked up from just inside.
    Vec3 skin_at(const GroundSkin::Face& middle, const Triangle& corners, std::size_t corner,
                 std::vector<float>& attributes) const {
        const Vec2 place = in_plan(corners.at(corner));
        const Vec2 inward = in_plan(corners[0] + corners[1] + corners[2]) / 3.0 - place;
        constexpr double inset = 0.02;
        const std::optional<GroundSkin::Face> own =
            mesh_.gauge.is_sliver(corners) ? std::nullopt : paint_->skin->face_over(place + inward * inset);
        const bool is_alike = own && skin_surfaces_[own->primitive] == skin_surfaces_[middle.primitive];
        return paint_->skin->append_attributes(is_alike ? *own : middle, corners.at(corner), attributes);
    }

    void append_uv(const Vec2& place, std::vector<float>& attributes) const {
        const Ground& ground = mesh_.gauge.ground();
        Vec2 uv(0);
        if (paint_->uv_length) {
            uv = place / *paint_->uv_length - glm::round(in_plan(origin_) / *paint_->uv_length);
        } else if (const HeightGrid* grid = ground.grid()) {
            uv = grid->to_pixel(place) / grid->cells();
        } else {
            uv = (place - in_plan(ground.bounds().min)) / in_plan(ground.bounds().size());
        }
        attributes.insert(attributes.end(), {static_cast<float>(uv.x), static_cast<float>(uv.y)});
    }

    const GroundMesh& mesh_;
    Shading shading_;
    const LandPaint* paint_;
    Vec3 origin_;
    Attribute uvs_{"TEXCOORD_0", 2};
    std::vector<Surface> surfaces_;           // The ground's paint, then the banks', and then the skin's.
    std::vector<std::size_t> skin_surfaces_;  // For each of the skin's primitives.
};

std::size_t vertices_of(const std::vector<Geometry>& parts) {
    std::size_t count = 0;
    for (const Geometry& part : parts) {
        count += part.positions.size();
    }
    return count;
}

/// Small patches of one chunk share a block, since each block is a draw call. Surfaces that nothing has are dropped.
std::shared_ptr<const BlockSource> packed_patches(std::vector<Surface> surfaces,
                                                  std::vector<HeldBlocks::Block> patches) {
    std::vector<HeldBlocks::Block> blocks;
    for (HeldBlocks::Block& patch : patches) {
        const std::size_t vertices = vertices_of(patch.parts);
        if (vertices == 0) {
            continue;
        }
        if (blocks.empty() || blocks.back().chunk != patch.chunk ||
            vertices_of(blocks.back().parts) + vertices > BlockSource::preferred_vertices) {
            blocks.push_back(std::move(patch));
            continue;
        }
        for (std::size_t i = 0; i < surfaces.size(); ++i) {
            append_geometry(blocks.back().parts[i], std::exchange(patch.parts[i], {}));
        }
    }
    for (auto i = std::ssize(surfaces); i-- > 0;) {
        if (std::ranges::all_of(
                blocks, [&](const HeldBlocks::Block& block) { return block.parts.begin()[i].indices.empty(); })) {
            surfaces.erase(surfaces.begin() + i);
            std::ranges::for_each(blocks,
                                  [&](HeldBlocks::Block& block) { block.parts.erase(block.parts.begin() + i); });
        }
    }
    return std::make_shared<const HeldBlocks>(std::move(surfaces), std::move(blocks));
}

std::shared_ptr<const BlockSource> blocks_of_ground(GroundMesh& mesh, const LandPaint* paint, const Vec3& origin) {
    const Painter painter(mesh, paint, origin);
    std::vector<HeldBlocks::Block> patches(mesh.patches.size());
    parallel_for(patches.size(), [&](std::size_t patch) {
        patches[patch] = {painter.parts_of(patch), mesh.patches[patch].chunk};
        mesh.patches[patch] = {};
    });
    return packed_patches(painter.surfaces(), std::move(patches));
}

}  // namespace

std::shared_ptr<const BlockSource> painted_blocks(GroundMesh mesh, const LandPaint& paint, const Vec3& origin) {
    return blocks_of_ground(mesh, &paint, origin);
}

std::shared_ptr<const BlockSource> bare_blocks(GroundMesh mesh, const Vec3& origin) {
    return blocks_of_ground(mesh, nullptr, origin);
}

}  // namespace splinecast
