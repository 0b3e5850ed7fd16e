// Networks that are seldom drawn on purpose: tiny, doubled, banked, or split between layers.
#include <numeric>

#include <gmock/gmock.h>

#include "support/roads.hpp"
#include "support/survey.hpp"

namespace splinecast {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class AwkwardNetworks : public Roads {
protected:
    static Road side_street(double end = 0) { return {{{0, 0, 40}, {0, 0, end}}, 8, {{"name", "side"}}}; }

    static nlohmann::json filler(const nlohmann::json& more = nlohmann::json::object()) {
        nlohmann::json layer{{"kind", "extrude"}, {"profile", "flat:6"}, {"fit_width", true}};
        layer.update(more);
        return layer;
    }

    /// Writes `scene.json`: a road along x with this roll, and a street that ends on it from +z, both 8 m wide.
    static void write_tee(double roll, const nlohmann::json& layers) {
        const auto point = [](double x, double z, double own_roll) {
            return nlohmann::json{{"position", {x, 0, z}}, {"roll", own_roll}};
        };
        const nlohmann::json paths{{{"name", "main"}, {"points", {point(-50, 0, roll), point(50, 0, roll)}}},
                                   {{"name", "side"}, {"points", {point(0, 40, 0), point(0, 0, 0)}}}};
        write("scene.json",
              nlohmann::json{{"path", paths}, {"width", 8}, {"junctions", true}, {"layers", layers}}.dump());
    }
};

TEST_F(AwkwardNetworks, PavementOfARingIsTheSameWhereverTheRingStarts) {
    std::vector<Vec3> corners{{0, 0, 0}, {100, 0, 0}, {100, 0, 100}, {0, 0, 100}};
    for (int start = 0; start < 8; ++start) {
        std::ranges::rotate(corners, corners.begin() + 1);
        Road block{corners};
        block.points.push_back(corners.front());
        if (start >= 4) {
            std::ranges::reverse(block.points);
        }
        write_roads({block, {{{50, 0, -40}, {50, 0, 0}}}});
        const double length = 4 * 110 + 4 * 90 - 16 + 2 * (32 + 3 * pi / 2);
        EXPECT_NEAR(model(pavement).area(), 2 * length, 0.15) << start;
    }
}

TEST_F(AwkwardNetworks, RingThatIsSmallForItsWidthIsPavedWithinItsOwnReach) {
    for (const double size : {3.0, 4.0, 10.0}) {
        for (const double width : {1.0, 4.0, 6.0}) {
            write_roads({{{{0, 0, -size}, {size, 0, 2 * size}, {2 * size, 0, size}, {0, 0, -size}}, width}});
            const Soup road = model(paving);
            EXPECT_GT(road.area(), 2 * size * size * std::min(1.0, width / size));
            EXPECT_LT(glm::distance(road.bounds().min, road.bounds().max), 4 * size + 4 * width);
            EXPECT_LT(Survey(road).doubled_area(), 0.01) << size << ' ' << width;
        }
    }
}

TEST_F(AwkwardNetworks, PathsWithNoLengthInPlanGiveAnErrorAndNoModel) {
    const Road upright{{{0, 0, 0}, {0.002, 5, 0}}};
    write_roads({upright, upright, upright});
    EXPECT_THAT(run(std::string(paving) + "-o out.glb", 1).err, HasSubstr("no triangles"));
}

TEST_F(AwkwardNetworks, RoadDrawnTwiceIsPavedOnce) {
    write_roads({crossroads()[0], crossroads()[0], side_street(), {{{20, 0, 0}, {40, 0, 0}}}});
    const Soup road = model(paving);
    EXPECT_NEAR(road.area(), 800 + 8 * 36 + 2 * 16 * (1 - pi / 4), 0.1);
    EXPECT_EQ(road.borders(), 1);
}

TEST_F(AwkwardNetworks, EndJustShortOfAnothersEdgeMeetsIt) {
    write_roads({crossroads()[0], side_street(4.2)});
    EXPECT_NEAR(model(paving).area(), 800 + 8 * 36 + 2 * 16 * (1 - pi / 4), 0.1);
    EXPECT_THAT(arms(), ElementsAre(3));
}

TEST_F(AwkwardNetworks, WayShorterThanTheSnapIsJoinedToBothItsNeighbours) {
    write_roads({{{{-50, 0, 0}, {0, 0, 0}}}, {{{0, 0, 0}, {0.3, 0, 0}}}, {{{0.3, 0, 0}, {40, 0, 0}}}});
    const Soup road = model("extrude roads.geojson --join --profile flat:8");
    EXPECT_NEAR(road.area(), 720, 1e-3);
    EXPECT_EQ(road.borders(), 1);
}

TEST_F(AwkwardNetworks, BridgeThatEndsOnARoadAwayFromItsPointsIsWarnedOf) {
    Road bridge = side_street();
    bridge.tags["bridge"] = "yes";
    write_roads({crossroads()[0], bridge});
    EXPECT_THAT(run(std::string(paving) + "-o out.glb").err, HasSubstr("give both a point where one ends"));
}

TEST_F(AwkwardNetworks, PavementReachesIntoAnAcuteCornerOfItsOwnRoad) {
    write_roads({{{{-60, 0, 0}, {0, 0, 0}, {-4, 0, 40}}, 6}});
    const double alone =
        model("extrude roads.geojson --width-from width --side both --offset 1 --profile flat:2").area();
    EXPECT_NEAR(model(pavement).area(), alone, 1e-3);
}

TEST_F(AwkwardNetworks, IslandThatIsTooSmallForAPavementGetsNone) {
    for (const double tip : {14.0, 14.2, 14.4, 14.6, 15.0}) {
        write_roads({{{{-3.7, 0, -13}, {0.2, 0, 19.6}, {11.2, 0, 43.7}}, 7.8},
                     {{{-11.8, 0, 11.3}, {tip, 0, 20.8}, {-12.6, 0, 35.8}}, 6}});
        const Soup road = model(paving);
        EXPECT_EQ(road.borders(), 2) << tip;
        EXPECT_EQ(share_on(road, model(pavement)), 0) << tip;
    }
}

TEST_F(AwkwardNetworks, MedianKeepsASetBackWallThatFitsOnIt) {
    const auto along = [](double z) { return Road{{{-30, 0, z}, {30, 0, z}}, 6}; };
    const auto across = [](double x) { return Road{{{x, 0, -40}, {x, 0, 40}}, 6}; };
    write_roads({along(-6), along(6), across(-28), across(28)});
    const Soup walls =
        model("extrude roads.geojson --width-from width --junctions --side both --offset 3.2 --profile flat:0.6");
    for (const double z : {-0.4, 0.4}) {
        EXPECT_EQ(Survey(walls).hits({0.1, 0, z}).size(), 1) << z;
    }
}

TEST_F(AwkwardNetworks, ShortWayKeepsItsWidthAndItsNeighbourTakesTheWholeEase) {
    for (const Vec3 end : {Vec3(60, 0, 9), Vec3(62, 0, 0)}) {
        for (const bool is_reversed : {false, true}) {
            Road lane{{{0, 0, 0}, {60, 0, 0}}, 6};
            if (is_reversed) {
                std::ranges::reverse(lane.points);
            }
            write_roads({lane, {{{60, 0, 0}, end}, 10}});
            std::vector<double> widths =
                table("sample roads.geojson --width-from width --join --step 0.5 --measures").at("width");
            std::ranges::sort(widths);
            std::adjacent_difference(widths.begin(), widths.end(), widths.begin());
            // An ease is 1.5 times as steep in its middle as on average, and this one is 19 m long or more.
            EXPECT_LT(*std::max_element(widths.begin() + 1, widths.end()), 0.5 * 1.5 * 4 / 19);
            EXPECT_EQ(model(pavement).borders(), 2);
            EXPECT_THAT(warnings(), IsEmpty());
        }
    }
}

TEST_F(AwkwardNetworks, SteepTaperDoesNotPartItsOwnPavement) {
    write("taper.json", R"({"interpolation": "linear", "points": [
        {"position": [0, 0, 0], "width": 6}, {"position": [30, 0, 0], "width": 6},
        {"position": [40, 0, 0], "width": 12}, {"position": [70, 0, 0], "width": 12}]})");
    const std::string beside = "extrude taper.json --side both --offset 1 --profile flat:2 ";
    const double alone = model(beside).area();
    EXPECT_NEAR(model(beside + "--junctions").area(), alone, 1e-3);
}

TEST_F(AwkwardNetworks, BankedRoadKeepsItsPlaneAndItsRaisedPavementAtASideStreet) {
    const nlohmann::json beside{
        {"kind", "extrude"}, {"name", "pavement"}, {"profile", "flat:2"}, {"side", "both"}, {"offset", {1, 0.1}}};
    for (const double roll : {-10.0, 10.0}) {
        write_tee(roll, {filler({{"name", "road"}}), beside});
        model("build scene.json");
        const Soup road("out.glb", "road");
        EXPECT_EQ(road.borders(), 1);
        const double slope = tops(road, {{40, 1}})[0];
        EXPECT_NEAR(std::abs(slope), std::tan(radians(10)), 1e-4);
        EXPECT_THAT(tops(road, {{0.1, -3}, {0.1, 0}, {0.1, 2}}),
                    testing::Pointwise(testing::DoubleNear(0.03), {-3 * slope, 0.0, 2 * slope}));
        EXPECT_EQ(Soup("out.glb", "pavement").borders(), 3);
    }
}

TEST_F(AwkwardNetworks, WeldedSolidTilesAreWatertightThroughAJunction) {
    write("slab.obj",
          "v -4 0 0\nv 4 0 0\nv 4 -1 0\nv -4 -1 0\nv -4 0 4\nv 4 0 4\nv 4 -1 4\nv -4 -1 4\n"
          "f 1 2 3 4\nf 8 7 6 5\nf 1 5 6 2\nf 2 6 7 3\nf 3 7 8 4\nf 4 8 5 1\n");
    write_roads({crossroads()[0], side_street()});
    const Soup road = model("sweep roads.geojson slab.obj --width-from width --junctions --fit-width --weld");
    EXPECT_TRUE(road.is_watertight());
    EXPECT_NEAR(road.volume(), 800 + 8 * 36 + 2 * 16 * (1 - pi / 4), 0.1);
}

TEST_F(AwkwardNetworks, StackedLayersEachMeetTheArmsAtTheirOwnHeight) {
    nlohmann::json layers;
    for (const double lift : {0, -1}) {
        for (const char* name : {"main", "side"}) {
            layers.push_back(filler({{"select", name}, {"offset", {0, lift}}}));
        }
    }
    write_tee(0, layers);
    const Soup roads = model("build scene.json");
    EXPECT_EQ(roads.borders(), 2);
    EXPECT_NEAR(roads.area(), 2 * (800 + 8 * 36 + 2 * 16 * (1 - pi / 4)), 0.2);
}

TEST_F(AwkwardNetworks, LayersShareAJunctionWhateverTheirTolerancesAndSayWhenTheyCannot) {
    write_tee(0, {filler({{"select", "main"}, {"tolerance", 0.005}}), filler({{"select", "side"}})});
    EXPECT_EQ(Survey(model("build scene.json")).doubled_area(), 0);
    EXPECT_THAT(warnings(), IsEmpty());
    write_tee(0, {filler({{"select", "main"}, {"width", 12}}), filler({{"select", "side"}, {"width", 5}})});
    model("build scene.json");
    EXPECT_THAT(warnings(), Contains("junction"));
}

}  // namespace
}  // namespace splinecast
