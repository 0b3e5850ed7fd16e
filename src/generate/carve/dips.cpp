#include "generate/carve/dips.hpp"

#include "core/parallel.hpp"
#include "generate/carve/banks.hpp"
#include "generate/extrude/extrude.hpp"
#include "layout/layer_setup.hpp"
#include "model/baked_node.hpp"

namespace splinecast {
namespace {

/// The road as a flat strip. A path with no width is taken to fill its bed.
LayerPlan strip_on(const Bed& bed, double tolerance) {
    const ExtrudeOptions options{.cuts = {tolerance}, .width = {bed.line.width_at(0).has_value()}};
    const double width = bed.mean_width() - (options.width.fit ? 2 * bed.shoulder : 0);
    LayerPlan layer = start_layer({bed.line.spine().given}, {}, "road");
    Diagnostics unused;  // The road's own layer warns of its folds.
    add_extrusion({{bed.line, Stretches(bed.line.curve(), bed.junctions).complement().runs()}},
                  flat_profile(std::max(width, tolerance)), options, layer, unused);
    return layer;
}

class DipFinder {
public:
    DipFinder(const std::vector<Facet>& facets, double slope, double slack) : ceiling_(facets, slope), slack_(slack) {}

    /// How far the ceiling stands over a point. One that is far under it, or has none over it, is in a tunnel.
    [[nodiscard]] double dip_at(const Vec3& point) const {
        const double dip = ceiling_.lowered(in_plan(point), point.y + 2 * deepest) - point.y;
        return dip > 0 && dip < deepest ? dip : 0;
    }

    /// Whether the triangle dips at any point of a grid of so many parts a side.
    [[nodiscard]] bool dips(const Triangle& corners, int parts) const {
        for (int i = 0; i <= parts; ++i) {
            for (int j = 0; i + j <= parts; ++j) {
                const Vec2 shares = Vec2(i, j) / static_cast<double>(parts);
                const Vec3 point =
                    corners[0] + (corners[1] - corners[0]) * shares.x + (corners[2] - corners[0]) * shares.y;
                if (dip_at(point) > slack_ || is_between_beds(point)) {
                    return true;
                }
            }
        }
        return false;
    }

private:
    static constexpr double deepest = 4;

    /// A triangle that slopes from one leg's bed down to another's passes under the first, if only in a narrow strip.
    [[nodiscard]] bool is_between_beds(const Vec3& point) const {
        double least_over = infinity;
        ceiling_.visit(in_plan(point), [&](const Triangle& bed) {
            const double over = Incline(bed).at(in_plan(point)) - point.y;
            least_over = over > -2 * slack_ ? std::min(least_over, over) : least_over;
        });
        return least_over > slack_ && least_over < deepest;
    }

    Ceiling ceiling_;
    double slack_;
};

/// A steeply banked road may fold where its bed does not, since the bend then lies across its face.
bool may_fold(const BedStretch& stretch) {
    const Vec3 across = stretch.start[0] - stretch.start[1];
    return stretch.shape != BedStretch::Shape::convex || std::abs(across.y) > glm::length(in_plan(across));
}

/// A ceiling that is felt wherever a fold may have moved the road.
Ceiling near_folds(const Bed& bed) {
    constexpr double widths_moved = 3;
    std::vector<Facet> facets;
    for (const BedStretch& stretch : bed.stretches) {
        if (may_fold(stretch) && has_bank(stretch, Bank::cutting) && !bed.is_kerb) {
            const Rung whole = bed.rung_at(stretch.along.from);
            stretch.append_facets(Vec2(widths_moved * glm::distance(whole[0], whole[1])), {}, 1, facets);
        }
    }
    return {facets, 1};
}

std::vector<Triangle> anticlockwise_triangles(const LayerPlan& layer, double depth) {
    constexpr double least_area = 1e-8;
    std::vector<Triangle> triangles;
    BakedNode parts(layer);
    for (std::size_t part = 0; part < parts.part_count(); ++part) {
        const Geometry geometry = parts.next_part().geometry;
        for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
            const auto corner = [&](std::size_t own) {
                return Vec3(geometry.positions[geometry.indices[i + own]]) + layer.origin - y_axis * depth;
            };
            const double area = face_normal({corner(0), corner(1), corner(2)}).y;
            if (std::abs(area) > least_area) {
                triangles.push_back({corner(area > 0 ? 1 : 0), corner(area > 0 ? 0 : 1), corner(2)});
            }
        }
    }
    return triangles;
}

}  // namespace

std::vector<Facet> dips_of(const Bed& bed, const std::vector<Facet>& facets, double tolerance) {
    constexpr double least_dip_share = 1.6;  // Of the tolerance, which the strip and the bed may each use part of.
    constexpr double spare_share = 0.5;      // Of the dip, since another tile is trimmed a little differently.
    constexpr double most_spare = 0.25;
    constexpr int parts_near_folds = 8;
    const Ceiling folds = near_folds(bed);
    if (folds.empty()) {
        return {};
    }
    const double slope = bank_slope(bed.options.cut_slope);
    const DipFinder finder(facets, slope, least_dip_share * tolerance);
    const std::vector<Triangle> triangles = anticlockwise_triangles(strip_on(bed, tolerance), bed.options.depth);
    std::vector<std::optional<Facet>> found(triangles.size());
    parallel_for(triangles.size(), [&](std::size_t i) {
        if (finder.dips(triangles[i], folds.touches(plan_bounds(triangles[i])) ? parts_near_folds : 2)) {
            Facet& facet = found[i].emplace(Facet{triangles[i]});
            for (std::size_t corner = 0; corner < 3; ++corner) {
                const double dip = finder.dip_at(triangles[i].at(corner));
                facet.corners.at(corner).y -= std::min(most_spare, spare_share * dip);
                facet.reaches.at(corner) = 2 * dip / slope;
            }
        }
    });
    std::vector<Facet> dips;
    for (const std::optional<Facet>& facet : found) {
        if (facet) {
            dips.push_back(*facet);
        }
    }
    return dips;
}

}  // namespace splinecast
