// Names as distances, and offsets that vary.
#include <nlohmann/json.hpp>

#include "core/plan.hpp"
#include "support/level.hpp"

namespace splinecast {
namespace {

class Named : public Level {
protected:
    Named() {
        write("points.json", R"([[0, 0, 0], {"position": [0, 0, 30], "name": "turn-1"},
            {"position": [0, 0, 70], "name": ["b", "c, d"]}, {"position": [0, 0, 100], "name": 7}])");
        write("pieces.json", R"({"pieces": [{"type": "straight", "length": 10},
            {"type": "turn", "angle": 90, "radius": 20, "name": "bend"}, {"type": "straight", "length": 15, "name": "last"}]})");
    }

    [[nodiscard]] Vec3 at(const std::string& job) const { return places("place " + job, "prop").at(0); }
};

TEST_F(Named, APointOrAPieceGivesADistance) {
    for (const auto& [name, z] : std::map<std::string, double>{{"turn-1", 30},
                                                               {"turn-1-1", 29},
                                                               {"turn-1.end+2.5", 32.5},
                                                               {"b - 1e1", 60},
                                                               {"c, d", 70},
                                                               {"b+99", 100}}) {
        EXPECT_TRUE(is_near(at("points.json --at '" + name + "'"), {0, 0, z})) << name;
    }
    EXPECT_TRUE(is_near(at("pieces.json --at bend"), {0, 0, 10}));
    EXPECT_TRUE(is_near(at("pieces.json --at bend.end+5"), {25, 0, 30}));
    EXPECT_TRUE(is_near(at("pieces.json --from last --to last.end --count 1"), {27.5, 0, 30}));
    EXPECT_TRUE(is_near(at("pieces.json --at last.end --path-scale 2"), {70, 0, 60}));
}

TEST_F(Named, OneThatIsMissingOrSharedIsRefused) {
    EXPECT_TRUE(
        mentions(run("place pieces.json --at bned+1 -o a.csv", 2).err, {"--at", "'bned'", "did you mean 'bend'"}));
    write("twins.json", R"([{"position": [0, 0, 0], "name": "a"}, {"position": [0, 0, 9], "name": "a"}])");
    EXPECT_TRUE(mentions(run("place twins.json --count 1 --to a -o a.csv", 2).err, {"0.00 m and 9.00 m"}));
    run("place twins.json --count 1 --to inf -o a.csv", 2);
}

TEST_F(Named, APieceThatEndsARingEndsAtItsLength) {
    write("ring.json", R"({"pieces": [{"type": "turn", "angle": 360, "radius": 10, "name": "all"}]})");
    EXPECT_NEAR(model("extrude ring.json --profile flat:1 --only all,all.end").area(), 20 * pi, 0.05);
    EXPECT_NEAR(model("extrude ring.json --profile flat:1 --only all-3,all+2").area(), 5, 0.01);
    EXPECT_NEAR(model("extrude ring.json --profile flat:1 --only all-3,all.end+2").area(), 20 * pi, 0.05);
    EXPECT_NEAR(model("extrude ring.json --profile flat:1 --from all-3").area(), 3, 0.01);
}

TEST_F(Named, TheyOutliveEditsSmoothingAndDraping) {
    run("edit points.json move 1 0,0,44");
    run("edit points.json prepend 0,0,-9");
    EXPECT_TRUE(is_near(at("points.json --at turn-1"), {0, 0, 44}));
    run("edit points.json insert b+5");
    EXPECT_TRUE(is_near(at("points.json --at turn-1 --smooth 9"), {0, 0, 44}, 1e-3));
    EXPECT_TRUE(is_near(at("pieces.json --at bend.end --smooth 8"), {20, 0, 30}, 0.05));
    write_grid(300, 2, [](double, double z) { return z / 2; });
    EXPECT_TRUE(is_near(at("points.json --at b --terrain ground.asc"), {0, 35, 70}, 1e-3));
    run("edit points.json --terrain ground.asc -o draped.json");
    EXPECT_TRUE(is_near(at("draped.json --at b"), {0, 35, 70}, 1e-3));
    run("edit pieces.json --smooth 8 -o smooth.json");
    EXPECT_TRUE(is_near(at("smooth.json --at bend"), {0, 0, 10}, 1));
    run("edit pieces.json reverse");
    EXPECT_TRUE(is_near(at("pieces.json --at bend"), {20, 0, 30}));
    EXPECT_TRUE(is_near(at("pieces.json --at bend.end"), {0, 0, 10}));
}

TEST_F(Named, ASceneSpellsThemAsListsOrAsText) {
    for (const char* keys :
         {R"("only": ["turn-1", 50], "offset_at": [0, 2])", R"("only": "turn-1,50", "offset_at": "b:2")",
          R"("only": [["turn-1", 40], "40,b-20"], "offset_at": ["turn-1:2,0", ["b", 2]])"}) {
        write("scene.json",
              std::string(R"({"path": "points.json", "layers": [{"kind": "place", "count": 2, )") + keys + "}]}");
        EXPECT_TRUE(are_near(places("build scene.json", "prop"), {{2, 0, 30}, {2, 0, 50}})) << keys;
    }
}

TEST_F(Named, AVaryingOffsetEasesAndIsHeld) {
    const std::string job = "points.json --offset 1 --offset-at turn-1:0 --offset-at b:8,4 ";
    EXPECT_TRUE(is_near(at(job + "--at 10"), {1, 0, 10}, 1e-3));
    EXPECT_TRUE(is_near(at(job + "--at 40"), {1 + 8 * ease(0.25), 4 * ease(0.25), 40}, 1e-3));
    EXPECT_TRUE(is_near(at(job + "--at 90 --side right --width 4"), {-11, 4, 90}, 1e-3));
    EXPECT_TRUE(
        is_near(Vec3(instances("place " + job + "--at 50", "prop")[0][2]), glm::normalize(Vec3(0.3, 0.15, 1)), 1e-3));
    write_line(1000);
    EXPECT_TRUE(
        is_near(at("line.json --offset-at 100:0 --offset-at 110:5 --offset-at 120:0 --at 110"), {5, 0, 110}, 1e-3));
    EXPECT_THAT(run("place line.json --at 1 --offset-at 5:1 --offset-at 5:2 -o a.csv", 1).err,
                HasSubstr("two offsets"));
}

TEST_F(Named, AVaryingOffsetKeepsItsHeightOverTheGroundHoweverItDrapes) {
    write_grid(300, 2, [](double x, double) { return x / 4; });
    write("pin.obj", box({-0.01, 0, -0.01}, {0.01, 1, 0.01}));
    const std::string job =
        "points.json pin.obj --terrain ground.asc --offset-at 30:0 --offset-at 70:8,4 --at 50 --upright";
    EXPECT_TRUE(is_near(at(job), {4, 3, 50}, 0.01));
    EXPECT_TRUE(is_near(at(job + " --drape path"), {4, 2, 50}, 0.01));
    EXPECT_TRUE(is_near(model("place " + job + " --drape vertices").bounds().centre(), {4, 3.5, 50}, 0.01));
    const Soup ribbon = model(
        "extrude points.json --profile flat:0.1 --terrain ground.asc --offset-at 30:0 --offset-at 70:0,4 --drape "
        "vertices");
    EXPECT_TRUE(are_near(tops(ribbon, {{0, 10}, {0, 40}, {0, 90}}), {0, 4 * ease(0.25), 4}, 0.02));
}

TEST_F(Named, AVaryingOffsetClosesRoundARingAndIsHeldWithinARange) {
    write("ring.json", helix(50));
    const std::string keys = " --offset-at 20:0 --offset-at 60:4";
    EXPECT_TRUE(model("extrude ring.json --profile rect:1,1" + keys).is_watertight());
    EXPECT_NEAR(glm::length(in_plan(at("ring.json --from 300 --to 150 --at 140" + keys))), 54, 1e-3);
    EXPECT_NEAR(glm::length(in_plan(at("ring.json --only 300,150 --at 305" + keys))), 50, 1e-3);
}

TEST_F(Named, ARideCarriesAVaryingOffset) {
    write("car.obj", box({-1, 0, -1}, {1, 1, 1}));
    Columns rows = table("animate points.json --mesh car.obj --speed 25 --fps 1 --offset-at 25:1 --offset-at 75:3");
    EXPECT_TRUE(are_near(rows["x"], {1, 1, 2, 3, 3}));
    EXPECT_TRUE(are_near(rows["qy"], {0, 0, std::sin(std::atan(1.5 * 2 / 50) / 2), 0, 0}));
}

}  // namespace
}  // namespace splinecast
