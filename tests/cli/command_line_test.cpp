#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "options/option_table.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using nlohmann::json;

class CommandLine : public Workspace {
protected:
    CommandLine() {
        write_line(10);
        write("tile.obj", sheet(6, 1));
    }

    static std::vector<Option> options_of(Command command) {
        std::vector<Option> options;
        for (const OptionGroup& group : option_groups()) {
            std::ranges::copy_if(group.options, std::back_inserter(options),
                                 [&](const Option& option) { return option.commands.has(command); });
        }
        return options;
    }
};

TEST_F(CommandLine, ExitsWith2AndACureWhenItIsWrong) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"", {"sweep"}},
        {"swep", {"did you mean 'sweep'"}},
        {"sweep line.json tile.obj", {"needs -o"}},
        {"sweep line.json -o out.glb", {"needs MESH"}},
        {"sweep line.json tile.obj -o out.xyz", {"out.xyz", "glb"}},
        {"sweep line.json tile.obj -o -", {"--format"}},
        {"sweep line.json tile.obj -o out.glb --tolerance -1", {"--tolerance", "'-1'", "above 0"}},
        {"sweep line.json tile.obj -o out.glb --tolerance nan", {"'nan'"}},
        {"sweep line.json tile.obj -o out.glb --tolerance", {"--tolerance"}},
        {"sweep line.json tile.obj -o out.glb --tolerence 1", {"did you mean --tolerance"}},
        {"sweep line.json tile.obj -o out.glb --count 2.5", {"whole number"}},
        {"sweep line.json tile.obj -o out.glb --mesh-scale 1,2", {"K|X,Y,Z"}},
        {"sweep line.json tile.obj -o out.glb --fit snug", {"stretch, cut or whole"}},
        {"sweep line.json tile.obj -o out.glb --post tile.obj", {"use it with fence"}},
        {"sweep line.json tile.obj -o out.glb --open --closed", {"choose one"}},
        {"fence line.json -o out.json", {"--spacing"}},
        {"info line.json more.json", {"'more.json'"}},
        {"info line.json --columns x,wdth", {"'width'"}},
        {"sample line.json --step 1 -o out.glb", {".csv"}},
    };
    for (const auto& [arguments, parts] : cases) {
        EXPECT_TRUE(mentions(run(arguments, 2).err, parts));
    }
    EXPECT_EQ(listing().size(), 2);
}

TEST_F(CommandLine, ExitsWith1AndKeepsTheOldOutputWhenAnInputIsBad) {
    write("out.glb", "old");
    EXPECT_THAT(run("sweep line.json lost.obj -o out.glb", 1).err, HasSubstr("lost.obj"));
    EXPECT_THAT(run("fence line.json --spacing 1 -o out.glb", 1).err, HasSubstr("no triangles"));
    EXPECT_EQ(read("out.glb"), "old");
}

TEST_F(CommandLine, WritesOnlyTheReportWhenStrictMeetsAWarning) {
    write("tight.json", helix(2));
    EXPECT_THAT(run("sweep tight.json tile.obj --strict --allow stretch -o out.glb --report report.json", 3).err,
                HasSubstr("[fold]"));
    EXPECT_THAT(warnings(), ElementsAre("fold"));
    EXPECT_FALSE(listing().contains("out.glb"));
    run("sweep tight.json tile.obj --strict --allow stretch --allow fold -o out.glb");
    EXPECT_TRUE(listing().contains("out.glb"));
}

TEST_F(CommandLine, SaysOneLineOrNothing) {
    const Ran ran = run("sweep line.json tile.obj --name road -o out.glb --report report.json");
    EXPECT_EQ(ran.err, "splinecast: wrote out.glb: 10 pieces along 10.0 m, 20 triangles\n");
    EXPECT_EQ(ran.out, "");
    json report = read_json("report.json");
    EXPECT_EQ(report["triangles"], 20);
    EXPECT_EQ(report["layers"][0]["name"], "road");
    EXPECT_EQ(report["layers"][0]["pieces"], 10);
    EXPECT_EQ(run("sweep line.json tile.obj -o out.glb --quiet").err, "");
}

TEST_F(CommandLine, HelpListsEveryOptionWithAnExample) {
    for (const CommandHelp& command : commands) {
        const std::string help = run(fmt::format("{} --help", command.name)).out;
        EXPECT_THAT(help, HasSubstr(command.example));
        const std::size_t common = help.find("Common options:");
        const std::string first_group = help.substr(common, help.find("\n\n", common) - common);
        for (const std::string_view name : split(command.common, ' ')) {
            EXPECT_THAT(first_group, HasSubstr(fmt::format("--{} ", name))) << command.name;
        }
        for (const Option& option : options_of(command.command)) {
            EXPECT_THAT(help, HasSubstr(label_of(option, command.command)));
        }
    }
    EXPECT_THAT(run("--version").out, testing::MatchesRegex("splinecast [0-9.]+\n"));
}

TEST_F(CommandLine, HelpGivesTheTrueDefaults) {
    write("knot.json", trefoil());
    for (const auto& [command, rest] : {std::pair{Command::sweep, "tile.obj"},
                                        {Command::fence, "tile.obj"},
                                        {Command::place, "tile.obj --count 9"},
                                        {Command::extrude, "--profile flat:1"},
                                        {Command::animate, "--speed 50"}}) {
        const std::string job = fmt::format("{} knot.json {}", name_of(command), rest);
        std::string defaults;
        for (const Option& option : options_of(command)) {
            defaults += option.fallback.empty() ? "" : fmt::format(" --{} '{}'", option.name, option.fallback);
        }
        run(job + " -o plain.glb");
        run(job + defaults + " -o told.glb");
        EXPECT_TRUE(read("plain.glb") == read("told.glb")) << defaults;
    }
}

TEST_F(CommandLine, InfoDescribesAPathOrAMesh) {
    write("ring.json", helix(7));
    json path = json::parse(run("info ring.json --json").out);
    EXPECT_EQ(path["closed"], true);
    EXPECT_EQ(path["points"], 128);
    EXPECT_NEAR(path["length"], 14 * pi, 1e-5);
    EXPECT_NEAR(path["min_radius"], 7, 0.01);
    EXPECT_NEAR(path["bounds"]["min"][2], -7, 1e-6);
    EXPECT_EQ(json::parse(run("info line.json --json").out)["min_radius"], nullptr);
    EXPECT_THAT(run("info line.json").out, HasSubstr("10.000 m"));
    EXPECT_EQ(json::parse(run("info tile.obj --axis -x --json").out), json::parse(R"({"kind": "mesh", "triangles": 2,
        "vertices": 4, "slices": 2, "materials": 0, "objects": [], "bounds": {"min": [0, 0, -3], "max": [1, 0, 3]}})"));
}

TEST_F(CommandLine, ScalesAPathAndPlacesItsGeographicOrigin) {
    write("east.geojson", R"({"type": "LineString", "coordinates": [[0.001, 0], [0.002, 0]]})");
    run("sample east.geojson --geo-origin 0,0 --path-scale 2 --step 999 --output out.json");
    EXPECT_NEAR(read_json("out.json")["samples"][0]["x"], 2 * 6378137 * radians(0.001), 1e-3);
}

TEST_F(CommandLine, SampleListsEachStepAndTheEndOnce) {
    EXPECT_TRUE(
        run("sample line.json --step 4")
            .out.starts_with(
                "distance,x,y,z,forward_x,forward_y,forward_z,up_x,up_y,up_z,curvature\n0,0,0,0,0,0,1,0,1,0,0\n4,"));
    for (const auto& [step, wanted] :
         {std::pair{4, std::vector<double>{0, 4, 8, 10}}, {5, {0, 5, 10}}, {99, {0, 10}}}) {
        run(fmt::format("sample - --path-format json --step {} -o out.json < line.json", step));
        const json rows = read_json("out.json")["samples"];
        std::vector<double> places;
        std::ranges::transform(rows, std::back_inserter(places),
                               [](const json& row) { return row["z"].get<double>(); });
        EXPECT_TRUE(are_near(places, wanted));
    }
}

}  // namespace

}  // namespace splinecast
