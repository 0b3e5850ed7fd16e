#include "support/property.hpp"

#include <sstream>

#include <gtest/gtest-spi.h>
#include <rapidcheck.h>

namespace splinecast {
namespace {

void run_once(const std::function<void()>& property) {
    testing::TestPartResultArray failures;
    {
        const testing::ScopedFakeTestPartResultReporter reporter(&failures);
        property();
    }
    if (failures.size() > 0) {
        const testing::TestPartResult& first = failures.GetTestPartResult(0);
        RC_FAIL("line " + std::to_string(first.line_number()) + ": " + first.message());
    }
}

}  // namespace

void check_property(int runs, const std::function<void()>& property) {
    rc::detail::TestParams parameters;
    parameters.seed = 1;
    parameters.maxSuccess = runs;
    const rc::detail::TestResult result =
        rc::detail::checkTestable([&] { run_once(property); }, rc::detail::TestMetadata{}, parameters);
    std::ostringstream message;
    rc::detail::printResultMessage(result, message);
    EXPECT_TRUE(result.is<rc::detail::SuccessResult>()) << message.str();
}

int any_whole(int least, int most) {
    return *rc::gen::resize(rc::kNominalSize, rc::gen::inRange(least, most + 1));
}

double any_number(double least, double most) {
    return std::lerp(least, most, any_whole(0, 1000) / 1000.0);
}

bool any_flag() {
    return any_whole(0, 1) == 1;
}

PathDescription any_path() {
    PathDescription path{.closed = any_flag(),
                         .interpolation = any_flag() ? Interpolation::smooth : Interpolation::linear};
    for (int i = any_whole(3, 8); i > 0; --i) {
        // The shift keeps the points apart when a failure is shrunk.
        PathPoint point{.position = any_vector(50) + Vec3(0.01 * i, 0, 0.01 * i * i), .corner = any_whole(0, 5) == 5};
        if (any_whole(0, 3) == 3) {
            point.out = any_vector(20);
        }
        if (any_whole(0, 5) == 5) {
            point.in = any_vector(20);
        }
        if (any_whole(0, 2) == 2) {
            point.roll = any_number(-90, 90);
        }
        path.points.push_back(point);
    }
    return path;
}

TrackPiece any_piece() {
    return {.type = static_cast<PieceType>(any_whole(0, 5)),
            .length = any_number(20, 60),
            .angle = any_number(50, 500) * (any_flag() ? 1 : -1),
            .radius = any_number(5, 12),
            .rise = any_number(-5, 5),
            .bank = any_number(-30, 60),
            .transition = 4.0 * any_whole(0, 1),
            .shift = any_number(-8, 8),
            .height = any_number(10, 30),
            .turns = any_flag() ? 1.0 : -1.0};
}

PathDescription any_road(bool closed) {
    PathDescription path{.closed = closed};
    for (int i = 0; i < (closed ? 8 : 5); ++i) {
        const double radius = any_number(36, 48);
        path.points.push_back(
            {.position = {radius * std::cos(i * pi / 4), any_number(0, 8), radius * std::sin(i * pi / 4)},
             .roll = any_number(-15, 15)});
    }
    return path;
}

Vec3 any_vector(double reach) {
    return {any_number(-reach, reach), any_number(-reach, reach), any_number(-reach, reach)};
}

}  // namespace splinecast
