#include <fmt/core.h>

#include "path/spline/spline.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

Path track(std::vector<TrackPiece> pieces, bool closed = false) {
    return Path({.closed = closed, .pieces = std::move(pieces)});
}

Frame end_of(const Path& path) {
    return path.frame_at(path.length());
}

/// The most that the frame's up vector moves in a centimetre, in degrees.
double worst_step(const Path& path) {
    double worst = 0;
    for (const double distance : path.spline().curve().step_distances()) {
        worst = std::max(
            worst, degrees(angle_between(path.frame_at(distance - 0.005).up, path.frame_at(distance + 0.005).up)));
    }
    return worst;
}

TEST(Pieces, EndWhereTheySayLevelAndUpright) {
    const std::vector<std::tuple<TrackPiece, Vec3, Vec3>> cases{
        {{.length = 20}, {0, 0, 20}, z_axis},
        {{.type = PieceType::turn, .angle = 90, .radius = 15, .bank = 30}, {15, 0, 15}, x_axis},
        {{.type = PieceType::turn, .angle = -720, .radius = 10, .rise = 12}, {0, 12, 0}, z_axis},
        {{.type = PieceType::turn, .angle = 540, .radius = 2, .rise = 300}, {4, 300, 0}, -z_axis},
        {{.type = PieceType::slope, .length = 40, .rise = -8}, {0, -8, 40}, z_axis},
        {{.type = PieceType::slope, .length = 4, .rise = 80}, {0, 80, 4}, z_axis},
        {{.type = PieceType::s_bend, .length = 30, .shift = 5}, {5, 0, 30}, z_axis},
        {{.type = PieceType::corkscrew, .length = 60, .radius = 4, .turns = -2}, {0, 0, 60}, z_axis},
    };
    for (const auto& [piece, position, heading] : cases) {
        const Frame end = end_of(track({piece}));
        EXPECT_TRUE(are_near({end.position, end.forward, end.up}, {position, heading, y_axis}));
    }
}

TEST(Pieces, TurnIsATrueArcOfAnySize) {
    for (const double radius : {0.05, 15.0, 5000.0}) {
        const Path path = track({{.type = PieceType::turn, .angle = 250, .radius = radius}});
        EXPECT_NEAR(path.length(), radius * radians(250), 1e-5);
        for (int i = 0; i < 200; ++i) {
            EXPECT_NEAR(glm::distance(path.frame_at(path.length() * i / 200).position, {radius, 0, 0}), radius, 1e-5);
        }
    }
}

TEST(Pieces, TransitionIsAClothoidOverWhichTheBankIsReached) {
    const Path path = track({{.type = PieceType::turn, .angle = 90, .radius = 300, .bank = 10, .transition = 100}});
    EXPECT_TRUE(
        is_near(path.frame_at(100).position, {5.5445423656, 0, 99.7225792178}, 1e-5));  // The IFC Rail test set.
    EXPECT_NEAR(path.length(), 150 * pi + 100, 1e-5);
    EXPECT_NEAR(path.frame_at(50).curvature, 0.5 / 300, 1e-5);
    for (const double distance : {100.0, 300.0, 150 * pi}) {
        EXPECT_NEAR(path.frame_at(distance).left.y, -std::sin(radians(10)), 1e-7);
    }
}

TEST(Pieces, HelixClimbsSteadilyAndStaysLevel) {
    const Path path = track({{.type = PieceType::turn, .angle = 1080, .radius = 10, .rise = 22}});
    for (const double share : {0.2, 0.5, 0.77}) {
        const Frame frame = path.frame_at(path.length() * share);
        EXPECT_NEAR(frame.forward.y, std::sin(std::atan(8 / (20 * pi))), 1e-5);
        EXPECT_NEAR(frame.left.y, 0, 1e-12);
    }
}

TEST(Pieces, LoopIsUpsideDownAtItsTopHoweverFarItShifts) {
    for (const double shift : {0.0, 4.0, -60.0}) {
        const Path path = track({{.type = PieceType::loop, .shift = shift, .height = 25}});
        const Frame top = path.frame_at(path.length() / 2);
        EXPECT_NEAR(top.position.y, 25, 1e-6);
        EXPECT_TRUE(is_near(top.up, -y_axis));
        EXPECT_NEAR(end_of(path).position.x, shift, 1e-9);
        EXPECT_TRUE(is_near(end_of(path).up, y_axis));
    }
}

TEST(Pieces, CorkscrewKeepsUpTowardItsAxis) {
    for (const double length : {60.0, 10.0}) {
        const Path path = track({{.type = PieceType::corkscrew, .length = length, .radius = 4}});
        EXPECT_GT(path.frame_at(path.length() / 4).left.y, 0);
        for (int i = 0; i <= 200; ++i) {
            const Frame frame = path.frame_at(path.length() * i / 200);
            EXPECT_TRUE(is_near(frame.position + frame.up * 4.0, {0, 4, frame.position.z}, 0.05));
        }
    }
}

TEST(Pieces, ChainInAnyOrderWithNoKinkAndNoJump) {
    check_property(40, [] {
        PathDescription path = any_flag() ? any_road(false) : PathDescription{};
        path.closed = any_flag();
        for (int i = any_whole(1, 5); i > 0; --i) {
            path.pieces.push_back(any_piece());
        }
        const Path built(path);
        EXPECT_THAT(built.spline().curve().kinks(), IsEmpty());
        EXPECT_LT(worst_step(built), path.closed ? 10 : 1);
        EXPECT_TRUE(is_near(end_of(built).up, built.closed() ? built.frame_at(0).up : y_axis));
    });
}

TEST(Pieces, CloseExactlyOrByASmoothSpan) {
    const TrackPiece straight{.length = 50};
    const TrackPiece turn{.type = PieceType::turn, .angle = 180, .radius = 20};
    EXPECT_NEAR(track({straight, turn, straight, turn}, true).length(), 100 + 40 * pi, 1e-5);
    EXPECT_NEAR(track({straight, turn, {.length = 50.002}, turn}, true).length(), 100 + 40 * pi, 0.01);
    EXPECT_NEAR(track({straight, turn, straight}, true).length(), 100 + 40 * pi, 1);
    EXPECT_THAT(track({straight}, true).spline().curve().kinks(), IsEmpty());
}

TEST(Pieces, ThatJustMissTheirStartAreBentOntoIt) {
    const TrackPiece straight{.length = 20};
    const PathDescription oval{.closed = true,
                               .pieces = {{.type = PieceType::turn, .angle = 180, .radius = 10},
                                          straight,
                                          {.type = PieceType::turn, .angle = 180.1, .radius = 10.02},
                                          straight}};
    EXPECT_LT(Path(oval).spline().curve().max_curvature(), 0.101);
    EXPECT_THAT(Path(oval).spline().curve().kinks(), IsEmpty());
    EXPECT_NEAR(Path(oval, {.length = 1000}).length(), 1000, 1e-5);
}

TEST(BankSpeed, CancelsTheSidewaysForce) {
    EXPECT_NEAR(degrees(std::asin(Path(helix(50), {.bank_speed = 20}).frame_at(7).left.y)), 39.2066, 1e-3);
    const Path climbing(helix(30, 60, 2), {.bank_speed = 15});
    const Station at = climbing.spline().at(climbing.length() / 2);
    EXPECT_NEAR(glm::dot(at.curvature * 15.0 * 15.0 + y_axis * 9.80665, at.left), 0, 0.01);
}

TEST(BankSpeed, EasesIntoASuddenBendAndNeverFlipsALoop) {
    const Path path({.pieces = {{.length = 50},
                                {.type = PieceType::turn, .angle = 180, .radius = 30},
                                {.length = 50},
                                {.type = PieceType::loop, .height = 30}}},
                    {.bank_speed = 12});
    EXPECT_LT(worst_step(path), 0.2);
    EXPECT_NEAR(path.frame_at(5).left.y, 0, 1e-9);
    EXPECT_LT(path.frame_at(100).left.y, -0.4);
}

using PieceFiles = Workspace;

TEST_F(PieceFiles, ErrorsNameThePieceAndTheKey) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {R"("type": "tun")", {"pieces[0].type", "'turn'"}},
        {R"("type": "turn", "angle": 90)", {"pieces[0]", "'radius' is missing"}},
        {R"("type": "turn", "angle": 90, "radius": -1)", {"pieces[0].radius", "above 0"}},
        {R"("type": "turn", "angle": 90, "radius": 10, "transition": 16)", {"pieces[0].transition", "15.708"}},
        {R"("type": "turn", "angle": 1e9, "radius": 10)", {"limit"}},
        {R"("type": "straight", "length": 5, "rise": 1)", {"'rise' is not known"}},
        {R"("type": "corkscrew", "length": 5, "radius": 1, "turns": 0.5)", {"pieces[0].turns", "whole"}},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(mentions(error_of([&] { load("bad.json", "{\"pieces\": [{" + bad.first + "}]}"); }), bad.second));
    }
}

// The example may never change: it stands for the files that users keep.
TEST_F(PieceFiles, Version1StillOpensWhole) {
    const Path path = load("p.json", read(project() / "tests/frozen/pieces-version-1.json"));
    const double loop_reach = 2 * 10 * 0.3739828334 / 0.5048545941;  // The Fresnel integrals to a half turn.
    EXPECT_TRUE(is_near(end_of(path).position, {22, 5, 105 + loop_reach}));
}

}  // namespace

}  // namespace splinecast
