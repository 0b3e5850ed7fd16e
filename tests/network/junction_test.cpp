// Junctions in plan, against closed forms.
#include <gmock/gmock.h>

#include "support/roads.hpp"
#include "support/survey.hpp"

namespace splinecast {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

/// What an arc adds to a corner between two straight kerbs.
double corner_area(double radius, double angle = pi / 2) {
    return radius * radius * (1 / std::tan(angle / 2) - (pi - angle) / 2);
}

class JunctionPlans : public Roads {
protected:
    /// Checks that the paving is one sheet with so many outlines, and gives it.
    Soup sheet(std::size_t borders, const std::string& more = "") const {  // NOLINT(modernize-use-nodiscard)
        Soup road = model(paving + more);
        EXPECT_EQ(road.borders(), borders);
        EXPECT_EQ(road.area_facing_down(), 0);
        EXPECT_LT(Survey(road).doubled_area(), 0.01);
        EXPECT_EQ(road.flat_count(), 0);
        return road;
    }
};

TEST_F(JunctionPlans, CrossroadsHasFourArcsOfTheRadiusAsked) {
    write_roads(crossroads());
    for (const double radius : {0.0, 1.5, 4.0, 20.0}) {
        const Soup road = sheet(1, "--corner-radius " + std::to_string(radius));
        EXPECT_NEAR(road.area(), 1600 - 64 + 4 * corner_area(radius), 0.01 + radius / 25);
        EXPECT_THAT(arms(), ElementsAre(4));
        EXPECT_THAT(warnings(), IsEmpty());
    }
    const auto position = read_json("report.json")["junctions"][0]["position"].get<std::vector<double>>();
    EXPECT_THAT(position, testing::Pointwise(testing::DoubleNear(1e-9), {0, 0, 0}));
}

TEST_F(JunctionPlans, SkewSideStreetOfAnotherWidthHasBothItsArcs) {
    const double angle = radians(50);
    write_roads({crossroads()[0], {{{0, 0, 0}, {60 * std::cos(angle), 0, 60 * std::sin(angle)}}, 5}});
    const double street = 5 * (60 - 4 / std::sin(angle));
    EXPECT_NEAR(sheet(1).area(), 800 + street + corner_area(4, angle) + corner_area(4, pi - angle), 0.15);
    EXPECT_THAT(arms(), ElementsAre(3));
}

TEST_F(JunctionPlans, WideStreetDoesNotStickOutThroughTheLaneThatItEndsOn) {
    write_roads({{crossroads()[0].points, 3}, {{{0, 0, 0}, {40, 0, 40}}, 14}});
    EXPECT_NEAR(sheet(1).bounds().min.z, -1.5, 1e-3);
}

TEST_F(JunctionPlans, EndsMeetWithinTheSnapAndNoFurther) {
    write_roads({{crossroads()[0].points, 2}, {{{0, 0, 3}, {0, 0, 50}}, 2}});
    EXPECT_NEAR(sheet(2).area(), 200 + 94, 1e-3);
    EXPECT_THAT(arms(), IsEmpty());
    EXPECT_NEAR(sheet(1, "--snap 3").area(), 200 + 98 + 2 * corner_area(4), 0.15);
    EXPECT_THAT(arms(), ElementsAre(3));
}

TEST_F(JunctionPlans, ThreeEndsGetAMitreOnTheirOuterCorner) {
    write_roads({{{{0, 0, 0}, {50, 0, 0}}}, {{{0, 0, 0}, {0, 0, 50}}}, {{{40, 0, 40}, {0, 0, 0}}}});
    EXPECT_EQ(Survey(sheet(1)).hits({-3.9, 0, -3.8}).size(), 1);
}

TEST_F(JunctionPlans, JunctionsWithNoRoomBetweenThemBecomeOne) {
    const auto stagger = [&](double apart) {
        write_roads({crossroads()[0], {{{0, 0, 0}, {0, 0, 40}}}, {{{apart, 0, 0}, {apart, 0, -40}}}});
        EXPECT_NEAR(sheet(1).area(), 800 + 2 * 8 * 36 + 4 * corner_area(4), 0.15);
        return arms();
    };
    EXPECT_THAT(stagger(3), ElementsAre(4));
    EXPECT_THAT(stagger(15), ElementsAre(4));
    EXPECT_THAT(stagger(20), ElementsAre(3, 3));
}

TEST_F(JunctionPlans, RoundaboutKeepsItsIsland) {
    for (const double radius : {6.0, 25.0}) {
        write_roads({ring(radius, 16, 6),
                     {{{radius, 0, 0}, {60, 0, 0}}, 6},
                     {{{-60, 0, 0}, {-radius, 0, 0}}, 6},
                     {{{0, 0, radius}, {0, 0, 60}}, 6}});
        EXPECT_THAT(Survey(sheet(2)).hits({radius - 3.3, 0, 0.1}), IsEmpty());
        EXPECT_EQ(arms().size(), radius < 10 ? 1 : 3);
    }
}

TEST_F(JunctionPlans, CarriagewaysThatOverlapArePavedAsOneAndThoseApartKeepTheirMedian) {
    write_roads({crossroads()[0], {{{50, 0, 7}, {-50, 0, 7}}}});
    EXPECT_NEAR(sheet(1).area(), 100 * 15, 0.01);
    write_roads({crossroads()[0], {{{50, 0, 9}, {-50, 0, 9}}}, crossroads()[1]});
    EXPECT_THAT(Survey(sheet(1)).hits({7, 0, 4.5}), IsEmpty());
    EXPECT_THAT(arms(), ElementsAre(6));
}

TEST_F(JunctionPlans, PathMeetsItself) {
    write_roads({{{{-50, 0, 0}, {40, 0, 0}, {40, 0, 40}, {0, 0, 40}, {0, 0, -50}}}});
    EXPECT_NEAR(sheet(2).area(), 8 * 260 - 64 + 4 * corner_area(4), 0.15);
    EXPECT_THAT(arms(), ElementsAre(4));
}

TEST_F(JunctionPlans, HeightsAndTagsPartRoads) {
    std::vector<Road> roads = crossroads();
    roads[1].points = {{0, 2.5, -50}, {0, 2.5, 50}};
    write_roads(roads);
    EXPECT_NEAR(sheet(2).area(), 1600, 1e-3);
    EXPECT_THAT(warnings(), IsEmpty());
    for (const nlohmann::json& tags : {nlohmann::json{{"bridge", "yes"}}, {{"tunnel", "yes"}}, {{"layer", "1"}}}) {
        roads = crossroads();
        roads[0].tags = tags;
        write_roads(roads);
        EXPECT_NEAR(model(paving).area(), 1600, 1e-3);
        EXPECT_THAT(warnings(), ElementsAre("grade"));
        const Soup lifted = sheet(2, "--headroom 3 --max-grade 12");
        const std::vector<Soup::Corner> decks = Survey(lifted).hits({3.9, 0, 0.1});
        ASSERT_EQ(decks.size(), 2);
        EXPECT_GE(decks[0].position.y - decks[1].position.y, 3);
        EXPECT_EQ(tops(lifted, {{8, 0.1}})[0] > 2, !tags.contains("tunnel"));
    }
}

TEST_F(JunctionPlans, BridgeThatIsShorterThanTheRoadBeneathIsWideStillPassesOver) {
    write_roads({{crossroads()[1].points, 14},
                 {{{-90, 0, 0}, {-5, 0, 0}}},
                 {{{-5, 0, 0}, {5, 0, 0}}, 8, {{"bridge", "yes"}}},
                 {{{5, 0, 0}, {90, 0, 0}}}});
    EXPECT_GE(tops(sheet(2, "--headroom 5"), {{6.9, 0.1}})[0], 5);
    EXPECT_THAT(arms(), IsEmpty());
}

TEST_F(JunctionPlans, RoadThatClimbsOffAnotherGetsASimplerShapeAndLeavesNoHole) {
    write_roads({{{{-50, 0, 0}, {400, 0, 0}}}, {{{0, 0, 0}, {400, 16, 3}}}});
    const Soup road = model(paving);
    EXPECT_THAT(warnings(), ElementsAre("junction"));
    EXPECT_EQ(road.area_facing_down(), 0);
    const Survey survey(road);
    for (int x = -49; x < 399; ++x) {
        EXPECT_FALSE(survey.hits({x + 0.3, 0, 0.1}).empty()) << x;
    }
    EXPECT_THAT(run(std::string(paving) + "-o out.glb --strict", 3).err, HasSubstr("[junction]"));
}

TEST_F(JunctionPlans, JoinedWaysAreMitredAndTheirWidthsEase) {
    write_roads({{{{0, 0, 0}, {60, 0, 0}}, 6}, {{{60, 0, 50}, {60, 0, 0.2}}, 6}, {{{60, 0, 50}, {60, 0, 100}}, 10}});
    const Soup road = model("extrude roads.geojson --width-from width --join --profile flat:1 --fit-width");
    EXPECT_EQ(road.borders(), 1);
    EXPECT_NEAR(road.area(), 6 * 109.9 + 10 * 50, 0.15);
    const Columns rows = table("sample roads.geojson --width-from width --join --step 1 --measures");
    const std::vector<double>& widths = rows.at("width");
    EXPECT_TRUE(std::ranges::is_sorted(widths));
    EXPECT_EQ(widths[95], 6);
    EXPECT_NEAR(widths[110], 8, 0.15);
    EXPECT_EQ(widths[125], 10);
}

TEST_F(JunctionPlans, WaysAreNotJoinedWhereThereIsAThirdAndARingOfThemCloses) {
    const auto info = [&] { return nlohmann::json::parse(run("info roads.geojson --join --json").out); };
    write_roads({{{{0, 0, 0}, {9, 0, 0}}}, {{{9, 0, 9}, {9, 0, 0}}}, {{{9, 0, 9}, {0, 0, 0}}}});
    EXPECT_EQ(info()["closed"], true);
    write_roads({{{{0, 0, 0}, {9, 0, 0}}}, {{{9, 0, 9}, {9, 0, 0}}}, {{{5, 0, -4}, {15, 0, 6}}}});
    EXPECT_EQ(info()["points"], 6);
}

}  // namespace
}  // namespace splinecast
