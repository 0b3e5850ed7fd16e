#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Fence = Workspace;

TEST_F(Fence, SetsExactChordsRoundACircle) {
    write("ring.json", helix(5));
    EXPECT_TRUE(
        are_near(gaps(places("fence ring.json --spacing 2", "post"), true), std::vector(16, 10 * std::sin(pi / 16))));
    std::vector<double> cut(15, 2);
    cut.push_back(10 * std::sin(pi - 15 * std::asin(0.2)));
    EXPECT_TRUE(are_near(gaps(places("fence ring.json --spacing 2 --fit cut", "post"), true), cut, 1e-5));
    EXPECT_EQ(places("fence ring.json --spacing 2 --fit cut", "panel").size(), 16);
    EXPECT_EQ(places("fence ring.json --spacing 2 --fit whole", "panel").size(), 15);
    EXPECT_TRUE(are_near(gaps(places("fence ring.json --count 6", "post"), true), std::vector(6, 5.0)));
}

TEST_F(Fence, NeverCollapsesOnANarrowRing) {
    write("narrow.json", through({{0, 0, 0}, {1, 0, 3}, {0, 0, 6}, {-1, 0, 3}}, Interpolation::smooth, true));
    for (const double chord : gaps(places("fence narrow.json --spacing 5", "post"), true)) {
        EXPECT_GT(chord, 1.4);
    }
    EXPECT_THAT(run("fence narrow.json --spacing 7 --fit cut -o out.json", 1).err, HasSubstr("smaller spacing"));
}

TEST_F(Fence, FitsEachRunBetweenCornersByItself) {
    write("yard.json", through({{0, 0, 0}, {9, 0, 0}, {9, 0, 7}, {0, 0, 7}}, Interpolation::linear, true));
    EXPECT_TRUE(
        are_near(gaps(places("fence yard.json --spacing 3", "post"), true), {3, 3, 3, 3.5, 3.5, 3, 3, 3, 3.5, 3.5}));
}

TEST_F(Fence, HasEqualPanelsThatMeetPlumbPostsOnAnyRoad) {
    check_property(20, [&] {
        const bool closed = any_flag();
        const double spacing = any_number(1, 12);
        write("path.json", any_road(closed));
        const std::string job = fmt::format("fence path.json --spacing {}", spacing);
        const auto posts = instances(job, "post");
        const auto panels = instances(job, "panel");
        ASSERT_EQ(posts.size(), panels.size() + (closed ? 0 : 1));
        for (std::size_t i = 0; i < panels.size(); ++i) {
            EXPECT_TRUE(is_near(posts[i][1], y_axis));
            EXPECT_TRUE(is_near(panels[i][3], posts[i][3]));
            EXPECT_TRUE(is_near(panels[i] * glm::dvec4(0, 0, spacing, 1), posts[(i + 1) % posts.size()][3]));
            EXPECT_NEAR(glm::length(panels[i][2]), glm::length(panels[0][2]), 1e-7);
        }
    });
}

/// The furthest that the path goes from the nearest post.
double furthest_from_posts(const Path& path, const std::vector<Vec3>& posts) {
    double furthest = 0;
    for (int i = 0; i <= 300; ++i) {
        const Vec3 place = path.frame_at(path.length() * i / 300).position;
        const auto distance = [&](const Vec3& post) { return glm::distance(post, place); };
        furthest = std::max(furthest, distance(std::ranges::min(posts, {}, distance)));
    }
    return furthest;
}

TEST_F(Fence, FollowsAnyPathToItsEndAndIsEvenOnARoad) {
    int uneven = 0;
    check_property(40, [&] {
        const bool is_road = any_whole(0, 2) == 2;
        PathDescription path = is_road ? any_road(false) : any_path();
        path.closed = false;
        std::ranges::for_each(path.points, [](PathPoint& point) { point.corner = false; });
        write("path.json", path);
        const double spacing = any_number(1, 20);
        const std::vector<Vec3> posts =
            places(fmt::format("fence path.json --corner-angle 180 --spacing {}", spacing), "post");
        EXPECT_TRUE(
            are_near({posts.front(), posts.back()}, {path.points.front().position, path.points.back().position}));
        const std::vector<double> chords = gaps(posts);
        const bool is_even = are_near(chords, std::vector(chords.size(), chords[0]));
        EXPECT_EQ(std::ranges::count(warnings(), "uneven"), is_even ? 0 : 1);
        EXPECT_LT(std::ranges::max(chords), (is_even ? 1.5 : 2) * spacing);
        EXPECT_LE(furthest_from_posts(Path(path), posts), std::ranges::max(chords));
        EXPECT_TRUE(is_even || !is_road);
        uneven += is_even ? 0 : 1;
    });
    EXPECT_LE(uneven, 40 / 3);  // Equal panels cannot always go round a sharp tip.
}

TEST_F(Fence, NeverCutsAcrossAThinRing) {
    const PathDescription ellipse =
        traced([](double t) { return Vec3(20 * std::cos(full_turn * t), 0, std::sin(full_turn * t)); }, 128);
    write("thin.json", ellipse);
    for (int count = 3; count < 30; ++count) {
        const std::vector<Vec3> posts = places(fmt::format("fence thin.json --count {}", count), "post");
        EXPECT_EQ(posts.size(), count);
        EXPECT_LE(furthest_from_posts(Path(ellipse), posts), std::ranges::max(gaps(posts, true))) << count;
    }
}

TEST_F(Fence, IsTheSameModelHoweverItIsInstanced) {
    write("hill.json", helix(20, 6, 0.5));
    write("panel.obj", box({3, 0, -0.05}, {5, 1, 0.05}));
    write("post.obj", box({-0.1, 0, -0.1}, {0.1, 1.5, 0.1}));
    const std::string job = "fence hill.json panel.obj --post post.obj --axis x";
    const Soup nodes = model(job);
    EXPECT_NEAR(nodes.volume(), 0.1 * std::hypot(20 * pi, 3) + 32 * 0.06, 0.01);
    const Soup merged = model(job + " --instancing merge");
    EXPECT_NEAR(merged.volume(), nodes.volume(), 1e-3);
    EXPECT_TRUE(is_near(merged.bounds(), nodes.bounds()));

    run(job + " --instancing gpu -o gpu.gltf");
    validate("gpu.gltf");
    EXPECT_EQ(read_json("gpu.gltf")["nodes"].size(), 3);
    Diagnostics diagnostics;
    const Mesh expanded = read_mesh("gpu.gltf", {}, diagnostics);  // Assimp does not know the extension.
    EXPECT_EQ(expanded.triangle_count(), nodes.triangles.size());
    EXPECT_TRUE(is_near({expanded.min(), expanded.max()}, nodes.bounds()));
}

TEST_F(Fence, TransformsApplyToTheMeshAsItIsInItsFile) {
    write("hill.json", through({{1, 2, 3}, {1, 5, 7}}));
    write("panel.obj", box({3, 0, 0}, {5, 1, 0.1}));
    const std::string job = "fence hill.json panel.obj --axis x --mirror --count 1";
    EXPECT_TRUE(are_near(places(job, "panel", {5, 0, 0}), {{1, 5, 7}}));

    const nlohmann::json panel = read_json("out.json")["instances"].back();
    const auto vector = [&](const char* key) {
        return Vec3(panel[key][0].get<double>(), panel[key][1].get<double>(), panel[key][2].get<double>());
    };
    const glm::dquat rotation(panel["rotation"][3].get<double>(), vector("rotation"));
    EXPECT_TRUE(is_near(vector("position") + rotation * (vector("scale") * Vec3(5, 0, 0)), {1, 5, 7}));
    EXPECT_EQ(panel["mesh"], "panel.obj");
}

TEST_F(Fence, ListsTransformsAsCsvWithNamesThatStayText) {
    write_line(2);
    EXPECT_EQ(run("fence line.json --spacing 2 --name '=a\"b' -o - --format csv").out,
              "layer,part,mesh,index,distance,x,y,z,qx,qy,qz,qw,sx,sy,sz\n"
              "\"'=a\"\"b\",post,,0,0,0,0,0,0,0,0,1,1,1,1\n"
              "\"'=a\"\"b\",post,,1,2,0,0,2,0,0,0,1,1,1,1\n"
              "\"'=a\"\"b\",panel,,0,0,0,0,0,0,0,0,1,1,1,1\n");
}

TEST_F(Fence, WarnsOfAPanelThatStandsSideways) {
    write_line(10);
    write("panel.obj", box({0, 0, 0}, {2, 1, 0.1}));
    EXPECT_TRUE(mentions(run("fence line.json panel.obj -o out.glb").err, {"sideways", "--axis x"}));
}

}  // namespace

}  // namespace splinecast
