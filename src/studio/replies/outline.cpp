#include "studio/replies/outline.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "path/edit/baking.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/shaping.hpp"
#include "path/spline/spline.hpp"

namespace splinecast::studio {
namespace {

constexpr double not_given = std::numeric_limits<double>::quiet_NaN();

/// One point, as `readPoint` in page/engine/outline.ts takes it apart. Roll, scale and width are those that the path
/// has there, whether or not the point gives them.
struct PointRecord {
    enum Flag { corner = 1, own_roll = 2, own_scale = 4, own_width = 8 };

    Vec3 position{};
    Vec3 in{};
    Vec3 out{};
    Vec3 left = x_axis;
    Vec3 up = y_axis;
    double roll = 0;
    Vec2 scale{1};
    Vec2 width{not_given};
    double time = not_given;
    double flags = 0;
};

PointRecord record_of(const PathPoint& point, const PathSpace& space) {
    const int flags = (point.corner ? PointRecord::corner : 0) + (point.roll ? PointRecord::own_roll : 0) +
                      (point.scale ? PointRecord::own_scale : 0) + (point.width ? PointRecord::own_width : 0);
    return {.position = space.landed(point.position),
            .in = point.in.value_or(Vec3(0)),
            .out = point.out.value_or(Vec3(0)),
            .roll = point.roll.value_or(0),
            .scale = point.scale.value_or(Vec2(1)),
            .width = point.width.value_or(Vec2(not_given)),
            .time = point.time.value_or(not_given),
            .flags = static_cast<double>(flags)};
}

/// Fills in what the curve decides: automatic handles, frames, and values that are eased between other points.
void add_resolved(const PathDescription& path, const Knots& knots, const Spline& spline,
                  std::vector<PointRecord>& records) {
    const std::vector<std::size_t> numbers = knot_numbers(path);
    for (std::size_t i = 0; i < records.size(); ++i) {
        PointRecord& record = records[i];
        const std::size_t number = numbers[i] % knots.points.size();
        if (path.interpolation != Interpolation::bspline) {  // A control lies off the curve, and has no such handles.
            record.in = knots.closed || number > 0 ? *knots.points[number].in : record.in;
            record.out = knots.closed || number + 1 < knots.points.size() ? *knots.points[number].out : record.out;
        }
        const double distance = spline.curve().knot_distances()[number];
        const Station station = spline.at(distance);
        record.left = station.left;
        record.up = station.up;
        record.width = spline.width_at(distance).value_or(record.width);
    }
}

/// The fewest parts that the edited path is drawn in. The others of its list share as many.
constexpr double parts_in_a_line = 600;

/// The curve's own steps, each of which turns by a few degrees at most. Long ones are cut, to look smooth and to follow
/// any ground.
std::vector<double> distances_to_draw(const Curve& curve, double least_parts) {
    const std::vector<double>& steps = curve.step_distances();
    std::vector<double> distances;
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        const double parts = std::ceil((steps[i + 1] - steps[i]) / curve.length() * least_parts);
        for (int part = 0; part < parts; ++part) {
            distances.push_back(std::lerp(steps[i], steps[i + 1], part / parts));
        }
    }
    distances.push_back(curve.length());
    return distances;
}

Json line_of(const Spline& spline, const PathSpace& space, double least_parts, Blobs& blobs) {
    std::vector<double> distances = distances_to_draw(spline.curve(), least_parts);
    std::vector<Vec3> middle;
    std::array<std::vector<Vec3>, 2> edges;
    for (const double distance : distances) {
        stop_if_cancelled();
        const Station station = spline.at(distance);
        middle.push_back(space.landed(station.position));
        if (const std::optional<Vec2> width = spline.width_at(distance)) {
            edges[0].push_back(middle.back() + station.left * width->x);
            edges[1].push_back(middle.back() - station.left * width->y);
        }
    }
    return {{"distances", blobs.add(std::move(distances))},
            {"middle", blobs.add(std::move(middle))},
            {"edges", {blobs.add(std::move(edges[0])), blobs.add(std::move(edges[1]))}}};
}

/// The other paths of the list, smoothed as a build has them, since that is where a path must land to meet one. They
/// are added to `bounds`.
Json other_lines(const LayerPath& path, Box& bounds, Blobs& blobs) {
    constexpr double fewest_parts = 32;
    const PathSpace space = path.space();
    Json lines = Json::array();
    for (const auto& [item, other] : path.others) {
        if (has_curve(other)) {
            const Path built(other, path.options);
            const double parts = std::max(fewest_parts, parts_in_a_line / static_cast<double>(path.others.size()));
            lines.push_back(line_of(built.spline(), space, parts, blobs));
            lines.back().update({{"item", item}, {"closed", built.closed()}});
            bounds.add(built.spline().curve().bounds());
        }
    }
    return lines;
}

/// The part of the ground to show. A vast terrain is shown only about the path, in a square that seldom moves.
Json ground_region(const LayerPath& path, const Box& bounds) {
    constexpr double least_side = 2048;
    Box region = path.ground->bounds();
    if (bounds.min.x <= bounds.max.x) {
        const double side =
            std::exp2(std::ceil(std::log2(std::max({bounds.size().x, bounds.size().z, least_side / 2}))));
        const Vec3 middle = glm::round(bounds.centre() / (side / 2)) * (side / 2);
        const Box near{glm::max(region.min, middle - side), glm::min(region.max, middle + side)};
        region = near.min.x < near.max.x && near.min.z < near.max.z ? near : region;
    }
    const std::array corners{region.min.x, region.min.z, region.max.x, region.max.z};
    return {{"key", fmt::format("{} {}", path.ground_key, Json(corners).dump())},
            {"region", corners},
            {"sets_height", path.is_draped}};
}

}  // namespace

Json outline_of(const LayerPath& path, Blobs& blobs) {
    const PathSpace space = path.space();
    const PathOptions& options = path.options;
    PathOptions unsmoothed = options;  // The points are on the curve as it is before smoothing.
    unsmoothed.smooth = 0;
    Json outline{{"lines", Json::array()}, {"closed", false}, {"names", Json::object()}};
    std::vector<PointRecord> records;
    double length = 0;
    double curvature = 0;
    Box bounds;
    for (const PathDescription& given : path.paths) {
        Draft draft(has_curve(given) ? with_options(given, options) : scaled(given, space.scale));
        draft.path.closed = options.closed.value_or(given.closed);
        const PathDescription shown = with_controls_as_handles(std::move(draft)).path;
        for (std::size_t i = 0; path.paths.size() == 1 && i < shown.points.size(); ++i) {
            records.push_back(record_of(shown.points[i], space));
            if (!shown.points[i].names.empty()) {
                outline["names"][std::to_string(i)] = shown.points[i].names;
            }
        }
        outline["has_controls"] = shown.interpolation == Interpolation::bspline;
        if (has_curve(shown)) {
            const Knots knots = resolve_knots(shown, options.closed);
            const Spline spline(knots, shown.frame, unsmoothed, shown.file);
            add_resolved(shown, knots, spline, records);
            outline["lines"].push_back(line_of(spline, space, parts_in_a_line, blobs));
            outline["closed"] = spline.closed();
            const Curve curve = options.smooth > 0 ? Path(given, options).spline().curve() : spline.curve();
            length += curve.length();
            curvature = std::max(curvature, curve.max_curvature());
            bounds.add(curve.bounds());
        }
    }
    outline["others"] = other_lines(path, bounds, blobs);
    outline.update({{"points", blobs.add(std::move(records))},
                    {"length", length},
                    {"scale", space.scale},
                    {"radius", value_or_null(radius_of(curvature))},
                    {"piece_count", path.paths.front().pieces.size()},
                    {"is_foreign", path.own_text.empty()},
                    {"ground", path.ground ? ground_region(path, bounds) : Json()}});
    return outline;
}

Json ground_grid(const Ground& ground, const Box& region, Blobs& blobs) {
    constexpr std::size_t side = 257;
    std::vector<float> heights;
    for (std::size_t row = 0; row < side; ++row) {
        for (std::size_t column = 0; column < side; ++column) {
            const Vec2 share = Vec2(column, row) / static_cast<double>(side - 1);
            const std::optional<Ground::Spot> spot =
                ground.at(glm::mix(in_plan(region.min), in_plan(region.max), share));
            heights.push_back(static_cast<float>(spot ? spot->height : not_given));
        }
    }
    return {{"side", side}, {"heights", blobs.add(std::move(heights))}};
}

}  // namespace splinecast::studio
