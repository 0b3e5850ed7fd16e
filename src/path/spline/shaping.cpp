#include "path/spline/shaping.hpp"

#include <functional>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "path/points/piece_shapes.hpp"
#include "path/points/point_checks.hpp"
#include "path/points/resolving.hpp"
#include "path/spline/smoothing.hpp"

namespace splinecast {

namespace {

void check_scaled(const PathDescription& description, double factor) {
    for (const PathPoint& point : description.points) {
        if (const double reach = Box{point.position, point.position}.reach();
            reach > limits::coordinate && reach / factor <= limits::coordinate) {
            throw Error(
                {description.file},
                fmt::format(
                    "scaled by {:g}, it reaches past the limit of ±{:g} m; use a smaller --path-scale or --path-length",
                    factor, limits::coordinate));
        }
    }
}

}  // namespace

PathDescription scaled(PathDescription description, double factor) {
    for (PathPoint& point : description.points) {
        point.position *= factor;
        for (std::optional<Vec3>* vector : {&point.in, &point.out, &point.look_at}) {
            if (*vector) {
                **vector *= factor;
            }
        }
        if (point.width) {
            *point.width *= factor;
        }
    }
    for (TrackPiece& piece : description.pieces) {
        for (const PieceKey& key : keys_of(piece.type)) {
            double& value = std::invoke(key.member, piece);
            value *= key.is_length ? factor : 1;
        }
    }
    return description;
}

double plain_length(PathDescription description, const PathOptions& options) {
    check_points(description);
    description.interpolation = options.interpolation.value_or(description.interpolation);
    const std::string file = description.file;
    return curve_through(resolve_knots(std::move(description), options.closed), file).length();
}

double scale_factor(const PathDescription& description, const PathOptions& options) {
    return options.length > 0 ? options.length / plain_length(description, options) : options.scale;
}

PathDescription with_options(PathDescription description, const PathOptions& options) {
    if (!(options.scale > 0 && options.length >= 0 && options.smooth >= 0 && options.bank_speed >= 0)) {
        throw Error({description.file},
                    "a path's scale must be above 0, and its length, smoothing and bank speed 0 or more");
    }
    check_finite("the roll", {options.roll});
    check_number("the corner angle", options.corner_angle);
    check_finite("the smoothing length", {options.smooth});
    check_finite("the bank speed", {options.bank_speed});
    if (const Vec2 width = options.width.value_or(Vec2(0));
        !(width.x + width.y >= 0) || std::isinf(width.x + width.y)) {
        throw Error({description.file}, fmt::format("the total width is {}; use 0 or more", width.x + width.y));
    }
    description.interpolation = options.interpolation.value_or(description.interpolation);
    description.frame = options.frame.value_or(description.frame);
    if (const double factor = scale_factor(description, options); factor != 1) {
        description = scaled(std::move(description), factor);
        check_scaled(description, factor);
    }
    check_points(description);
    return description;
}

bool has_width(const PathDescription& description) {
    return std::ranges::any_of(description.points, [](const PathPoint& point) { return point.width.has_value(); });
}

Knots shaped_knots(PathDescription description, const PathOptions& options) {
    const std::string file = description.file;
    const FrameMode mode = description.frame;
    Knots knots = resolve_knots(std::move(description), options.closed);
    return options.smooth > 0 ? smoothed(std::move(knots), options.smooth, mode, file) : std::move(knots);
}

}  // namespace splinecast
