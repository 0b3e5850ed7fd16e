// OpenStreetMap's XML and Overpass's JSON.
#include <fmt/core.h>

#include "formats/path_file.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

/// A thousandth of a degree along the equator, in metres.
constexpr double equator_step = 6'378'137 * radians(0.001);

class Osm : public Workspace {
protected:
    /// Nodes 1 to 6 lie a step apart along the equator, and node 7 is north of node 1.
    static std::string xml(const std::string& ways) {
        std::string text = "<osm>" + ways + R"(<node id="7" lat="0.001" lon="10.001"/>)";
        for (int id = 1; id <= 6; ++id) {
            text += fmt::format(R"(<node id="{0}" lat="0" lon="10.00{0}"/>)", id);
        }
        return text + "</osm>";
    }

    static std::string way(const std::string& attributes, const std::vector<int>& nodes, const std::string& tags = "") {
        std::string text = "<way " + attributes + ">" + tags;
        for (const int node : nodes) {
            text += fmt::format(R"(<nd ref="{}"/>)", node);
        }
        return text + "</way>";
    }

    std::vector<ListedPath> listed(const std::string& file, const std::string& text) {
        write(file, text);
        said = {};
        Inputs inputs(said);
        return read_path_file(file, {.geo_origin = Vec2(10, 0)}, inputs).paths;
    }

    /// How many steps east of the origin each point is.
    static std::vector<double> steps(const ListedPath& path) {
        std::vector<double> along;
        along.reserve(path.description.points.size());
        for (const PathPoint& point : path.description.points) {
            along.push_back(point.position.x / equator_step);
        }
        return along;
    }

    Diagnostics said;
};

TEST_F(Osm, AWayIsALinearPathWithItsTags) {
    const auto paths = listed(
        "a.osm", xml(way("id='9007199254740993'", {1, 3}, "<tag k='name' v='A &amp; B'/><tag k='layer' v='-2'/>") +
                     way("id='-4'", {1, 2, 7, 1}, "<tag k='id' v='own'/>") + "<relation id='1'/>"));
    ASSERT_EQ(paths.size(), 2);
    EXPECT_TRUE(are_near(steps(paths[0]), {1, 3}));
    const PathDescription& street = paths[0].description;
    EXPECT_EQ(street.name, "A & B");
    EXPECT_EQ(street.properties, (Properties{{"id", "9007199254740993"}, {"layer", "-2"}, {"name", "A & B"}}));
    EXPECT_EQ(street.layer, -2);
    EXPECT_EQ(street.frame, FrameMode::road);
    EXPECT_EQ(street.interpolation, Interpolation::linear);
    EXPECT_FALSE(street.closed);
    EXPECT_EQ(paths[1].description.name, "-4");
    EXPECT_EQ(paths[1].description.properties.at("id"), "own");
    EXPECT_TRUE(paths[1].description.closed);
    EXPECT_THAT(said.guesses, IsEmpty());
    EXPECT_NEAR(read_path("a.osm", {.select = "9007199254740993"}, said).length(), 2 * equator_step, 1e-6);
}

TEST_F(Osm, AWayThatLeavesTheExtractHasNoChordAcrossTheGap) {
    const auto paths = listed("a.osm", xml(way("id='1'", {90, 1, 2, 91, 3, 92, 4, 5, 93}) + way("id='2'", {90, 1}) +
                                           way("id='3'", {2, 3, 90, 1, 2})));
    ASSERT_EQ(paths.size(), 3);
    EXPECT_TRUE(are_near(steps(paths[0]), {1, 2}));
    EXPECT_TRUE(are_near(steps(paths[1]), {4, 5}));
    EXPECT_EQ(paths[1].description.properties.at("id"), "1");
    EXPECT_TRUE(are_near(steps(paths[2]), {1, 2, 3}));
    EXPECT_FALSE(paths[2].description.closed);
    EXPECT_THAT(said.guesses,
                ElementsAre(AllOf(HasSubstr("3 ways"), HasSubstr("1 is split"), HasSubstr("1 is left out"))));
}

TEST_F(Osm, EveryFormOfAnAnswerGivesTheSameWay) {
    const std::string nodes = R"({"type": "node", "id": 2, "lat": 0, "lon": 10.002}, {"type": "node", "id": 2},
                                 {"type": "node", "id": "5", "lat": 0, "lon": 10.005})";
    const std::string bare = R"({"type": "way", "id": 8, "nodes": [9, 2, 5]})";
    const std::string tagged = R"({"type": "way", "id": 8, "tags": {"name": "A"}})";
    const std::string placed = R"({"type": "way", "id": 8, "tags": {"name": "A"},
                                   "geometry": [null, {"lat": 0, "lon": 10.002}, {"lat": 0, "lon": 10.005}]})";
    const std::string name = "<tag k='name' v='A'/>";
    for (const auto& [file, text] : std::vector<std::pair<std::string, std::string>>{
             {"a.json", fmt::format(R"({{"elements": [{}, {}, {}]}})", bare, nodes, tagged)},
             {"a.json", fmt::format(R"({{"elements": [{}, {}]}})", bare, placed)},
             {"a.osm", fmt::format(R"({{"elements": [{}]}})", placed)},
             {"a.osm", xml(way("id='8'", {2, 5}, name) + way("id='8'", {2, 5}))},
             {"a.osm", "<osm><way id='8'><nd/><nd lat='0' lon='10.002'/><nd ref='5' lat='0' lon='10.005'/>" + name +
                           "</way></osm>"}}) {
        const auto paths = listed(file, text);
        ASSERT_EQ(paths.size(), 1) << text;
        EXPECT_TRUE(are_near(steps(paths[0]), {2, 5})) << text;
        EXPECT_EQ(paths[0].description.name, "A") << text;
    }
}

TEST_F(Osm, AnElementOfAnUnknownTypeGetsANote) {
    const auto paths = listed("a.json", R"({"elements": [{"type": "relation"}, {"type": "road"},
        {"type": "Way", "id": 1, "geometry": [{"lat": 0, "lon": 10}, {"lat": 0, "lon": 10.001}]}]})");
    EXPECT_EQ(paths.size(), 1);
    EXPECT_THAT(said.guesses, ElementsAre(testing::EndsWith("of type 'road'")));
}

TEST_F(Osm, WhatIsDeletedOrReplacedIsLeftOut) {
    const auto paths =
        listed("a.osm", xml(way("id='1' action='delete'", {1, 2}) + way("id='2' version='1'", {1, 2}) +
                            way("id='2' version='2' visible='false'", {}) + way("id='3' version='5'", {3, 4, 5}) +
                            way("id='3' version='4'", {1, 2, 3, 4}) + "<node id='5' version='2' visible='false'/>"));
    ASSERT_EQ(paths.size(), 1);
    EXPECT_TRUE(are_near(steps(paths[0]), {3, 4}));
}

TEST_F(Osm, ADegenerateWayDoesNotFailTheFile) {
    write("a.osm", xml(way("id='1'", {}) + way("id='2'", {1}) + way("id='3'", {1, 1}) + way("id='4'", {1, 2, 1}) +
                       way("id='5'", {3, 3, 4, 4}) + way("id='6'", {1, 2, 3, 2})));
    std::vector<double> lengths;
    for (const Path& path : read_paths("a.osm", {.select = "all"}, said)) {
        lengths.push_back(path.length() / equator_step);
    }
    EXPECT_TRUE(are_near(lengths, {2, 1, 3}));
    run("extrude a.osm --profile flat:4 --select all -o a.glb");
}

TEST_F(Osm, TheOriginDoesNotDependOnTheFilter) {
    const std::string text = xml(way("id='1'", {2, 3}) + way("id='2'", {5, 6}, "<tag k='highway' v='path'/>"));
    EXPECT_TRUE(is_near(load("a.osm", text, {.filters = {"highway"}}).frame_at(0).position, {3 * equator_step, 0, 0}));
}

TEST_F(Osm, AnAnswerThatWasCutShortIsAWarningOrAnError) {
    listed("a.osm", xml(way("id='1'", {1, 2}) + "<remark> runtime error: Query timed out </remark>"));
    ASSERT_EQ(said.warnings.size(), 1);
    EXPECT_TRUE(mentions(said.warnings[0].message, {"a.osm", "timed out", "incomplete"}));
    EXPECT_TRUE(mentions(error_of([] { load("a.json", R"({"elements": [], "remark": "runtime error: no memory"})"); }),
                         {"a.json", "no memory", "smaller area"}));
}

TEST_F(Osm, BadFilesGetAPlaceAndACure) {
    struct Case {
        std::string file;
        std::string text;
        std::vector<std::string> words;
    };
    for (const Case& bad : std::vector<Case>{
             {"a.osm", "<osm>" + way("id='1'", {1, 2}) + "</osm>", {"1 way", "out geom"}},
             {"a.json", R"({"elements": [{"type": "way", "id": 1, "tags": {}}]})", {"out geom"}},
             {"a.osm", xml(""), {"no path", "a way"}},
             {"a.osm", "<osm>\n<node id='1' lat='5,1' lon='6'/></osm>", {"line 2", "lat", "'5,1'"}},
             {"a.osm", "<osm>\n\n<node id='1' lat='95' lon='6'/></osm>", {"line 3", "not on the Earth"}},
             {"a.osm", "<osm><node id='1' lat='nan' lon='6'/></osm>", {"not on the Earth"}},
             {"a.osm", "<osm><way id='99999999999999999999'/></osm>", {"line 1", "64 bits"}},
             {"a.json", R"({"elements": [{"type": "way", "id": 1, "nodes": [1, 2.5]}]})", {"elements[0].nodes[1]"}},
             {"a.json", R"({"elements": [{"type": "node", "id": 1, "lat": 2}]})", {"elements[0]", "'lon'"}},
             {"a.osm", "<osmChange version='0.6'/>", {"apply-changes"}},
             {"a.osm", "BZh91AY", {"bunzip2"}},
             {"a.osm.pbf", "x", {"osmium cat"}},
             {"a.osm.gz", "x", {"gunzip"}}}) {
        const std::string error = error_of([&] { load(bad.file, bad.text); });
        EXPECT_TRUE(error.starts_with(bad.file)) << error;
        EXPECT_TRUE(mentions(error, bad.words));
    }
}

TEST_F(Osm, ItSaysWhichWayIsUp) {
    write("a.osm", xml(way("id='1'", {1, 2})));
    EXPECT_THAT(run("info a.osm --path-up z").err, HasSubstr("--path-up has no effect"));
}

}  // namespace
}  // namespace splinecast
