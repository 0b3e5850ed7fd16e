#include "path/points/point_checks.hpp"

#include <fmt/core.h>

#include "core/geometry.hpp"
#include "core/limits.hpp"
#include "path/points/piece_shapes.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

struct PointChecker {
    const std::string& file;
    std::size_t index;

    [[noreturn]] void fail(const char* key, const std::string& problem) const {
        throw Error({file, 0, fmt::format("points[{}].{}", index, key)}, problem);
    }

    void check(const char* key, double value, double least) const {
        if (!(std::abs(value) <= limits::coordinate)) {
            fail(key, fmt::format("{} is past the limit of ±{:g}; check the units", value, limits::coordinate));
        }
        if (value < least) {
            fail(key, fmt::format("{} is negative; use 0 or more", value));
        }
    }

    template <typename Vector>
    void check(const char* key, const std::optional<Vector>& value, double least = -infinity) const {
        for (int i = 0; value && i < Vector::length(); ++i) {
            check(key, (*value)[i], least);
        }
    }
};

}  // namespace

void check_point_count(double count, const std::string& file, std::string_view cure) {
    if (!(count <= static_cast<double>(limits::path_points))) {
        throw Error({file}, fmt::format("the path has {:.10g} points or more, past the limit of {}; {}",
                                        std::floor(count), limits::path_points, cure));
    }
}

void check_points(const PathDescription& description) {
    check_point_count(static_cast<double>(description.points.size()), description.file);
    for (std::size_t i = 0; i < description.pieces.size(); ++i) {
        check_piece(description.pieces[i], {description.file, 0, fmt::format("pieces[{}]", i)});
    }
    for (std::size_t i = 0; i < description.points.size(); ++i) {
        const PathPoint& point = description.points[i];
        const PointChecker checker{description.file, i};
        checker.check("position", std::optional(point.position));
        checker.check("in", point.in);
        checker.check("out", point.out);
        checker.check("roll", point.roll.value_or(0), -infinity);
        checker.check("scale", point.scale, 0);
        checker.check("width", point.width);
        checker.check("up", point.up);
        if (point.width && point.width->x + point.width->y < 0) {
            checker.fail("width", fmt::format("the total is {}; use 0 or more", point.width->x + point.width->y));
        }
    }
}

}  // namespace splinecast
