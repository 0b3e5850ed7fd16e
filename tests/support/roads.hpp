// A fixture for networks of roads.
#pragma once

#include "support/level.hpp"

namespace splinecast {

struct Road {
    std::vector<Vec3> points;
    double width = 8;
    nlohmann::json tags = nlohmann::json::object();
};

class Roads : public Level {
protected:
    static constexpr const char* paving =
        "extrude roads.geojson --width-from width --junctions --profile flat:6 --fit-width ";
    static constexpr const char* pavement =
        "extrude roads.geojson --width-from width --junctions --side both --offset 1 --profile flat:2 ";

    /// Writes `roads.geojson`, in metres.
    static void write_roads(const std::vector<Road>& roads);

    /// Two roads, 100 m long and 8 m wide, that cross at the origin.
    static std::vector<Road> crossroads();

    /// A ring of so many straight sides round the origin.
    static Road ring(double radius, int sides, double width);

    /// The numbers of arms in `report.json`, in rising order.
    static std::vector<int> arms();

    /// The share of the side layer's triangles whose middles are on the road.
    static double share_on(const Soup& road, const Soup& beside);
};

}  // namespace splinecast
