// What each kind of layer does at junctions.
#include <numbers>

#include <gmock/gmock.h>

#include "core/plan.hpp"
#include "support/roads.hpp"
#include "support/survey.hpp"

namespace splinecast {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

class JunctionLayers : public Roads {
protected:
    JunctionLayers() { write_roads(crossroads()); }

    static constexpr const char* network = " roads.geojson --width-from width --junctions ";

    static void write_network_scene(const nlohmann::json& layers) {
        write(
            "scene.json",
            nlohmann::json{{"path", "roads.geojson"}, {"width_from", "width"}, {"junctions", true}, {"layers", layers}}
                .dump());
    }
};

TEST_F(JunctionLayers, LayerOnThePathStopsWhereTheArcsStart) {
    EXPECT_NEAR(model(std::string("extrude") + network + "--profile flat:1").area(), 4 * 42, 0.01);
}

TEST_F(JunctionLayers, PavementFollowsTheKerbRoundEachCorner) {
    for (const std::string more : {"", "--face along", "--chunk-length 30"}) {
        const Soup beside = model(pavement + more);
        EXPECT_NEAR(beside.area(), 4 * 2 * (84 + 3 * pi / 2), 0.15) << more;
        EXPECT_EQ(share_on(model(paving), beside), 0);
    }
    EXPECT_EQ(model(pavement).borders(), 4);
    EXPECT_NEAR(model(std::string(pavement) + "--corner-radius 0").area(), 4 * 2 * (92 - 2), 0.01);
}

TEST_F(JunctionLayers, PavementRoundAKerbThatIsTighterThanItsOffsetStaysOffTheRoad) {
    const Soup beside = model(std::string(pavement) + "--corner-radius 0.8");
    EXPECT_NEAR(beside.area(), 4 * (2 * (92 - 2) - 0.64 * (1 - pi / 4)), 0.05);
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(JunctionLayers, OneSideOpensForASideStreetAndKeepsItsDirection) {
    for (const auto& [side, z] : {std::pair{"left", -5.0}, {"right", 5.0}}) {
        const std::vector<Vec3> posts = places(
            std::string("fence") + network + "--only-on name=main --offset 1 --spacing 7 --side " + side, "post");
        ASSERT_EQ(posts.size(), 14);
        for (std::size_t i = 0; i < posts.size(); ++i) {
            EXPECT_NEAR(posts[i].z, z, 1e-3);
            EXPECT_GT(std::abs(posts[i].x), 7.99);
            EXPECT_TRUE(i % 7 == 0 || posts[i].x > posts[i - 1].x);
        }
    }
}

TEST_F(JunctionLayers, RulesAndOffsetsGoByEachRoadsOwnDistances) {
    for (const Vec3& post :
         places(std::string("fence") + network +
                    "--side both --offset-at 0:3 --offset-at 20:1 --where 'distance < 30' --spacing 2",
                "post")) {
        const double along = 50 + std::min(post.x, post.z);
        EXPECT_LT(along, 30.06);
        EXPECT_NEAR(std::abs(std::max(post.x, post.z)), 7 - 2 * ease(std::min(1.0, along / 20)), 0.02);
    }
}

TEST_F(JunctionLayers, SideLayerStopsWhereAnotherRoadIsInItsWay) {
    write_roads({crossroads()[0], {{{-10, 0, 8.5}, {10, 0, 8.5}}, 6}});
    const Soup beside = model(std::string(pavement) + "--only-on name=main");
    EXPECT_NEAR(beside.area(), 2 * (200 - 20), 0.2);
    EXPECT_EQ(share_on(model(paving), beside), 0);
}

TEST_F(JunctionLayers, PropAtADistanceAndARideGoThrough) {
    EXPECT_EQ(places(std::string("place") + network + "--at 50", "prop").size(), 2);
    write_network_scene({{{"kind", "animate"}, {"select", "side"}, {"speed", 10}, {"fps", 1}}});
    EXPECT_THAT(table("build scene.json").at("z"),
                testing::Pointwise(testing::DoubleNear(1e-6), {-50, -40, -30, -20, -10, 0, 10, 20, 30, 40, 50}));
}

TEST_F(JunctionLayers, SolidRoadStaysWatertightThroughItsJunction) {
    for (const std::string more : {"", "--fit whole --uv-length 5"}) {
        const Soup road = model(std::string("extrude") + network + "--profile rect:3,0.5 --fit-width " + more);
        EXPECT_TRUE(road.is_watertight());
        EXPECT_NEAR(road.volume(), 0.5 * (1600 - 64 + 64 - 16 * pi - (more.empty() ? 0 : 2 * 2 * 8)), 0.1);
    }
}

TEST_F(JunctionLayers, CrownAndKerbOfATileRunIntoTheJunction) {
    const Soup road = model("sweep" + std::string(network) + (project() / "samples/road.obj").string() +
                            " --fit-width --keep-edges 0.5");
    EXPECT_EQ(road.borders(), 1);
    const Vec2 on_arc = Vec2(8) - Vec2(4 / std::numbers::sqrt2);
    const std::vector<double> heights = tops(road, {on_arc - 0.005, on_arc - 0.1, {0.01, 0.02}});
    EXPECT_NEAR(heights[0], 0, 0.02);
    EXPECT_NEAR(heights[1], 0.1, 0.005);
    EXPECT_NEAR(heights[2], 0.16, 0.015);
}

TEST_F(JunctionLayers, JunctionHasTheRoadsLookOrItsOwn) {
    const std::string textured = paving + ("--texture " + (project() / "samples/road.png").string());
    const auto uv_at = [](const Soup& road, double x) { return Survey(road).hits({x, 0, 0.3}).at(0).uv; };
    const Soup plain = model(textured);
    EXPECT_EQ(uv_at(plain, -3), uv_at(plain, 2));
    const Soup own =
        model(textured + " --uv-length 2 --junction-texture " + (project() / "samples/hills.png").string());
    EXPECT_NEAR(uv_at(own, 2).x - uv_at(own, -3).x, 2.5, 1e-5);
    run(std::string(paving) + "--junction-color '#FF0000' -o out.gltf");
    EXPECT_EQ(read_json("out.gltf")["materials"].size(), 2);
    EXPECT_THAT(run(std::string(pavement) + "--junction-color '#FF0000' -o out.glb").err,
                HasSubstr("--junction-color has no effect"));
}

TEST_F(JunctionLayers, LayersOnDifferentRoadsFillAJunctionOnceAndMeetEachOther) {
    const auto layer = [](const char* key, const char* value, double lift) {
        return nlohmann::json{
            {"kind", "extrude"}, {"profile", "flat:6"}, {"fit_width", true}, {key, value}, {"offset", {0, lift}}};
    };
    for (const nlohmann::json& first : {layer("only_on", "name=main", 0.2), layer("select", "main", 0.2)}) {
        write_network_scene({first, layer("only_on", "name!=main", 0)});
        const Soup road = model("build scene.json");
        EXPECT_EQ(road.borders(), 1);
        EXPECT_EQ(Survey(road).doubled_area(), 0);
        EXPECT_THAT(arms(), ElementsAre(4));
    }
}

TEST_F(JunctionLayers, OnlyOnChoosesThePartsOfAJoinedPath) {
    write_roads(
        {{{{0, 0, 0}, {30, 0, 0}}}, {{{40, 0, 0}, {30, 0, 0}}, 8, {{"bridge", "yes"}}}, {{{40, 0, 0}, {90, 0, 0}}}});
    const std::string walls = "extrude roads.geojson --join --profile flat:1 --only-on ";
    const Box bounds = model(walls + "bridge").bounds();
    EXPECT_NEAR(bounds.min.x, 30, 1e-4);
    EXPECT_NEAR(bounds.max.x, 40, 1e-4);
    EXPECT_THAT(run(walls + "ford -o out.glb").err, HasSubstr("--only-on 'ford' leaves nothing"));
    EXPECT_THAT(run(walls + "=yes -o out.glb", 2).err, HasSubstr("is not a filter"));
}

TEST_F(JunctionLayers, ScatterKeepsOffTheCorners) {
    const std::vector<Vec3> props =
        places(std::string("scatter") + network + "--corner-radius 20 --band 1,3 --spacing 1", "prop");
    std::size_t in_corners = 0;
    for (const Vec3& prop : props) {
        if (const Vec2 place = glm::abs(in_plan(prop)); std::max(place.x, place.y) < 24) {
            EXPECT_NEAR(glm::distance(place, Vec2(24)), 18, 1.01);
            ++in_corners;
        }
    }
    EXPECT_GT(in_corners, 100);
}

TEST_F(JunctionLayers, ColliderAndChunksHoldTheJunction) {
    model(std::string(paving) + "--collider plain --chunk-length 25");
    EXPECT_NEAR(Soup("out.glb", "_collider").area(), 1600 - 16 * pi, 1);
}

TEST_F(JunctionLayers, CheckFindsNoClashAtAJunction) {
    run("check roads.geojson --select all --envelope 2,2", 3);
    run(std::string("check") + network + "--envelope 2,2");
}

TEST_F(JunctionLayers, BytesDoNotDependOnThreads) {
    write_roads({ring(20, 12, 6), crossroads()[0], crossroads()[1]});
    for (const std::string job : {paving, pavement}) {
        run(job + "-o one.glb --threads 1");
        run(job + "-o many.glb --threads 4");
        EXPECT_TRUE(read("one.glb") == read("many.glb"));
    }
}

}  // namespace
}  // namespace splinecast
