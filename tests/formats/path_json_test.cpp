#include "path/spline/spline.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using PathJson = Workspace;

TEST_F(PathJson, TakesABareArrayOfPlanPoints) {
    EXPECT_TRUE(is_near(load("p.json", "[[1, 2], [1, 12]]").frame_at(10).position, {1, 0, -12}));
}

TEST_F(PathJson, TurnsZUpDataWithoutMirroringIt) {
    EXPECT_TRUE(is_near(load("p.json", "[[1, 2, 3], [5, 2, 3]]", {.up = UpAxis::z}).frame_at(0).position, {1, 3, -2}));
}

TEST_F(PathJson, TakesCommentsMarksAndUtf16) {
    const std::string text = "// a line\n{\"name\": \"a\", \"extras\": {}, /* here */ \"points\": [[0,0,0], [0,0,7]]}";
    std::string wide = "\xFF\xFE";
    for (const char letter : text) {
        wide += {letter, '\0'};
    }
    EXPECT_NEAR(load("p.json", "\xEF\xBB\xBF" + text).length(), 7, 1e-12);
    EXPECT_NEAR(load("p.json", wide).length(), 7, 1e-12);
}

TEST_F(PathJson, YieldsToTheCommandLine) {
    const std::string text = R"({"closed": true, "interpolation": "smooth", "points": [[0,0], [4,0], [4,3]]})";
    EXPECT_NEAR(load("p.json", text, {.path = {false, Interpolation::linear}}).length(), 7, 1e-12);
}

TEST_F(PathJson, ErrorsNameTheFileThePlaceAndTheCure) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"{\"points\": [[0,0,0],\n\n[0,0 9]]}", {"bad.json, line 3", "comma"}},
        {R"({"points": [[0,0,0], {"position": [0,0,5], "rol": 5}]})", {"points[1]", "'rol'", "did you mean 'roll'"}},
        {R"({"points": [[0,0,0], {"position": [0,0,5], "roll": "ten"}]})", {"points[1].roll", "a number", "ten"}},
        {R"({"points": [[0,0,0], [1]]})", {"points[1]", "[x, y, z]"}},
        {R"({"version": 2, "points": []})", {"version", "newer"}},
        {R"({"frame": "levl", "points": []})", {"frame", "'level'"}},
        {R"({"points": [], "points": []})", {"twice"}},
        {std::string(101, '[') + std::string(101, ']'), {"limit of 100"}},
        {"", {"bad.json"}},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(mentions(error_of([&] { load("bad.json", bad.first); }), bad.second));
    }
}

// The example may never change: it stands for the files that users keep.
TEST_F(PathJson, Version1StillOpensWhole) {
    const Path path = load("p.json", read(project() / "tests/frozen/path-version-1.json"));
    EXPECT_TRUE(is_near(path.frame_at(20).position, {0, 0, 20}));
    EXPECT_NEAR(path.frame_at(20).left.y, 0.5, 1e-9);
    EXPECT_EQ(path.spline().width_at(20), Vec2(4, 6));
    EXPECT_EQ(path.spline().at(20).scale, Vec2(2, 3));
    EXPECT_TRUE(are_near(path.corners(), {30}));
    EXPECT_TRUE(is_near(path.frame_at(70).position, {40, 0, 30}));
}

}  // namespace

}  // namespace splinecast
