#include "support/shapes.hpp"

#include <fmt/core.h>

namespace splinecast {

PathDescription through(const std::vector<Vec3>& positions, Interpolation interpolation, bool closed) {
    PathDescription path{.closed = closed, .interpolation = interpolation};
    for (const Vec3& position : positions) {
        path.points.push_back({position});
    }
    return path;
}

PathDescription traced(const std::function<Vec3(double)>& curve, int spans) {
    PathDescription path;
    for (int i = 0; i <= spans; ++i) {
        const double t = static_cast<double>(i) / spans;
        const Vec3 handle = (curve(t + 1e-6) - curve(t - 1e-6)) / (2e-6 * 3 * spans);
        path.points.push_back({curve(t), -handle, handle});
    }
    return path;
}

PathDescription helix(double radius, double pitch, double turns) {
    const auto at = [=](double t) {
        return Vec3(radius * std::cos(full_turn * turns * t), pitch * turns * t,
                    radius * std::sin(full_turn * turns * t));
    };
    return traced(at, static_cast<int>(std::ceil(128 * turns)));
}

PathDescription trefoil() {
    const auto at = [](double share) {
        const double t = full_turn * share;
        return Vec3(std::sin(t) + 2 * std::sin(2 * t), -std::sin(3 * t), std::cos(t) - 2 * std::cos(2 * t)) * 10.0;
    };
    return traced(at, 60);
}

std::string as_json(const PathDescription& path) {
    const auto member = [](const char* key, const std::optional<Vec3>& v) {
        return v ? fmt::format(R"("{}": [{}, {}, {}], )", key, v->x, v->y, v->z) : "";
    };
    const auto pair = [](const char* key, const std::optional<Vec2>& v) {
        return v ? fmt::format(R"("{}": [{}, {}], )", key, v->x, v->y) : "";
    };
    std::string points;
    for (const PathPoint& point : path.points) {
        points +=
            fmt::format(R"({}{{{}{}{}{}{}"corner": {}, "roll": {}}})", points.empty() ? "" : ",\n",
                        member("position", point.position), member("in", point.in), member("out", point.out),
                        pair("width", point.width), pair("scale", point.scale), point.corner, point.roll.value_or(0));
    }
    return fmt::format(R"({{"closed": {}, "interpolation": "{}", "points": [{}]}})", path.closed,
                       path.interpolation == Interpolation::linear ? "linear" : "smooth", points);
}

std::string hairpin(double angle, double radius, double leg, double rise) {
    return fmt::format(
        R"({{"pieces": [{{"type": "straight", "length": {0}}}, {{"type": "turn", "angle": {1}, "radius": {2}, "rise": {3}}},
        {{"type": "straight", "length": {0}}}]}})",
        leg, angle, radius, rise);
}

std::string as_gpx(const std::vector<Vec3>& fixes) {
    const Vec2 metres_per_degree(78'846.835, 111'131.777);  // At 45° north.
    std::string text = "<gpx><trk><trkseg>";
    for (const Vec3& fix : fixes) {
        const Vec2 place = std::isnan(fix.x) ? Vec2(0) : Vec2(7, 45) + Vec2(fix) / metres_per_degree;
        text += fmt::format(R"(<trkpt lon="{:.10f}" lat="{:.10f}"><ele>{}</ele></trkpt>)", place.x, place.y, fix.z);
    }
    return text + "</trkseg></trk></gpx>";
}

std::string sheet(double width, double length, int columns, int rows) {
    std::string text;
    for (int row = 0; row <= rows; ++row) {
        for (int column = 0; column <= columns; ++column) {
            const Vec2 uv = Vec2(column, row) / Vec2(columns, rows);
            text += fmt::format("v {} 0 {}\nvt {} {}\n", width * (uv.x - 0.5), length * uv.y, uv.x, uv.y);
            if (const int last = row * (columns + 1) + column + 1; row > 0 && column > 0) {
                text += fmt::format("f {0}/{0} {1}/{1} {2}/{2} {3}/{3}\n", last - columns - 2, last - 1, last,
                                    last - columns - 1);
            }
        }
    }
    return text;
}

std::string ground(double size, int cells, const std::function<double(double, double)>& height) {
    std::string text;
    for (int row = 0; row <= cells; ++row) {
        for (int column = 0; column <= cells; ++column) {
            const Vec2 place = (Vec2(column, row) / static_cast<double>(cells) - 0.5) * size;
            text += fmt::format("v {} {} {}\n", place.x, height(place.x, place.y), place.y);
            text += row > 0 && column > 0 ? fmt::format("f -1 {} {} -2\n", -2 - cells, -3 - cells) : "";
        }
    }
    return text;
}

std::string box(const Vec3& min, const Vec3& max) {
    std::string text;
    for (const double z : {min.z, max.z}) {
        text +=
            fmt::format("v {0} {1} {4}\nv {2} {1} {4}\nv {2} {3} {4}\nv {0} {3} {4}\n", min.x, min.y, max.x, max.y, z);
    }
    return text + "f -5 -6 -7 -8\nf -4 -3 -2 -1\nf -8 -7 -3 -4\nf -7 -6 -2 -3\nf -6 -5 -1 -2\nf -5 -8 -4 -1\n";
}

}  // namespace splinecast
