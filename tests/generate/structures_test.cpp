// Supports and wires.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/plan.hpp"
#include "generate/rigid/catenary.hpp"
#include "support/level.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

class Structures : public Level {
protected:
    Structures() {
        write("pier.obj", box({-0.3, -1, -0.3}, {0.3, 3, 0.3}));
        write("deck.json", through({{0, 6, -40}, {0, 6, 40}}));
    }
};

TEST_F(Structures, ASupportReachesFromItsLineToTheGroundAndStandsPlumb) {
    write_grid(100, 2, [](double x, double z) { return z / 5 + x / 10; });
    const std::string job =
        "place deck.json pier.obj --spacing 20 --reach --foot pier.obj --drape none --terrain ground.asc --roll 30 "
        "--offset 2";
    const double x = 2 * std::cos(radians(30));
    std::vector<Vec3> tops;
    std::vector<Vec3> feet;
    for (const double z : {-40, -20, 0, 20}) {  // At 40 the line is under the ground.
        tops.emplace_back(x, 7, z);
        feet.emplace_back(x, z / 5 + x / 10, z);
    }
    EXPECT_TRUE(are_near(places(job, "prop", {0, 3, 0}), tops, 1e-4));
    EXPECT_TRUE(are_near(places(job, "prop", {0, -1, 0}), feet, 1e-4));
    EXPECT_TRUE(are_near(places(job, "foot"), feet, 1e-4));
    EXPECT_TRUE(is_near(Vec3(instances(job, "foot").at(0)[1]), y_axis));
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_NEAR(model("place deck.json pier.obj --count 3 --reach").volume(), 3 * 6 * 0.36, 1e-4);
}

TEST_F(Structures, APierUnderABridgeStandsOnTheValleyAndNotOnTheDeck) {
    write_grid(120, 12, [](double, double z) { return std::min(0.0, std::abs(z) / 2 - 10); });
    write_scene({{"drape", "none"},
                 {"carve", 1},
                 {"bridge_over", 3},
                 {"layers", {{{"kind", "place"}, {"reach", true}, {"where", "bridge"}, {"count", 1}}}}});
    EXPECT_TRUE(are_near(places("build scene.json", "prop"), {{0, -10, 0}}, 1e-3));
}

TEST_F(Structures, ASupportWithNoGroundIsLeftOutWithAWarning) {
    write_grid(50, 2, [](double, double) { return 0; });
    EXPECT_EQ(places("place deck.json --spacing 20 --reach --drape none --terrain ground.asc", "prop").size(), 3);
    EXPECT_THAT(warnings(), ElementsAre("terrain", "terrain"));
    write("flat.obj", sheet(1, 1));
    EXPECT_THAT(run("place deck.json flat.obj --count 2 --reach -o out.glb", 1).err, HasSubstr("flat in y"));
}

TEST_F(Structures, SupportsThatAvoidTheEnvelopePassItsCheck) {
    write("track.json", R"({"points": [[0, 3, 0]], "pieces": [{"type": "loop", "height": 20, "shift": 4},
        {"type": "corkscrew", "length": 50, "radius": 3}, {"type": "turn", "angle": 600, "radius": 12, "rise": 9, "bank": 40}]})");
    const std::string job = "place track.json pier.obj --reach --offset 0,-0.6 --spacing 2";
    const std::string check = "check track.json --envelope 2,2 --against supports.glb";
    run(job + " -o supports.glb");
    run(check, 3);
    run(job + " --avoid 2,2 -o supports.glb");
    run(check);
    EXPECT_GT(places(job + " --avoid 2,2", "prop").size(), places(job, "prop").size() / 2);
}

TEST_F(Structures, ASupportDoesNotAvoidItsOwnBankedSlope) {
    write("slope.json", through({{0, 5, 0}, {0, 35, 40}}));
    const std::string job = "place slope.json pier.obj --reach --count 9 --roll 40 --avoid 3,3";
    EXPECT_EQ(places(job, "prop").size(), 9);
    EXPECT_THAT(run(job + " -o out.csv").err, HasSubstr("9 supports kept with a top corner"));
    EXPECT_THAT(run(job + " --offset 0,-1 -o out.csv").err, Not(HasSubstr("support")));
    EXPECT_THAT(table("place deck.json pier.obj --reach --count 9 --offset 0,5 --avoid 2,2"), IsEmpty());
}

TEST_F(Structures, ASupportKnowsItsOwnTrackHoweverAnotherLayerSpellsIt) {
    write("slope.json", through({{0, 5, 0}, {0, 35, 40}}));
    for (const char* spelling :
         {R"("path": "./slope.json")", R"("select": "all")", R"("path": [[0, 5, 0], [0, 35, 40]])", R"("smooth": 5)"}) {
        write("scene.json", fmt::format(R"({{"version": 1, "path": "slope.json", "layers": [
            {{"kind": "extrude", "profile": "flat:1", {}}},
            {{"kind": "place", "mesh": "pier.obj", "reach": true, "count": 9, "avoid": [3, 3]}}]}})",
                                        spelling));
        EXPECT_EQ(places("build scene.json", "prop").size(), 9) << spelling;
    }
}

TEST_F(Structures, ACoarseToleranceKeepsShortSupports) {
    write_grid(100, 2, [](double, double) { return 5.1; });
    EXPECT_EQ(
        places("place deck.json --count 6 --reach --drape none --terrain ground.asc --tolerance 0.5", "prop").size(),
        6);
}

TEST_F(Structures, SupportsAvoidTheScenesOtherRoadsAndNeedNoneOnABed) {
    write_grid(120, 2, [](double, double) { return 3; });
    write_scene(nlohmann::json::parse(R"({"carve": 1, "layers": [{"kind": "place", "reach": true, "count": 5},
        {"kind": "place", "path": [[-20, 12, 0], [20, 12, 0]], "drape": "none", "reach": true, "avoid": [6, 2], "count": 3,
         "foot": "pier.obj", "jitter_scale": [2, 3]}]})"));
    EXPECT_TRUE(are_near(places("build scene.json", "prop"), {{-20, 3, 0}, {20, 3, 0}}, 1e-4));
    EXPECT_TRUE(are_near(places("build scene.json", "foot", y_axis), {{-20, 4, 0}, {20, 4, 0}}, 1e-4));
}

TEST(Catenaries, MeetTheirEndsAndTheirSagAndObeyTheChainsEquation) {
    check_property(200, [] {
        const Vec3 start = any_vector(50);
        const Vec3 way(any_number(1, 60), any_number(-40, 40), any_number(-60, 60));
        const double sag = any_number(0.01, 30);
        const Catenary wire(start, start + way, sag);
        EXPECT_TRUE(is_near(wire.position(0), start));
        EXPECT_TRUE(is_near(wire.position(1), start + way));
        EXPECT_TRUE(is_near(wire.position(0.5), start + way / 2.0 - y_axis * sag));
        // Along a chain, the inverse hyperbolic sine of the slope changes at an even rate.
        const auto angle = [&](double share) {
            const double step = 1e-6;
            return std::asinh((wire.position(share + step).y - wire.position(share - step).y) /
                              (2 * step * glm::length(in_plan(way))));
        };
        EXPECT_NEAR(angle(0.3) - angle(0.1), angle(0.9) - angle(0.7), 1e-5);
        const double chords = wire.chords_for(0.01);
        for (int i = 0; i < chords; ++i) {
            const Vec3 from = wire.position(i / chords);
            const Vec3 along = glm::normalize(wire.position((i + 1) / chords) - from);
            EXPECT_LE(glm::length(perpendicular_to(along, wire.position((i + 0.5) / chords) - from)), 0.0101);
        }
    });
}

TEST_F(Structures, WiresAreSolidsThatHangFromEachPostsFrame) {
    const Soup one = model("fence deck.json --count 1 --wire 1,8 --sag 2 --wire-radius 0.5 --tolerance 0.001");
    EXPECT_TRUE(one.is_watertight());
    EXPECT_NEAR(one.volume(), pi * 0.25 * (80 + 8.0 * 4 / (3 * 80)), 0.15);
    EXPECT_LT(one.worst_normal(), 5);
    EXPECT_NEAR(one.bounds().min.y, 11.5, 1e-3);
    const Soup sides =
        model("fence deck.json --spacing 20 --side both --offset 3 --wire 1,8 --wire 2,8 --chunk-length 40");
    EXPECT_TRUE(is_near(sides.bounds(), {{-5.01, 13.99, -40}, {5.01, 14.01, 40}}));
}

TEST_F(Structures, PostsStandAtThePathsOwnPointsAndBisectItsCorners) {
    const std::vector<Vec3> points{{0, 0, 0}, {0, 0, 30}, {4, 0, 70}, {40, 0, 80}};
    write("curve.json", through(points));
    EXPECT_TRUE(are_near(places("fence curve.json --posts-at-points", "post"), points));
    EXPECT_TRUE(are_near(places("fence curve.json --posts-at-points --smooth 10", "post"), points, 0.1));
    EXPECT_EQ(places("fence curve.json --posts-at-points --spacing 10", "post").size(), 1 + 3 + 4 + 4);
    write("pieces.json", hairpin(90, 10));
    EXPECT_TRUE(are_near(places("fence pieces.json --posts-at-points --from 5", "post"),
                         {{0, 0, 5}, {0, 0, 20}, {10, 0, 30}, {30, 0, 30}}));
    write("square.json", through({{0, 0, 0}, {0, 0, 20}, {20, 0, 20}, {20, 0, 0}}, Interpolation::linear, true));
    const double inset = std::sqrt(0.5);
    EXPECT_TRUE(is_near(model("fence square.json --posts-at-points --wire 1,5").bounds(),
                        {{inset, 5, inset}, {20 - inset, 5, 20 - inset}}, 0.02));
}

TEST_F(Structures, AWireThatDipsIntoAHillIsWarnedOf) {
    write_grid(100, 10, [](double, double z) { return std::max(0.0, 5 - std::abs(z) / 4); });
    model("fence deck.json --count 1 --wire 0,6 --sag 0.5 --terrain ground.asc");
    EXPECT_THAT(warnings(), IsEmpty());
    model("fence deck.json --count 1 --wire 0,6 --sag 1.5 --terrain ground.asc");
    EXPECT_THAT(warnings(), ElementsAre("terrain"));
}

}  // namespace
}  // namespace splinecast
