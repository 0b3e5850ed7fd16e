#include <fmt/core.h>

#include "path/spline/spline.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using PathTable = Workspace;

std::string ring_rows(int count, int of) {
    std::string text = "x,y\n";
    for (int i = 0; i < count; ++i) {
        text += fmt::format("{},{}\n", 50 * std::cos(full_turn * i / of), 50 * std::sin(full_turn * i / of));
    }
    return text;
}

TEST_F(PathTable, ReadsTheSameHoweverItWasSaved) {
    const Path wanted(through({{0, 0, 0}, {10.5, 1, 2}, {20, 2.25, 9}}));
    for (const char* text : {
             "0,0,0\n10.5,1,2\n20,2.25,9",
             "\xEF\xBB\xBFX;Y;Z\r\n0;0;0\r\n10,5;1;2\r\n20;2,25;9\r\n;;\r\n",
             "Survey 2, north\n\n\"name\",\"Z (m)\",\"X (m)\",\"Y (m)\"\n\"a, b\",0,0,0\nc,2,10.5,1\n\nd,9,+20,2.25\n",
             "name,x,y,z\na,0,0,0\nb,10.5,1,2\nc,20,2.25,9\nTotal,30.5,3.25,11\n",
             "# x and y in metres\n0 0 0\n10.5 1 2\n20 2.25 9\n",
             "# Columns: z x y\n0 0 0\n2 10.5 1\n9 20 2.25\n",
             "# columns: z, x, y\n0,0,0\n2,10.5,1\n9,20,2.25\n",
             "  0    0     0\n  1.05e1 1  2\n 20   2.25  9.\n",
             "x\ty\tz\tnote\r0\t0\t0\tcaf\xE9\r10,5\t1\t2\t\r20\t2,25\t9\tend\r",
             "# made by a tool\n# x_m; y_m; z_m\n0; 0; 0\n# halfway\n10.5; 1; 2\n20; 2.25; 9\n",
             "x,y,z\nm,m,m\n\"0\",\"0\",\"0\"\n\"10,5\",\"1\",\"2\"\n\"20\",\"2,25\",\"9\"\n",
         }) {
        const Path path = load("table.csv", text);
        EXPECT_EQ(path.length(), wanted.length()) << text;
        EXPECT_EQ(path.frame_at(12).position, wanted.frame_at(12).position) << text;
    }
}

TEST_F(PathTable, ReadsPlanPointsWidthsAndRoll) {
    const Path path = load("t.csv", "# x_m,y_m,w_tr_right_m,w_tr_left_m,roll\n1,2,3,4,30\n1,12,3,4,30\n");
    EXPECT_TRUE(is_near(path.frame_at(10).position, {1, 0, -12}));
    EXPECT_EQ(path.spline().width_at(5), Vec2(4, 3));
    EXPECT_NEAR(path.frame_at(5).left.y, 0.5, 1e-12);
}

TEST_F(PathTable, TakesNamesFromColumns) {
    const Path path = load("t.csv", "1,0,0,7\n2,0,5,7\n", {.columns = "_,x,y,width"});
    EXPECT_TRUE(is_near(path.frame_at(5).position, {0, 0, -5}));
    EXPECT_EQ(path.spline().width_at(0), Vec2(3.5));
}

TEST_F(PathTable, IsClosedWhenItsEndsAreAStepApart) {
    EXPECT_TRUE(load("t.csv", ring_rows(20, 20)).closed());
    EXPECT_TRUE(mentions(run("info t.csv").err, {"closed", "--open"}));
    EXPECT_FALSE(load("t.csv", ring_rows(20, 20), {.path = {.closed = false}}).closed());
    EXPECT_FALSE(load("t.csv", ring_rows(20, 21)).closed());
    EXPECT_FALSE(load("t.csv", ring_rows(19, 19)).closed());
}

TEST_F(PathTable, SaysWhatItLeavesOut) {
    for (const auto& [text, said] : {std::pair{"name,x,y\n#1,0,0\nb,1,5\nc,2,0\n", "line 2"},
                                     {"lat,lon,x,y\n1,1,0,0\n1,2,5,5\n", "longitude"},
                                     {"# Exported x y z\n0 1 2 3\n1 5 7 3\n", "'Exported'"}}) {
        write("t.csv", text);
        EXPECT_THAT(run("info t.csv").err, HasSubstr(said));
    }
}

TEST_F(PathTable, IsRefusedRatherThanMisread) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"# note\nx,y,z\n0,0,0\n5,,1\n9,0,3\n", {"bad.csv, line 4", "'y'"}},
        {"0,0,0\nnan,0,1\n0,0,2\n", {"line 2", "nan"}},
        {"1,0,0,7\n2,0,5,7\n", {"--columns"}},
        {"x,y\n0,0\n1,5,2,5\n", {"line 3", "decimal comma"}},
        {"x;y\n0,5;0\n1.000;2\n", {"line 3", "decimal mark"}},
        {"x,y,x\n0,0,0\n1,1,1\n", {"repeats"}},
        {"x,y\n0,0\n#DIV/0!,2\n5,5\n", {"line 3", "#DIV/0!"}},
        {"x,y\n0,0\n\"1,250\",5\n", {"'1,250'", "thousands"}},
        {"x,y\n0.0s,0.0m\n1,5\n2,5\n", {"line 2", "0.0s"}},
        {"x,y,width\n0,0,1\n1,5,-2\n", {"line 3", "width"}},
        {"just words\n", {"no points"}},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(mentions(error_of([&] { load("bad.csv", bad.first); }), bad.second));
    }
}

}  // namespace

}  // namespace splinecast
