// Sets of stretches, the language of --where, and its measures.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "layout/runs.hpp"
#include "support/level.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

/// Left about (20, 0, 50) with a radius of 20, and then right with one of 100.
Path two_bends() {
    return Path({.pieces = {{.length = 50},
                            {.type = PieceType::turn, .angle = 90, .radius = 20},
                            {.length = 50},
                            {.type = PieceType::turn, .angle = -90, .radius = 100},
                            {.length = 20}}});
}

constexpr double tight_end = 50 + 10 * pi;
constexpr double wide_start = tight_end + 50;
constexpr double wide_end = wide_start + 50 * pi;

/// The two ends of each run, on one side after the other.
std::vector<double> run_ends(const Path& path, const LayoutOptions& options) {
    Diagnostics diagnostics;
    const std::vector<Path> paths{path};
    std::vector<double> ends;
    for (const SideRuns& side : RunChooser(paths, options, Drape::path, "layer").runs_of(0, diagnostics)) {
        for (const Interval& run : side.runs) {
            ends.insert(ends.end(), {run.from, run.to});
        }
    }
    return ends;
}

std::vector<double> where(const std::string& rule, const Path& path = two_bends()) {
    return run_ends(path, {.rules = {.where = rule}});
}

TEST(Conditions, FindTheEndsOfBendsByRadiusAndTurn) {
    EXPECT_TRUE(are_near(where("radius < 50"), {50, tight_end}, 1e-4));
    EXPECT_TRUE(are_near(where("turn < 0"), {wide_start, wide_end}, 1e-4));
    EXPECT_TRUE(are_near(where("radius > 1e9"), {0, 50, tight_end, wide_start, wide_end, wide_end + 20}, 1e-4));
    EXPECT_TRUE(are_near(where("radius <= 20"), {50, tight_end}, 1e-4));
    EXPECT_THAT(where("radius < 20"), IsEmpty());
    EXPECT_TRUE(are_near(where("radius == 100"), {wide_start, wide_end}, 1e-4));
}

TEST(Conditions, BindAsTheManualSays) {
    const Path line(through({{0, 0, 0}, {0, 0, 100}}));
    const std::vector<std::pair<std::string, std::vector<double>>> cases{
        {"not distance < 30", {30, 100}},
        {"not z < 30 and z < 60", {30, 60}},
        {"z < 10 or z > 50 and z > 80", {0, 10, 80, 100}},
        {"(z < 10 or z > 50) and not not z > 80", {80, 100}},
        {"z - 10 - 5 > 2 + 3 * 4", {29, 100}},
        {"-z * -2 / 4 >= 10", {20, 100}},
        {"ABS(z - 50) < 5 AND z != 3", {45, 55}},
        {"min(z, 40, 100 - z) > 30", {30, 70}},
        {"max(z, 70) < 80", {0, 80}},
        {"(z > 10) + (z > 20) == 1", {10, 20}},
        {"0.5 and 1", {0, 100}},
        {"0 / 0 or x / 0 > 1", {}},
    };
    for (const auto& [rule, ends] : cases) {
        EXPECT_TRUE(are_near(where(rule, line), ends)) << rule;
    }
}

TEST(Conditions, FindAStretchThatLiesBetweenTwoSamples) {
    EXPECT_TRUE(are_near(where("distance > 10.1 and distance < 10.2"), {10.1, 10.2}));
    EXPECT_TRUE(are_near(where("abs(distance - 10.2) < 0.03"), {10.17, 10.23}));
    EXPECT_TRUE(are_near(where("distance < 10.1 or distance > 10.2"), {0, 10.1, 10.2, wide_end + 20}, 1e-4));
}

TEST(Conditions, DoNotFlickerOnAnEvenGrade) {
    const Path ramp(through({{0, 0, 0}, {240, 5.4, 320}}));
    EXPECT_TRUE(are_near(where("grade >= 1.35 and grade <= 1.35", ramp), {0, ramp.length()}));
}

TEST(Conditions, ShowThePlaceOfAMistake) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"outside and raduis < 50", {"character 13", "did you mean 'radius'", "\n              ^"}},
        {"radius = 5", {"character 8", "write '=='"}},
        {"x < 1 && z < 1", {"character 7", "write 'and'"}},
        {"10 < radius < 50", {"character 13", "chained"}},
        {"(radius < 5", {"ends too soon", "')'"}},
        {"radius < 5)", {"character 11", "out of place"}},
        {"radius 5", {"character 8"}},
        {"radius < 50m", {"character 12", "'m'"}},
        {"min(x)", {"another value"}},
        {"abs(x, z)", {"character 6"}},
        {"x ? 1 : 0", {"character 3"}},
        {"x < 1, z", {"character 6"}},
        {"sin(x)", {"'sin' is not known"}},
        {"x < 1e999", {"number"}},
        {std::string(40, '(') + "x" + std::string(40, ')'), {"limit of 32"}},
        {std::string(1000, '-') + "x", {"limit of 32"}},
        {std::string(2001, '1'), {"limit of 2000"}},
    };
    for (const auto& [rule, words] : cases) {
        EXPECT_TRUE(mentions(error_of([&, &text = rule] { where(text); }), words)) << rule;
    }
}

TEST(Conditions, KnowEachSideOfABend) {
    EXPECT_TRUE(are_near(run_ends(two_bends(), {.side = Side::both, .rules = {.where = "inside"}}),
                         {50, tight_end, wide_start, wide_end}, 1e-4));
    EXPECT_TRUE(
        are_near(run_ends(two_bends(), {.offset = {-2, 0}, .rules = {.where = "outside"}}), {50, tight_end}, 1e-4));
    EXPECT_THAT(where("inside or outside"), IsEmpty());
}

TEST(Conditions, TakeACornerForABendWithNoLength) {
    const Path square(through({{0, 0, 0}, {0, 0, 40}, {40, 0, 40}, {40, 0, 0}}, Interpolation::linear, true));
    EXPECT_THAT(where("radius < 5", square), IsEmpty());
    EXPECT_TRUE(are_near(run_ends(square, {.side = Side::both, .rules = {.where = "outside", .pad = 3}}),
                         {37, 43, 77, 83, 117, 123, 157, 163}));
}

TEST(Conditions, DropShortStretchesAndThenPadAcrossTheStart) {
    const Path ring(helix(100 / full_turn));
    const RuleOptions rules{
        .where = "distance < 3 or distance > 97 or abs(distance - 20) < 2 or abs(distance - 50) < 4",
        .min_run = 5,
        .pad = 1};
    EXPECT_TRUE(are_near(run_ends(ring, {.rules = rules}), {45, 55, 96, 104}, 1e-3));
    EXPECT_TRUE(are_near(run_ends(ring, {.from = 30, .to = 30 + ring.length(), .rules = {.where = "x > 0", .pad = 40}}),
                         {30, 130}, 1e-3));
}

TEST(Conditions, RangesGapsAndRulesLeaveWhatEachOfThemDoes) {
    check_property(150, [] {
        const bool closed = any_flag();
        const Path path(any_road(closed));
        const auto any_stretch = [&] {
            const double from = any_number(0, 0.9) * path.length();
            const double to = from + any_number(0.01, 0.6) * path.length();
            return Interval{from, closed ? to : std::min(to, path.length())};
        };
        const auto holds = [&](const Interval& stretch, double distance) {
            return distance + (distance < stretch.from && closed ? path.length() : 0) < stretch.to &&
                   (closed || distance >= stretch.from);
        };
        const std::array given{any_stretch(), any_stretch(), any_stretch(), any_stretch()};
        const double least_x = path.frame_at(any_number(0, path.length())).position.x;
        const std::vector<double> ends =
            run_ends(path, {.from = given[0].from,
                            .to = given[0].to,
                            .gaps = {{given[1].from, given[1].to}},
                            .rules = {.only = {{given[2].from, given[2].to}, {given[3].from, given[3].to}},
                                      .where = fmt::format("x > {}", least_x)}});
        for (int step = 0; step < 200; ++step) {
            const double distance = (step + 0.371) / 200 * path.length();
            const double x = path.frame_at(distance).position.x;
            bool is_filled = false;
            for (std::size_t i = 0; i < ends.size(); i += 2) {
                is_filled = is_filled || holds({ends[i], ends[i + 1]}, distance);
            }
            if (std::abs(x - least_x) > 0.01) {
                EXPECT_EQ(is_filled, holds(given[0], distance) && !holds(given[1], distance) &&
                                         (holds(given[2], distance) || holds(given[3], distance)) && x > least_x);
            }
        }
    });
}

class Ruled : public Level {
protected:
    /// The z of a layer's first and last prop, on the 100 m road of `write_scene`.
    [[nodiscard]] std::vector<double> extent(nlohmann::json top, nlohmann::json layer) const {
        layer.update({{"kind", "place"}, {"count", 2}});
        top["layers"] = {layer};
        write_scene(top);
        std::vector<double> found;
        std::ranges::transform(places("build scene.json", "prop"), std::back_inserter(found),
                               [](const Vec3& at) { return at.z; });
        return found;
    }
};

TEST_F(Ruled, MeasuresOfAHelixHaveClosedForms) {
    write("helix.json", helix(20, 10));
    Columns columns = table("sample helix.json --step 7 --measures --roll 12 --width 3,4");
    const std::size_t rows = columns["y"].size();
    EXPECT_TRUE(are_near(columns["turn"], std::vector(rows, -0.05), 1e-4));
    EXPECT_TRUE(are_near(columns["grade"], std::vector(rows, 1000 / (40 * pi)), 1e-3));
    EXPECT_TRUE(are_near(columns["bank"], std::vector(rows, 12.0)));
    EXPECT_TRUE(are_near(columns["width"], std::vector(rows, 7.0)));
    EXPECT_TRUE(are_near(columns["height"], columns["y"]));
    EXPECT_FALSE(table("sample helix.json --step 7").contains("turn"));
}

TEST_F(Ruled, HeightIsOverTheGroundAndHasNoValueOffIt) {
    write_grid(100, 2, [](double, double z) { return z / 10; });
    write("line.json", through({{0, 9, 0}, {0, 9, 80}}));
    const std::string job = "sample line.json --step 40 --measures --terrain ground.asc --drape none";
    EXPECT_THAT(table(job)["height"], ElementsAre(9, 5, testing::IsNan()));
    run(job + " -o rows.json");
    EXPECT_TRUE(read_json("rows.json")["samples"][2]["height"].is_null());
}

TEST_F(Ruled, TheGroundsMeasuresFollowTheCarving) {
    write_grid(120, 120, [](double, double z) { return std::min(0.0, std::abs(z) / 2 - 10); });
    nlohmann::json top{{"drape", "none"}, {"carve", 1}};
    EXPECT_TRUE(are_near(extent(top, {{"where", "height > 4"}}), {-12, 12}, 0.01));
    // The embankment falls at 34° from a metre beyond the edge, so it is never 3 m down within the 5 m.
    const double bank = 0.05 + 4 * std::tan(radians(34));
    EXPECT_TRUE(are_near(extent(top, {{"side", "left"}, {"where", fmt::format("abs(drop - {}) < 0.01", bank)}}),
                         {2 * bank - 20, 20 - 2 * bank}, 0.05));
    top["bridge_over"] = 6;
    EXPECT_TRUE(are_near(extent(top, {{"where", "bridge"}}), {-8, 8}, 0.01));
    nlohmann::json bent = top;
    bent.update({{"path", {{9, 0, -50}, {0, 0, -30}, {0, 0, 50}}}, {"interpolation", "linear"}});
    EXPECT_TRUE(are_near(extent(bent, {{"where", "bridge"}, {"smooth", 15}}), {-8, 8}, 0.01));
    EXPECT_TRUE(are_near(extent(top, {{"side", "right"}, {"where", "drop > 5"}}), {-8, 8}, 0.05));
    for (const double x : {0.5, 8.0, 30.0}) {  // A path beside the road is not on its bridge.
        const nlohmann::json beside{{"path", {{x, 0, -50}, {x, 0, 50}}}, {"where", "z > 0 and not bridge"}};
        EXPECT_TRUE(are_near(extent(top, beside), {0, 50}, 0.01)) << x;
    }
    EXPECT_TRUE(are_near(extent(top, {{"path", {{0, 0, -50}, {0, 0, 50}}}, {"where", "bridge"}}), {-8, 8}, 0.01));
    write_grid(120, 120, [](double, double z) { return std::max(0.0, 10 - std::abs(z) / 2); });
    EXPECT_TRUE(
        are_near(extent({{"drape", "none"}, {"carve", 1}, {"tunnel_under", 7}}, {{"where", "tunnel"}}), {-6, 6}, 0.01));
}

TEST_F(Ruled, APathThatOnlySharesItsEndsWithARoadIsNotOnItsBridge) {
    write_grid(120, 120, [](double, double z) { return std::min(0.0, std::abs(z) / 2 - 10); });
    const nlohmann::json top{{"drape", "none"}, {"carve", 1}, {"bridge_over", 6}};
    const auto bowed = nlohmann::json::parse(R"([{"position": [0, 0, -50], "out": [40, 0, 30]}, [0, 0, 50]])");
    const auto pieces = nlohmann::json::parse(R"({"points": [[0, 0, -50]],
        "pieces": [{"type": "corkscrew", "length": 100, "radius": 4}]})");
    for (const nlohmann::json& path : {bowed, pieces}) {
        EXPECT_TRUE(are_near(extent(top, {{"path", path}, {"where", "z > 0 and not bridge"}}), {0, 50}, 0.01)) << path;
    }
    EXPECT_TRUE(are_near(extent(top, {{"interpolation", "linear"}, {"where", "bridge"}}), {-8, 8}, 0.01));
}

TEST_F(Ruled, ADrapedLayerSeesTheGradeOfItsRoad) {
    write_grid(120, 4, [](double, double z) { return std::max(0.0, z / 5); });
    EXPECT_TRUE(are_near(extent({{"side", "left"}}, {{"where", "grade > 19"}}), {0, 50}, 0.05));
    EXPECT_TRUE(are_near(extent({{"max_grade", 5}}, {{"where", "grade <= 5"}}), {-50, 50}));
    write_grid(120, 40, [](double x, double z) { return std::sin(z / 5) + x / 9; });
    EXPECT_TRUE(
        are_near(extent({{"path", {{0, 0, -50}, {9, 0, 0}, {0, 0, 50}}}}, {{"where", "height == 0"}}), {-50, 50}));
}

TEST_F(Ruled, ALayerThatIsLeftWithNothingIsEmptyInEveryFormat) {
    write_line(20);
    write("a.obj", box({-0.1, 0, 0}, {0.1, 1, 2}));
    for (const std::string job :
         {"sweep line.json a.obj", "extrude line.json --profile flat:1", "fence line.json a.obj",
          "place line.json a.obj --count 2", "scatter line.json a.obj --spacing 2 --band 1,4"}) {
        const std::string said =
            run(job +
                " --where 'radius < 9' --strict --collider plain -o a.glb -o b.gltf -o c.obj --report report.json")
                .err;
        EXPECT_TRUE(mentions(said, {"--where", "empty"})) << job;
        EXPECT_EQ(read_json("report.json")["triangles"], 0);
        validate("a.glb");
        validate("b.gltf");
    }
    EXPECT_THAT(table("fence line.json --spacing 2 --only 2,4 --gap 1,5"), IsEmpty());
    EXPECT_THAT(run("fence line.json a.obj --gap 0,20 -o a.glb", 1).err, HasSubstr("the gaps leave nothing"));
    EXPECT_THAT(run("fence line.json a.obj --where 'x = 1' -o a.glb", 2).err, HasSubstr("--where: "));
}

TEST_F(Ruled, ARunTooShortForItsEndPiecesStaysEmpty) {
    write_line(20);
    write("a.obj", box({-0.5, 0, 0}, {0.5, 1, 2}));
    EXPECT_TRUE(
        is_near(model("sweep line.json a.obj --start a.obj --end a.obj --where 'z < 3 or z > 10' --strict").bounds(),
                {{-0.5, 0, 10}, {0.5, 1, 20}}));
}

TEST_F(Ruled, APropAtADistanceObeysRulesButNotGaps) {
    write_line(20);
    EXPECT_TRUE(are_near(places("place line.json --at 2 --at 9 --at 15 --where 'z > 5' --gap 8,10", "prop"),
                         {{0, 0, 9}, {0, 0, 15}}));
}

TEST_F(Ruled, APolylineGetsANoteSinceItHasNoBends) {
    write("kinks.json", through({{0, 0, 0}, {0, 0, 20}, {3, 0, 40}}, Interpolation::linear));
    const std::string job = "place kinks.json --count 1 --where 'radius < 500' -o out.csv";
    EXPECT_THAT(run(job).err, HasSubstr("--smooth"));
    EXPECT_THAT(run(job + " --smooth 10").err, HasSubstr("1 piece"));
}

}  // namespace
}  // namespace splinecast
