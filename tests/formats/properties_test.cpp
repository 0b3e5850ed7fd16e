// Paths' properties, `--filter` and `--width-from`.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "formats/path_file.hpp"
#include "formats/properties/written_amounts.hpp"
#include "path/spline/spline.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class PathProperties : public Workspace {
protected:
    /// Writes `a.geojson`, with a feature for each object's members. They are 10 m long, 20 m, and so on.
    static void write_features(const std::vector<std::string>& members) {
        std::string features;
        for (std::size_t i = 0; i < members.size(); ++i) {
            features += fmt::format(R"({}{{"type": "Feature", "properties": {{{}}}, "geometry":
                                       {{"type": "LineString", "coordinates": [[0, {}], [{}, {}]]}}}})",
                                    i == 0 ? "" : ",", members[i], 50 * i, 10 * (i + 1), 50 * i);
        }
        write("a.geojson", R"({"type": "FeatureCollection", "crs": {"properties": {"name": "EPSG:27700"}},
                               "features": [)" +
                               features + "]}");
    }

    static void write_streets() {
        write_features({R"("highway": "primary", "name": "High", "lanes": 4)",
                        R"("highway": "primary", "name": "High")", R"("highway": "footway")", R"("building": true)"});
    }

    std::vector<double> lengths(const ReadPathOptions& options) {
        said = {};
        std::vector<double> found;
        std::ranges::transform(read_paths("a.geojson", options, said), std::back_inserter(found), &Path::length);
        return found;
    }

    /// Each path's total width, or 0 if it has none.
    std::vector<double> widths(ReadPathOptions options, const std::string& file = "a.geojson") {
        said = {};
        options.select = "all";
        std::vector<double> found;
        for (const Path& path : read_paths(file, options, said)) {
            const Vec2 sides = path.spline().width_at(path.length() / 2).value_or(Vec2(0));
            found.push_back(sides.x + sides.y);
        }
        return found;
    }

    [[nodiscard]] Properties shown(const std::string& file, const std::string& text, std::size_t index = 0) const {
        write(file, text);
        return nlohmann::json::parse(run("info --json " + file).out)["paths"][index]["properties"].get<Properties>();
    }

    Diagnostics said;
};

TEST_F(PathProperties, ComeFromEveryFormat) {
    EXPECT_EQ(
        shown("a.geojson", R"({"type": "Feature", "id": 7, "properties": {"a": " x", "b": 2.0, "c": 2.5, "d": true,
                  "e": null, "f": ["p", 3, null], "g": {"h": 1}, "i": []},
                  "geometry": {"type": "MultiLineString", "coordinates": [[[6, 50], [6, 50.1]], [[6, 50], [6.1, 50]]]}})",
              1),
        (Properties{{"id", "7"}, {"a", " x"}, {"b", "2"}, {"c", "2.5"}, {"d", "true"}, {"f", "p;3"}}));
    EXPECT_EQ(shown("a.json", R"({"name": "pit", "extras": {"lanes": 2}, "points": [[0, 0], [0, 9]]})"),
              (Properties{{"name", "pit"}, {"lanes", "2"}}));
    EXPECT_EQ(shown("a.svg", R"(<svg><path id="drive" d="M0 0h9"/></svg>)"), (Properties{{"name", "drive"}}));
    EXPECT_EQ(shown("a.kml", R"(<kml><Placemark><name>A</name><ExtendedData><Data name="w"><value>3</value></Data>
                  <SchemaData><SimpleData name="k">v</SimpleData></SchemaData></ExtendedData>
                  <LineString><coordinates>6,50 6,50.1</coordinates></LineString></Placemark></kml>)"),
              (Properties{{"name", "A"}, {"w", "3"}, {"k", "v"}}));
}

TEST_F(PathProperties, AnEditKeepsExtras) {
    write("a.json", R"({"extras": {"w": 6, "more": {"deep": [1]}}, "points": [[0, 0], [0, 9]]})");
    run("edit a.json reverse --width-from w");
    EXPECT_EQ(read_json("a.json")["extras"].dump(), R"({"more":{"deep":[1]},"w":6})");
    EXPECT_TRUE(are_near(widths({}, "a.json"), {6}));
}

TEST_F(PathProperties, CopiesForAFeaturesPartsAreBounded) {
    std::string parts = "[[6, 50], [6, 50.1]]";
    for (int i = 1; i < 1000; ++i) {
        parts += ", [[6, 50], [6, 50.1]]";
    }
    write("a.geojson", fmt::format(R"({{"type": "Feature", "properties": {{"kind": "wall", "essay": "{}"}},
                                       "geometry": {{"type": "MultiLineString", "coordinates": [{}]}}}})",
                                   std::string(1'000'000, 'x'), parts));
    Inputs inputs(said);
    const PathFile file = read_path_file("a.geojson", {.filters = {"kind=wall"}}, inputs);
    EXPECT_EQ(file.paths.front().description.properties.size(), 2);
    EXPECT_EQ(file.paths.back().description.properties, (Properties{{"kind", "wall"}}));
    EXPECT_THAT(said.guesses, testing::Contains(HasSubstr("limit")));
}

TEST_F(PathProperties, FiltersSelectAllThatPassWithNoWarning) {
    write_streets();
    for (const auto& [options, wanted] : std::vector<std::pair<ReadPathOptions, std::vector<double>>>{
             {{.filters = {"highway"}}, {10, 20, 30}},
             {{.filters = {"highway=footway,primary", "lanes!=4"}}, {20, 30}},
             {{.filters = {"highway!=primary"}}, {30, 40}},
             {{.select = "High", .filters = {"highway"}}, {10, 20}},
             {{.select = "High", .filters = {"lanes"}}, {10}},
             {{.select = "2", .filters = {"highway"}}, {30}},
             {{.path = {.length = 100}, .filters = {"name"}}, {50, 100}},
             {{.join = true}, {10, 20, 30, 40}},
             {{.select = "High", .join = true}, {10, 20}}}) {
        EXPECT_TRUE(are_near(lengths(options), wanted));
        EXPECT_THAT(said.warnings, IsEmpty());
    }
}

TEST_F(PathProperties, AFilterThatFindsNothingSaysWhatThereIs) {
    write_streets();
    const auto error = [&](const ReadPathOptions& options) { return error_of([&] { lengths(options); }); };
    EXPECT_TRUE(mentions(error({.filters = {"higway"}}), {"a.geojson", "did you mean 'highway'?"}));
    EXPECT_TRUE(mentions(error({.filters = {"zzz"}}), {"'highway', 'name', 'building', 'lanes'"}));
    EXPECT_TRUE(mentions(error({.filters = {"highway=trunk"}}), {"'highway=trunk'", "'primary', 'footway'"}));
    EXPECT_TRUE(mentions(error({.filters = {"highway", "building"}}), {"no 'building' in the 3 paths"}));
    EXPECT_TRUE(mentions(error({.select = "3", .filters = {"highway"}}), {"--select '3'", "3 paths"}));
    EXPECT_EQ(lengths({.filters = {"higway!=footway"}}).size(), 4);
    EXPECT_THAT(said.guesses, testing::Contains(HasSubstr("did you mean 'highway'?")));
}

TEST(WrittenAmounts, AreReadAsPeopleWriteThem) {
    for (const auto& [text, metres] : std::vector<std::pair<std::string, double>>{{"7", 7},
                                                                                  {" 7 m", 7},
                                                                                  {"7M", 7},
                                                                                  {"7,5", 7.5},
                                                                                  {"7.5 metres", 7.5},
                                                                                  {".5", 0.5},
                                                                                  {"7\u00A0m", 7},
                                                                                  {"24'", 7.3152},
                                                                                  {"24'6\"", 7.4676},
                                                                                  {"24'-6\"", 7.4676},
                                                                                  {"24 ft. 6 in", 7.4676},
                                                                                  {"24 ft", 7.3152},
                                                                                  {"700 cm", 7},
                                                                                  {"~5", 5},
                                                                                  {"ca. 5 m", 5},
                                                                                  {"2;3", 2.5},
                                                                                  {"3-4", 3.5},
                                                                                  {"10 - 20 ft", 4.572},
                                                                                  {"10'-20'", 4.572},
                                                                                  {"50 cm to 1 m", 0.75}}) {
        EXPECT_NEAR(parse_written_length(text).value_or(0), metres, 1e-9) << text;
    }
    for (const char* text : {"", "narrow", "0", "-3", "3-", "2;", "2;wide", "1,2,3", "7 miles", "nan", "inf", "3 4"}) {
        EXPECT_FALSE(parse_written_length(text)) << text;
    }
    EXPECT_EQ(parse_written_count("2; 3"), 2.5);
    EXPECT_FALSE(parse_written_count("2 m"));
}

TEST_F(PathProperties, TagsGiveAWidthElseLanesElseTheKindOfRoad) {
    write_features({R"("highway": "primary", "lanes": 4, "width": "9 m")", R"("lanes": "2", "width": "narrow")",
                    R"("highway": "residential", "lanes": 0, "width": 700)", R"("highway": ["service", "footway"])",
                    R"("highway": "proposed", "name": "New")"});
    EXPECT_TRUE(are_near(widths({.width_from = "tags"}), {9, 6.5, 6, 3, 0}));
    EXPECT_THAT(said.guesses, testing::Contains(AllOf(HasSubstr("3 values"), HasSubstr("'width=narrow'"))));
    EXPECT_THAT(said.guesses, testing::Contains(AllOf(HasSubstr("1 path with no width"), HasSubstr("'New'"))));
    EXPECT_TRUE(are_near(widths({.path = {.scale = 2, .width = Vec2(0.5)}, .width_from = "tags"}), {18, 13, 12, 6, 1}));
    EXPECT_THAT(said.guesses, Not(testing::Contains(HasSubstr("no width"))));
    EXPECT_THAT(run("extrude a.geojson --profile flat:1 --select all --width-from tags --fit-width -o a.glb", 1).err,
                HasSubstr("'New' has no width"));
}

TEST_F(PathProperties, AKeyReplacesThePointsOwnWidths) {
    write("a.json", R"({"extras": {"Breadth": 5}, "points": [{"position": [0, 0], "width": 2}, [0, 9]]})");
    EXPECT_TRUE(are_near(widths({.width_from = "Breadth"}, "a.json"), {5}));
    EXPECT_TRUE(are_near(widths({.width_from = "bredth"}, "a.json"), {2}));
    EXPECT_THAT(said.guesses, ElementsAre(HasSubstr("did you mean 'Breadth'?")));
    write("b.json", R"({"extras": {"w": 5}, "pieces": [{"type": "turn", "angle": 90, "radius": 10}]})");
    EXPECT_TRUE(are_near(widths({.width_from = "w"}, "b.json"), {5}));
    const Path wide = read_path("b.json", {.width_from = "w"}, said);
    EXPECT_TRUE(is_near(wide.frame_at(wide.length()).position, {10, 0, 10}));
}

TEST_F(PathProperties, InfoSumsThemUp) {
    write_streets();
    EXPECT_THAT(run("info a.geojson --filter lanes --strict").out,
                AllOf(testing::ContainsRegex("highway +3  primary \\(2\\), footway\n"),
                      testing::ContainsRegex("\\* +0 +10.000 m  High\n +1 +20.000 m  High\n")));
    std::vector<std::string> many;
    many.reserve(200);
    for (int i = 0; i < 200; ++i) {
        many.push_back(fmt::format(R"("ref": "road {0}", "key{0}": 1)", i));
    }
    write_features(many);
    const std::string text = run("info a.geojson").out;
    EXPECT_LT(text.size() - text.find("properties"), 2000);
    EXPECT_THAT(text, HasSubstr("and 171 more, which --json lists"));
}

TEST_F(PathProperties, TheirOptionsAreIdleForAMesh) {
    write("a.obj", "v 0 0 0\nv 0 0 1\nv 1 0 0\nf 1 2 3\n");
    EXPECT_TRUE(mentions(run("info a.obj --filter a --width-from b").err,
                         {"--filter has no effect", "--width-from has no effect"}));
}

}  // namespace
}  // namespace splinecast
