// A fixture for scenes of a road and its ground.
#pragma once

#include <nlohmann/json.hpp>

#include "support/survey.hpp"
#include "support/workspace.hpp"

namespace splinecast {

class Level : public Workspace {
protected:
    using Relief = std::function<double(double, double)>;

    /// Writes `ground.asc`: a square of so many cells a side, centred on the origin. `height` is given an x and a z.
    static void write_grid(double size, int cells, const Relief& height);

    /// Writes `scene.json`, whose top level has these keys over a 100 m road along z on `ground.asc`. Its layers are
    /// `road` and `land`, unless the keys give others.
    static void write_scene(const nlohmann::json& keys);

    /// Builds that scene to `out.glb` and `report.json`, and gives its `land`.
    Soup land(const nlohmann::json& keys) const;  // NOLINT(modernize-use-nodiscard)

    static nlohmann::json earthworks();

    /// The highest surface at each place, or NaN.
    static std::vector<double> tops(const Soup& soup, const std::vector<Vec2>& places);

    /// The most that the land stands over the corners, the edges' middles and the middles of the road's triangles.
    static double burial(const Soup& land);
};

}  // namespace splinecast
