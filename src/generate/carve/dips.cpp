#include "generate/carve/dips.hpp"

#include "core/job.hpp"
#include "model/baked_node.hpp"
#include "model/layer_plan.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {
namespace {

/// The road as a flat strip, outside its tunnels. A path with no width is taken to fill its bed.
Layer strip_on(const Bed& bed, double tolerance) {
    ExtrudeOptions options{.cuts = {tolerance}, .width = {bed.line.width_at(0).has_value()}};
    for (const Interval& tunnel : bed.tunnels) {
        options.layout.gaps.push_back({tunnel.from, tunnel.to});
    }
    Diagnostics unused;  // The road's own layer warns of its folds.
    return extrude({bed.line.spine().laid}, flat_profile(options.width.fit ? 1 : 2 * bed.options.shoulder), options,
                   unused);
}

/// The most by which the lowest of the beds stands over a triangle, at its middle and near its corners and edges.
double dip_of(const Triangle& corners, const Ceiling& beds) {
    constexpr double inward = 0.01;
    const Vec3 middle = (corners[0] + corners[1] + corners[2]) / 3.0;
    double deepest = 0;
    for (const Vec3& outer : {middle, corners[0], corners[1], corners[2], (corners[0] + corners[1]) / 2.0,
                              (corners[1] + corners[2]) / 2.0, (corners[2] + corners[0]) / 2.0}) {
        const Vec3 point = glm::mix(outer, middle, inward);
        double lowest = infinity;
        beds.visit(in_plan(point),
                   [&](const Triangle& bed) { lowest = std::min(lowest, Incline(bed).at(in_plan(point))); });
        deepest = std::max(deepest, std::isfinite(lowest) ? lowest - point.y : 0);
    }
    return deepest;
}

}  // namespace

std::vector<Facet> dips_of(const Bed& bed, const std::vector<Facet>& facets, double tolerance) {
    constexpr double least_area = 1e-8;
    constexpr double least_dip_share = 1.6;  // Of the tolerance, which the strip and the bed may each use part of.
    std::vector<Facet> dips;
    if (std::ranges::none_of(bed.stretches, [](const BedStretch& stretch) {
            return stretch.is_folded && stretch.support != Support::tunnel;
        })) {
        return dips;
    }
    const double slope = bank_slope(bed.options.cut_slope);
    const Ceiling beds(facets, slope);
    const Layer strip = strip_on(bed, tolerance);
    const Vec3 shift = strip.plan().origin - y_axis * bed.options.depth;
    BakedNode parts(strip.plan());
    for (std::size_t part = 0; part < parts.part_count(); ++part) {
        const Geometry geometry = parts.next_part().geometry;
        for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
            stop_if_cancelled();
            const auto corner = [&](std::size_t own) {
                return Vec3(geometry.positions[geometry.indices[i + own]]) + shift;
            };
            Triangle corners{corner(0), corner(1), corner(2)};
            const double area = face_normal(corners).y;
            std::swap(corners[0], corners[area > 0 ? 1 : 0]);
            if (const double dip = dip_of(corners, beds);
                std::abs(area) > least_area && dip > least_dip_share * tolerance) {
                const double reach = 2 * dip / slope;
                dips.push_back(
                    {corners, {Facet::Edge::rung, Facet::Edge::rung, Facet::Edge::rung}, {reach, reach, reach}});
            }
        }
    }
    return dips;
}

}  // namespace splinecast
