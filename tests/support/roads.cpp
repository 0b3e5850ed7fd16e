#include "support/roads.hpp"

#include "support/survey.hpp"

namespace splinecast {

void Roads::write_roads(const std::vector<Road>& roads) {
    nlohmann::json features = nlohmann::json::array();
    for (Road road : roads) {
        nlohmann::json coordinates = nlohmann::json::array();
        for (const Vec3& point : road.points) {
            coordinates.push_back({point.x, -point.z, point.y});
        }
        road.tags["width"] = road.width;
        features.push_back({{"type", "Feature"},
                            {"properties", road.tags},
                            {"geometry", {{"type", "LineString"}, {"coordinates", coordinates}}}});
    }
    const nlohmann::json crs{{"type", "name"}, {"properties", {{"name", "EPSG:32632"}}}};
    write("roads.geojson", nlohmann::json{{"type", "FeatureCollection"}, {"crs", crs}, {"features", features}}.dump());
}

std::vector<Road> Roads::crossroads() {
    return {{{{-50, 0, 0}, {50, 0, 0}}, 8, {{"name", "main"}}}, {{{0, 0, -50}, {0, 0, 50}}, 8, {{"name", "side"}}}};
}

Road Roads::ring(double radius, int sides, double width) {
    Road road{{}, width};
    for (int i = 0; i <= sides; ++i) {
        const double angle = full_turn * (i % sides) / sides;
        road.points.emplace_back(radius * std::cos(angle), 0, radius * std::sin(angle));
    }
    return road;
}

std::vector<int> Roads::arms() {
    std::vector<int> counts;
    const nlohmann::json report = read_json("report.json");
    for (const nlohmann::json& junction : report.at("junctions")) {
        counts.push_back(junction.at("arms"));
    }
    std::ranges::sort(counts);
    return counts;
}

double Roads::share_on(const Soup& road, const Soup& beside) {
    const Survey survey(road);
    double area = 0;
    for (const auto& [a, b, c] : beside.triangles) {
        if (!survey.hits((a.position + b.position + c.position) / 3.0).empty()) {
            area += glm::length(face_normal({a.position, b.position, c.position})) / 2;
        }
    }
    return area / beside.area();
}

}  // namespace splinecast
