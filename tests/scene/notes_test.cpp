// What a job says about options and columns that did nothing, and whom its warnings are about.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Notes : public Workspace {
protected:
    Notes() {
        write_line(10);
        write("tile.obj", box({-0.5, 0, 0}, {0.5, 1, 2}));
    }
};

TEST_F(Notes, NameAnOptionThatHadNoEffectAndLeaveTheResultAlone) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"sweep line.json tile.obj", "--seed 3"},
        {"sweep line.json tile.obj", "--pick random"},
        {"sweep line.json tile.obj --count 5", "--fit cut"},
        {"sweep line.json tile.obj --no-subdivide", "--keep-folds"},
        {"sweep line.json tile.obj", "--columns x,y"},
        {"sweep line.json tile.obj", "--view top"},
        {"sweep line.json tile.obj", "--collider-tolerance 1"},
        {"extrude line.json --profile flat:1", "--no-caps"},
        {"fence line.json tile.obj", "--tolerance 1"},
        {"fence line.json tile.obj", "--roll 20"},
        {"place line.json tile.obj --at 3", "--gap 1,5"},
        {"place line.json tile.obj --at 3", "--tile-length 1"},
        {"place line.json tile.obj --count 3", "--pad 1"},
        {"place line.json tile.obj --count 3", "--face along"},
        {"place line.json tile.obj --count 3", "--avoid 2,2"},
        {"place line.json tile.obj tile.obj --count 3", "--weights 1,2"},
        {"fence line.json tile.obj", "--sag 1"},
        {"scatter line.json tile.obj --spacing 3 --band 1,5", "--jitter-along 1"},
        {"scatter line.json tile.obj --spacing 3 --band 1,5", "--max-slope 10"},
        {"animate line.json --speed 5", "--friction 0.1"},
        {"animate line.json --speed 5", "--cars 2 --car-spacing 1"},
        {"animate line.json --speed 5", "--measures"},
        {"animate line.json --speed 5 --mesh tile.obj", "--fov 20"},
    };
    for (const auto& [job, idle] : cases) {
        EXPECT_THAT(run(job + " -o plain.glb").err, Not(HasSubstr("no effect"))) << job;
        EXPECT_THAT(run(fmt::format("{} {} --strict -o noted.glb", job, idle)).err,
                    HasSubstr(idle.substr(0, idle.find(' ')) + " has no effect"));
        EXPECT_TRUE(read("plain.glb") == read("noted.glb")) << job << " " << idle;
    }
    EXPECT_THAT(run("info tile.obj --smooth 3").err, HasSubstr("--smooth has no effect"));
    EXPECT_THAT(run("info line.json --center").err, HasSubstr("--center has no effect"));
    EXPECT_EQ(run("sweep line.json tile.obj --seed 3 --quiet -o out.glb").err, "");
}

TEST_F(Notes, NameAnOptionThatIsGivenTwiceUnlessItRepeats) {
    EXPECT_THAT(run("sweep line.json tile.obj --offset 1 --offset 2 --strict -o out.glb").err,
                HasSubstr("--offset is given twice"));
    EXPECT_NEAR(Soup("out.glb").bounds().centre().x, 2, 1e-6);
    EXPECT_THAT(run("sweep line.json tile.obj --gap 2,4 --gap 6,8 -o out.glb").err, Not(HasSubstr("twice")));
}

TEST_F(Notes, NameAScenesKeyOnlyIfNoLayerThatGetsItHasAUseForIt) {
    write("scene.json", R"({"path": "line.json", "tolerance": 0.1, "spacing": 4, "layers": [
        {"kind": "sweep", "name": "wall", "mesh": "tile.obj", "seed": 2}, {"kind": "place", "mesh": "tile.obj", "at": 1}]})");
    const std::string said = run("build scene.json --strict -o out.glb").err;
    EXPECT_TRUE(mentions(said, {"wall: 'seed' has no effect", "'spacing' at the top level"}));
    EXPECT_THAT(said, Not(HasSubstr("tolerance")));
}

TEST_F(Notes, NameAColumnOfNumbersThatWasIgnored) {
    write("a.csv", "label,x,y,z,speed,ele\nstart,0,0,0,3,7\nend,0,0,9,4,7\n");
    const std::string said = run("info a.csv --strict").err;
    EXPECT_THAT(said, HasSubstr("'speed', 'ele' are ignored"));
    EXPECT_THAT(said, Not(HasSubstr("label")));
    EXPECT_EQ(run("info a.csv --columns _,x,y,z").err, "");
}

TEST_F(Notes, SayWhereABankAddsToARollAndWhereARangeGoesRound) {
    write("banked.json", R"({"pieces": [{"type": "turn", "angle": 180, "radius": 13, "bank": 50, "transition": 10}]})");
    write("ring.json", helix(10));
    EXPECT_TRUE(mentions(run("info banked.json --bank-speed 15 --strict").err, {"--bank-speed", "50°", "110°"}));
    EXPECT_EQ(run("info ring.json --bank-speed 15").err, "");
    EXPECT_TRUE(mentions(run("extrude ring.json --profile flat:1 --to 70 --strict -o out.glb").err,
                         {"--to 70 is past the end", "7.17 m"}));
    EXPECT_THAT(run("place line.json --at 2 --at 9 --to 5 -o out.json").err, HasSubstr("--at 9"));
}

TEST_F(Notes, AWarningNamesItsLayerAndItsPathWhereThereAreSeveral) {
    write("two.svg", "<svg><path id='long' d='M0 0h20'/><path id='stub' d='M0 9h1'/><path d='M0 19h1'/></svg>");
    write("scene.json",
          R"({"path": "two.svg", "layers": [{"kind": "sweep", "name": "walls", "mesh": "tile.obj", "select": "all"},
        {"kind": "sweep", "name": "longest", "mesh": "tile.obj"}]})");
    EXPECT_TRUE(mentions(run("build scene.json -o out.glb --report report.json").err,
                         {"walls, path 'stub': from", "walls, path '2': from", "longest: two.svg"}));
    std::vector<std::string> subjects;
    const nlohmann::json report = read_json("report.json");
    for (const nlohmann::json& warning : report["warnings"]) {
        subjects.push_back(warning.at("layer").dump() + warning.at("path").dump());
    }
    EXPECT_THAT(subjects, ElementsAre(R"("walls""stub")", R"("walls""2")", R"("longest"null)"));
}

}  // namespace
}  // namespace splinecast
