#include "generate/carve/junction_beds.hpp"

#include <set>

#include "network/kerbs.hpp"

namespace splinecast {
namespace {

void add_floors(const Junction& junction, const CarveOptions& options, const Ground& old, JunctionBeds& beds) {
    constexpr double least_area = 1e-8;
    for (std::size_t i = 0; i < junction.mesh.triangles.size(); ++i) {
        Facet facet{junction.triangle(i)};
        const Vec3 middle = (facet.corners[0] + facet.corners[1] + facet.corners[2]) / 3.0;
        const double height = middle.y - old.height(in_plan(middle));
        std::ranges::for_each(facet.corners, [&](Vec3& corner) { corner.y -= options.depth; });
        const Support raised = height > options.bridge_over.value_or(infinity) ? Support::bridge : Support::ground;
        if (-face_normal(facet.corners).y > least_area) {
            beds.floors.emplace_back(facet,
                                     -height > options.tunnel_under.value_or(infinity) ? Support::tunnel : raised);
        }
    }
}

}  // namespace

JunctionBeds junction_beds(const Network& network, const std::vector<Path>& roads, const CarveOptions& options,
                           const Ground& old, const std::string& layer) {
    std::set<std::size_t> junctions;
    for (const Path& road : roads) {
        for (const JunctionStretch& own : network.paved(network.road_of(road))) {
            junctions.insert(own.junction);
        }
    }
    JunctionBeds beds;
    for (const std::size_t junction : junctions) {
        add_floors(network.junctions()[junction], options, old, beds);
        for (const Kerb& kerb : kerbs_of_junction(network, junction)) {
            const std::size_t road = kerb.spans.front().beside[0].road;
            beds.kerbs.push_back({.line = {kerb.path, {}},
                                  .options = options,
                                  .subject = subject_of(network.map().paths(), road, layer),
                                  .is_kerb = true});
        }
    }
    return beds;
}

}  // namespace splinecast
