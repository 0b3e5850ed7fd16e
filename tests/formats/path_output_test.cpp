// `edit -o` back to a drawing, a table or lines, and Godot's own frames.
#include <fmt/core.h>

#include "path/spline/spline.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class PathOutputs : public Workspace {
protected:
    static Path read_back(const std::string& file, bool closed) {
        return load(file, read(file), {.path = {.closed = closed}});
    }

    /// The farthest that a place on one path is from the other, which is searched near the same fraction of its length.
    static double farthest(const Path& from, const Path& to) {
        double worst = 0;
        for (int i = 0; i <= 60; ++i) {
            const Vec3 place = from.frame_at(from.length() * i / 60).position;
            double nearest = infinity;
            for (int start = -40; start <= 40; ++start) {
                double distance = to.length() * i / 60 + start * 0.01;
                const Frame frame = to.frame_at(distance);
                distance += std::clamp(glm::dot(place - frame.position, frame.forward), -0.01, 0.01);
                nearest = std::min(nearest, glm::distance(place, to.frame_at(distance).position));
            }
            worst = std::max(worst, nearest);
        }
        return worst;
    }
};

TEST_F(PathOutputs, AnyPathComesBackWithinTolerance) {
    check_property(12, [&] {
        const PathDescription description = any_path();
        const Path path(description);
        write("a.json", description);
        run("edit a.json --tolerance 0.005 -o b.csv -o b.obj");
        for (const char* file : {"b.csv", "b.obj"}) {
            EXPECT_LE(farthest(read_back(file, path.closed()), path), 0.005) << file;
            EXPECT_LE(farthest(path, read_back(file, path.closed())), 0.005) << file;
        }
    });
}

TEST_F(PathOutputs, SvgHasThePlanExactlyAndSaysWhatItLoses) {
    write(
        "a.json",
        R"({"name": "a<b", "closed": true, "points": [[0, 0, 0], {"position": [20, 0, 5], "width": 3}, {"position": [9, 0, 30], "corner": true}]})");
    EXPECT_TRUE(mentions(run("edit a.json -o b.svg").err, {"b.svg", "widths"}));
    const Path before = load("a.json", read("a.json"));
    const Path after = load("b.svg", read("b.svg"), {.select = "a<b"});
    EXPECT_TRUE(after.closed());
    EXPECT_EQ(after.spline().point_count(), 3);
    EXPECT_TRUE(is_near(after.frame_at(50).position, before.frame_at(50).position, 1e-9));
    EXPECT_EQ(run("edit a.json -o - --format svg").out, read("b.svg"));
    EXPECT_THAT(run("edit b.svg -o b.svg", 1).err, HasSubstr("replace one of the job's inputs"));
    EXPECT_THAT(run("edit a.json -o b.glb", 2).err, HasSubstr("svg, csv or obj"));
}

TEST_F(PathOutputs, ATableKeepsCornersRollAndWidths) {
    write(
        "a.json",
        R"([{"position": [0, 0, 0], "width": 2}, {"position": [0, 0, 20], "corner": true, "roll": 40, "width": [3, 5]}, [20, 0, 20]])");
    run("edit a.json -o b.csv");
    const Path before = load("a.json", read("a.json"));
    const Path after = read_back("b.csv", false);
    EXPECT_TRUE(are_near(after.corners(), {20}));
    for (const double distance : {3.0, 11.0, 27.0}) {
        EXPECT_TRUE(is_near(after.frame_at(distance).up, before.frame_at(distance).up, 0.01));
        EXPECT_NEAR(after.spline().width_at(distance).value().y, before.spline().width_at(distance).value().y, 0.01);
    }
}

class GodotFrames : public Workspace {
protected:
    static std::string curve(int format, const char* points, const char* tilts) {
        return fmt::format(
            "[gd_resource type=\"Curve3D\" format={}]\n[resource]\n_data = {{\n\"points\": PackedVector3Array({}),\n"
            "\"tilts\": PackedFloat32Array({})\n}}\n",
            format, points, tilts);
    }
};

TEST_F(GodotFrames, TiltIsLinearAndStaysSoInJson) {
    const Path tilted =
        load("a.tres", curve(3, "0,0,0,0,0,4,0,0,0, 0,0,-4,0,0,4,0,0,12, 0,0,-4,0,0,0,0,0,24", "0,1,0.5"));
    run("edit a.tres insert 5 -o b.json");
    for (const Path& path : {tilted, load("b.json", read("b.json"))}) {
        EXPECT_NEAR(path.frame_at(3).left.y, std::sin(0.25), 1e-9);
        EXPECT_NEAR(path.frame_at(15).left.y, std::sin(0.875), 1e-9);
    }
}

TEST_F(GodotFrames, AnUprightStartHasUpAlongXInGodot4) {
    const char* points = "0,0,0,0,5,0,0,0,0, 0,0,-5,0,0,0,0,10,10";
    const Path path = load("a.tres", curve(3, points, "0,0"));
    EXPECT_TRUE(are_near({path.frame_at(0).up, path.frame_at(path.length()).up}, {x_axis, x_axis}));
    EXPECT_TRUE(is_near(load("a.tres", curve(2, points, "0,0")).frame_at(0).left, x_axis));
}

}  // namespace
}  // namespace splinecast
