#include "support/level.hpp"

#include <fmt/core.h>

namespace splinecast {

void Level::write_grid(double size, int cells, const Relief& height) {
    std::string text = fmt::format("ncols {0}\nnrows {0}\nxllcenter {1}\nyllcenter {1}\ncellsize {2}\n", cells + 1,
                                   -size / 2, size / cells);
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            text += fmt::format("{} ", height(size * column / cells - size / 2, size * row / cells - size / 2));
        }
    }
    write("ground.asc", text);
}

void Level::write_scene(const nlohmann::json& keys) {
    nlohmann::json scene =
        nlohmann::json::parse(R"({"path": [[0, 0, -50], [0, 0, 50]], "terrain": "ground.asc", "width": 6,
        "layers": [{"kind": "extrude", "name": "road", "profile": "flat:6", "fit_width": true},
                   {"kind": "terrain", "name": "land"}]})");
    scene.update(keys);
    write("scene.json", scene.dump());
}

Soup Level::land(const nlohmann::json& keys) const {
    write_scene(keys);
    run("build scene.json -o out.glb --report report.json");
    return Soup("out.glb", "land");
}

nlohmann::json Level::earthworks() {
    return read_json("report.json").at("earthworks");
}

std::vector<double> Level::tops(const Soup& soup, const std::vector<Vec2>& places) {
    const Survey survey(soup);
    std::vector<double> heights;
    for (const Vec2& place : places) {
        const std::vector<Soup::Corner> hits = survey.hits({place.x, 0, place.y});
        heights.push_back(hits.empty() ? NAN : hits.front().position.y);
    }
    return heights;
}

double Level::burial(const Soup& land) {
    const Survey survey(land);
    double deepest = NAN;
    for (const auto& [a, b, c] : Soup("out.glb", "road").triangles) {
        for (const Vec3& point :
             {a.position, b.position, c.position, (a.position + b.position) / 2.0, (b.position + c.position) / 2.0,
              (c.position + a.position) / 2.0, (a.position + b.position + c.position) / 3.0}) {
            for (const Soup::Corner& hit : survey.hits(point)) {
                deepest = std::fmax(deepest, hit.position.y - point.y);
            }
        }
    }
    return deepest;
}

}  // namespace splinecast
