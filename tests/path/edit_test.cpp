#include <nlohmann/json.hpp>

#include "formats/json/path_writer.hpp"
#include "path/edit/baking.hpp"
#include "path/edit/edits.hpp"
#include "path/spline/spline.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Edit = Workspace;

enum class Compare { positions, frames };

void expect_same(const Path& got, const Path& wanted, Compare what = Compare::frames, double within = 1e-6) {
    ASSERT_NEAR(got.length(), wanted.length(), 1e-6);
    ASSERT_EQ(got.closed(), wanted.closed());
    for (int i = 0; i < 50; ++i) {
        const double distance = wanted.length() * (i + 0.37) / 50;
        ASSERT_TRUE(is_near(got.frame_at(distance).position, wanted.frame_at(distance).position));
        ASSERT_TRUE(what == Compare::positions ||
                    is_near(got.frame_at(distance).up, wanted.frame_at(distance).up, within));
    }
}

/// With repeats, whole turns of roll, pieces and every interpolation.
PathDescription any_file() {
    PathDescription path = any_path();
    if (any_whole(0, 4) == 4) {
        path.interpolation = Interpolation::bspline;
    } else if (any_whole(0, 4) == 4) {
        path.interpolation = Interpolation::bezier;
        path.points.resize(path.points.size() < 4 ? 1 : 4);
    }
    path.points.back().roll = 360 * any_whole(0, 1);
    if (path.points.size() == 1 || any_whole(0, 4) == 4) {
        path.pieces = {any_piece(), any_piece()};
    } else if (path.interpolation != Interpolation::bezier && any_flag()) {
        path.points.push_back({any_flag() ? path.points.front().position : path.points.back().position});
    }
    return path;
}

TEST(Edits, InsertNeverChangesTheShape) {
    check_property(150, [] {
        const PathDescription path = any_file();
        const Path before(path);
        const double distance = before.length() * any_number(0.0123, 0.987);
        const Path after(edits::insert(Draft(path), distance).path);
        expect_same(after, before, Compare::positions);
        const std::vector<double>& knots = after.spline().curve().knot_distances();
        EXPECT_TRUE(std::ranges::any_of(knots, [&](double knot) { return std::abs(knot - distance) < 1e-6; }));
    });
}

TEST(Edits, ReversingTwiceGivesThePathBack) {
    check_property(150, [] {
        const PathDescription path = any_file();
        SCOPED_TRACE(path_as_json(Draft(path), ""));
        expect_same(Path(edits::reverse(edits::reverse(Draft(path))).path), Path(path));
    });
}

TEST(Edits, ReversingKeepsTheSurface) {
    check_property(50, [] {
        PathDescription path = any_road(any_flag());
        path.points[1].width = Vec2(1, 2);
        path.points[2].roll = 360 * any_whole(-1, 1);
        path.points[3].roll.reset();
        const Path before(path);
        const Path after(edits::reverse(Draft(path)).path);
        const double distance = before.length() * any_number(0, 1);
        EXPECT_TRUE(is_near(after.frame_at(before.length() - distance).position, before.frame_at(distance).position));
        EXPECT_TRUE(is_near(after.frame_at(before.length() - distance).up, before.frame_at(distance).up));
        EXPECT_EQ(after.spline().width_at(0), Vec2(2, 1));
    });
}

TEST(Edits, ReversingKeepsUpWhereThePathEndsLeaning) {
    PathDescription twisting = helix(10, 30);
    twisting.frame = FrameMode::minimal;
    for (const PathDescription& path :
         {twisting, through({{0, 0, 0}, {0, 0, 10}, {0, 5, 15}, {0, 10, 10}, {0, 10, 0}})}) {
        const Path after(edits::reverse(Draft(path)).path);
        EXPECT_TRUE(is_near(after.frame_at(after.length() - 7).up, Path(path).frame_at(7).up));
    }
}

TEST_F(Edit, TakesItsPointWithTheSameUpAsTheFile) {
    write("p.json", "[[0, 0, 0], [0, 10, 1]]");
    EXPECT_THAT(run("edit p.json append 5,30,1 --path-up z").err, HasSubstr("+Y up"));
    EXPECT_EQ(read_json("p.json"), nlohmann::json::parse("[[0, 0, 0], [0, 1, -10], [5, 1, -30]]"));
}

TEST_F(Edit, ConversionToJsonKeepsAnyPathAndItsOptions) {
    check_property(100, [] {
        const PathDescription path = any_file();
        const PathOptions options{.frame = any_flag() ? FrameMode::level : FrameMode::minimal,
                                  .roll = 10.0 * any_whole(0, 1),
                                  .scale = 1.0 * any_whole(1, 2)};
        expect_same(load("p.json", path_as_json(with_options_baked(Draft(path), options), "")), Path(path, options));
    });
}

TEST_F(Edit, BakesSmoothingAndBanking) {
    const PathOptions options{.smooth = 10, .bank_speed = 15};
    write("p.json", trefoil());
    run("edit p.json --smooth 10 --bank-speed 15 -o out.json");
    expect_same(load("out.json", read("out.json")), Path(trefoil(), options), Compare::frames, 0.02);
}

TEST_F(Edit, ConvertsOtherFormats) {
    const Path drawn = load("a.svg", "<svg><path id='yard' d='M0 0H9a3 3 0 010 6Q3 9 0 6z'/></svg>");
    EXPECT_THAT(run("edit a.svg close", 2).err, HasSubstr("-o"));
    run("edit a.svg -o a.json");
    expect_same(load("a.json", read("a.json")), drawn);
    EXPECT_EQ(shell("printf 'x,y,width\\n0,0,4\\n1.5,2,4\\n' | splinecast edit - --path-format csv").out, R"({
  "version": 1,
  "points": [
    {"position": [0, 0, 0], "width": [2, 2]},
    {"position": [1.5, 0, -2], "width": [2, 2]}
  ]
}
)");
}

TEST_F(Edit, KeepsWhatItDoesNotTouchAndSaysThatCommentsGo) {
    write(
        "p.json",
        R"({"name": "a//b", "points": [[0, 0], {"width": 4, "position": [0, 1, 9], "in": [0, 0, -2], "name": "b"}, // c
        [5, 0, 20]], "extras": {"k": [1.5, null]}})");
    EXPECT_THAT(run("edit p.json move 1 -.5,1,9").err, HasSubstr("comments"));
    EXPECT_THAT(run("edit p.json close").err, Not(HasSubstr("comments")));
    EXPECT_EQ(read("p.json"), R"({
  "name": "a//b",
  "closed": true,
  "points": [
    [0, 0],
    {"width": 4, "position": [-0.5, 1, 9], "in": [0, 0, -2], "name": "b"},
    [5, 0, 20]
  ],
  "extras": {"k": [1.5, null]}
}
)");
}

TEST_F(Edit, AddsAndRemovesAtEitherEnd) {
    write("p.json", "[]");
    for (const char* operation : {"append 0,0,0", "append 0,0,5", "prepend -1,0,-5", "append 9,9", "insert 1",
                                  "remove 1", "remove 0", "remove 2"}) {
        run(std::string("edit p.json ") + operation);
    }
    EXPECT_TRUE(read_json("p.json").is_array());
    EXPECT_TRUE(is_near(load("p.json", read("p.json")).frame_at(0).position, Vec3(0)));
    EXPECT_EQ(read_json("p.json").size(), 2);
}

TEST(Edits, AHandleKeepsItsOppositeInLineUnlessAtACorner) {
    const Draft line(through({{0, 0, 0}, {0, 0, 9}, {0, 0, 18}}));
    const Draft bent = edits::drag_handle(line, 1, HandleSide::out, {5, 0, 0});
    EXPECT_TRUE(is_near(bent.path.points[1].in.value(), {-3, 0, 0}));
    const Draft broken = edits::drag_handle(edits::make_corner(bent, 1), 1, HandleSide::in, {0, 0, -1});
    EXPECT_TRUE(is_near(broken.path.points[1].out.value(), {5, 0, 0}));
    const Draft mended = edits::make_smooth(broken, 1);
    EXPECT_THAT(Path(mended.path).corners(), IsEmpty());
    EXPECT_TRUE(is_near(mended.path.points[1].out.value(), Vec3(5, 0, 5) / std::sqrt(2)));
}

TEST(Edits, SmoothRoundsOnePointOfALinearPath) {
    const Draft square(through({{0, 0, 0}, {9, 0, 0}, {9, 0, 9}, {0, 0, 9}}, Interpolation::linear, true));
    EXPECT_EQ(Path(edits::make_smooth(square, 2).path).corners().size(), 3);
}

TEST(Edits, ARepeatedFirstPointIsTheFirstPoint) {
    const Draft ring(through({{0, 0, 0}, {4, 0, 0}, {4, 0, 3}, {0, 0, 0}}, Interpolation::linear));
    EXPECT_NEAR(Path(edits::move(ring, 0, {0, 0, 3}).path).length(), 12, 1e-9);
    EXPECT_NEAR(Path(edits::append(ring, {0, 0, 3}).path).length(), 14, 1e-9);
    EXPECT_NEAR(Path(edits::open(ring).path).length(), 7, 1e-9);
    EXPECT_NEAR(Path(edits::remove(ring, 3).path).length(), 6, 1e-9);
    EXPECT_TRUE(Path(edits::add_piece(ring, {.length = 5}).path).closed());
}

TEST_F(Edit, AddsPieces) {
    write("p.json", "{}");
    run("edit p.json piece straight length=10");
    run("edit p.json piece turn angle=-90 radius=5 bank=10");
    EXPECT_THAT(read("p.json"), HasSubstr(R"({"type": "turn", "angle": -90, "radius": 5, "bank": 10})"));
    run("edit p.json prepend 0,0,-4");
    EXPECT_NEAR(load("p.json", read("p.json")).length(), 14 + 2.5 * pi, 1e-5);
    EXPECT_THAT(run("edit p.json append -9,0,15").err, HasSubstr("now points"));
    EXPECT_NEAR(load("p.json", read("p.json")).length(), 18 + 2.5 * pi, 1e-5);
}

TEST_F(Edit, LeavesTheFileAloneWhenItFails) {
    write_line(10);
    const std::string before = read("line.json");
    for (const char* operation : {"remove 2", "remove 0", "insert 11", "insert 10", "move 1 0,0,0"}) {
        EXPECT_THAT(run(std::string("edit line.json ") + operation, 1).err, HasSubstr("line.json"));
    }
    for (const char* operation : {"remove -1", "remove", "delete 1", "handle 0 up 1,1,1", "move 0 1",
                                  "piece turn angle=9", "piece loop height"}) {
        run(std::string("edit line.json ") + operation, 2);
    }
    EXPECT_EQ(read("line.json"), before);
}

}  // namespace

}  // namespace splinecast
