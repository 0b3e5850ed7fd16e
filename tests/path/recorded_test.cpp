// Paths as recorders and drawing programs leave them.
#include <random>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "path/spline/spline.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

/// Northward and level, with a fix every 5 m.
std::vector<Vec3> walk(int fixes) {
    std::vector<Vec3> all;
    all.reserve(static_cast<std::size_t>(fixes));
    for (int i = 0; i < fixes; ++i) {
        all.emplace_back(0, 5 * i, 500);
    }
    return all;
}

const Vec3 lost(NAN, 0, 0);

class Recorded : public Workspace {
protected:
    static void expect_upright(const Path& path) {
        for (const double distance : path.spline().curve().step_distances()) {
            const Frame frame = path.frame_at(distance);
            ASSERT_GT(frame.up.y, -1e-6) << distance;
            ASSERT_NEAR(frame.left.y, 0, 1e-6) << distance;
            ASSERT_TRUE(is_near(glm::cross(frame.left, frame.up), frame.forward)) << distance;
        }
    }

    static std::string as_geojson(const std::string& coordinates) {
        return R"({"type": "LineString", "coordinates": [)" + coordinates + "]}";
    }
};

TEST_F(Recorded, StaysUprightThroughAnyStopOrReturn) {
    check_property(40, [] {
        std::vector<Vec3> fixes = walk(6);
        const bool keeps_to_its_line = any_flag();
        for (int i = any_whole(1, 6); i > 0; --i) {
            fixes.push_back(fixes.back() +
                            Vec3(keeps_to_its_line ? 0 : any_whole(-2, 2), any_whole(-2, 2), any_whole(-2, 2)));
        }
        const Vec3 way(0, any_flag() ? 10 : -10, 0);
        fixes.insert(fixes.end(), {fixes.back() + way, fixes.back() + way * 2.0, fixes.back() + way * 3.0});
        const Path path = load("track.gpx", as_gpx(fixes), {.path = {.closed = false}});
        expect_upright(path);
        EXPECT_TRUE(is_near(path.frame_at(path.length()).up, y_axis, 1e-3));
    });
}

TEST_F(Recorded, KeepsItsLeftWhereItGoesStraightUp) {
    const Path lift(through({{0, 0, 0}, {9, 0, 0}, {9, 5, 0}, {9, 9, 0}, {18, 9, 0}}, Interpolation::linear),
                    {.frame = FrameMode::road});
    expect_upright(lift);
    EXPECT_TRUE(is_near(lift.frame_at(15).left, -z_axis));
}

TEST_F(Recorded, IsARoadOnTerrainAndOtherwiseDoubtedIfATableTurnsOver) {
    write("back.csv", "x,y,z\n0,0,0\n0,0,20\n0,0,40\n0,1,39.5\n0,1,20\n0,1,-20\n");
    write("ground.obj", ground(200, 1, [](double, double) { return 0; }));
    EXPECT_TRUE(mentions(run("extrude back.csv --profile flat:1 --strict --allow fold -o out.glb", 3).err,
                         {"[doubt]", "back.csv", "--frame road"}));
    for (const char* job :
         {"extrude back.csv --profile flat:1 --frame road", "extrude back.csv --profile flat:1 --frame level",
          "extrude back.csv --profile flat:1 --terrain ground.obj", "extrude back.csv --profile circle:0.01"}) {
        run(fmt::format("{} --strict --allow fold -o out.glb", job));
    }
    Diagnostics diagnostics;
    const Path draped =
        drape(load("back.csv", read("back.csv")), {read_terrain("ground.obj", {}, diagnostics)}, diagnostics);
    EXPECT_EQ(draped.spline().frame_mode(), FrameMode::road);
}

TEST_F(Recorded, ACoastersLoopInATableStillGoesOver) {
    write(
        "loop.json",
        R"({"pieces": [{"type": "straight", "length": 20}, {"type": "loop", "height": 20, "shift": 3}, {"type": "straight", "length": 20}]})");
    run("sample loop.json --step 1 -o loop.csv");
    const Path loop = load("loop.csv", read("loop.csv"), {.columns = "_,x,y,z"});
    EXPECT_LT(loop.frame_at(loop.length() / 2).up.y, -0.95);
    run("extrude loop.csv --columns _,x,y,z --profile flat:1 --strict -o out.glb");
}

TEST_F(Recorded, DropsLostFixesAndAbsurdHeightsAnywhere) {
    check_property(60, [] {
        std::vector<Vec3> fixes = walk(30);
        const int where = std::array{0, 30, any_whole(1, 29)}.at(static_cast<std::size_t>(any_whole(0, 2)));
        const bool spoils_heights = any_flag();
        for (int i = 0, count = any_whole(1, 4); i < count; ++i) {
            if (spoils_heights) {
                fixes.at(static_cast<std::size_t>((where + i) % 30)).z =
                    std::array{0, -9999, 32767}.at(static_cast<std::size_t>(any_whole(0, 2)));
            } else {
                fixes.insert(fixes.begin() + where, any_flag() ? lost : Vec3(any_number(1e5, 3e6), 0, 500));
            }
        }
        write("track.gpx", as_gpx(fixes));
        Diagnostics diagnostics;
        const Path path = read_path("track.gpx", {}, diagnostics);
        EXPECT_TRUE(is_near(path.spline().curve().bounds(), {{0, 500, -145}, {0, 500, 0}}, 0.01));
        EXPECT_THAT(diagnostics.guesses, testing::Contains(AllOf(HasSubstr("track.gpx"), HasSubstr("dropped"))));
        EXPECT_THAT(diagnostics.warnings, IsEmpty());
    });
}

TEST_F(Recorded, NeverTrustsAnImpossibleHeightOverTheSea) {
    for (const std::size_t where : {0, 12, 25}) {
        std::vector<Vec3> fixes = walk(30);
        for (std::size_t i = 0; i < fixes.size(); ++i) {
            fixes[i].z = i >= where && i < where + 5 ? -9999 : 0;
        }
        const Box bounds = load("sea.gpx", as_gpx(fixes)).spline().curve().bounds();
        EXPECT_TRUE(is_near(bounds, {{0, 0, -145}, {0, 0, 0}}, 0.01)) << where;
    }
}

TEST_F(Recorded, DropsALostFixFromEveryGeographicFormat) {
    EXPECT_NEAR(load("a.geojson", as_geojson("[7,45], [7,45.001], [0,0], [0,0], [0,0], [0,0]")).length(), 111.13, 0.01);
    EXPECT_NEAR(load("a.geojson", as_geojson("[0,0], [7,45], [0,0], [7,45.001]")).length(), 111.13, 0.01);
    EXPECT_NEAR(load("a.csv", "lon,lat\n7,45\n0,0\n7,45.001\n").length(), 111.13, 0.01);
}

TEST_F(Recorded, KeepsTheLongLegsAndSteepEndsOfADrawnLine) {
    EXPECT_NEAR(load("leg.geojson", as_geojson("[7,45], [7,45.0001], [7,45.0002], [7,45.5]")).length(), 55'568, 10);
    EXPECT_NEAR(load("spur.geojson", as_geojson("[7,45], [7,45.0001], [7,45.02], [7,45.0002], [7,45.0003]")).length(),
                4434, 10);
    EXPECT_NEAR(load("drone.geojson", as_geojson("[7,45,0], [7,45,120], [7,45.001,120], [7,45.002,120]")).length(),
                342.26, 0.1);
}

TEST_F(Recorded, SmoothingRemovesTheKnotOfAnyStop) {
    check_property(20, [] {
        std::vector<Vec3> fixes = walk(41);
        std::mt19937 random(static_cast<unsigned>(any_whole(0, 1000)));
        const auto jitter = [&] { return static_cast<double>(random() % 601) / 100 - 3; };
        const int where = any_whole(0, 40);
        for (int i = any_whole(10, 300); i > 0; --i) {
            fixes.insert(fixes.begin() + std::max(1, where), {jitter(), 5 * where + jitter(), 500 + jitter() / 3});
        }
        const Path path = load("track.gpx", as_gpx(fixes), {.path = {.smooth = 30}});
        EXPECT_LT(path.spline().curve().max_curvature(), 1.0 / 20);
        EXPECT_NEAR(path.length(), 200, 1);
    });
}

TEST_F(Recorded, SmoothingKeepsAHairpinThatIsLargerThanItsWiggles) {
    EXPECT_NEAR(load("u.json", hairpin(180, 12, 60), {.path = {.smooth = 20}}).length(), 120 + 12 * pi, 1.5);
}

TEST_F(Recorded, ALapThatOverrunsItsStartClosesForward) {
    for (const auto& [overrun, closed] :
         {std::pair{0.7, std::optional<bool>()}, {0.02, std::nullopt}, {-0.05, std::nullopt}, {6.4, true}}) {
        std::string table = "x,y\n";
        for (int i = 0; i <= 60; ++i) {
            const double angle = i * full_turn / (60 - overrun);
            table += fmt::format("{},{}\n", (50 + angle / 20) * std::cos(angle), (50 + angle / 20) * std::sin(angle));
        }
        const Path lap = load("lap.csv", table, {.path = {.closed = closed}});
        EXPECT_TRUE(lap.closed());
        EXPECT_NEAR(lap.length(), full_turn * 50.157, 0.1) << overrun;
        EXPECT_LT(lap.spline().curve().max_curvature(), 1.0 / 2) << overrun;
    }
}

TEST_F(Recorded, AnSvgClosesOverAMissThatRoundingExplainsAndNoOther) {
    const auto drawn = [](const std::string& data) { return load("a.svg", "<svg><path d='" + data + "'/></svg>"); };
    for (const char* ring : {"M100,50c27.6,0,50,22.4,50,50s-22.4,50-50,50s-50-22.4-50-50S72.5,50,100.1,50z",
                             "m10 0c0 5.52-4.48 10-10 10s-10-4.48-10-10 4.48-10 10-10 10.01 4.48 10.01 10z"}) {
        EXPECT_EQ(drawn(ring).spline().point_count(), 4);
        EXPECT_THAT(drawn(ring).corners(), IsEmpty());
    }
    EXPECT_NEAR(drawn("M0 0h1000v1H0z").length(), 2002, 1e-9);
    EXPECT_NEAR(drawn("M0 0h100v.1H0z").length(), 200.2, 1e-9);
    EXPECT_EQ(drawn("M0 0.2L0 50L100 50L100 0L0.2 0z").corners().size(), 5);
}

}  // namespace
}  // namespace splinecast
