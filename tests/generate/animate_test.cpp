#include <sstream>

#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "model/layer_plan.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Moments = std::vector<Motion::Moment>;

PathPoint yaw_key(double time, const Vec3& position, double yaw) {
    return {.position = position,
            .time = time,
            .rotation = glm::dvec4(0, std::sin(radians(yaw / 2)), 0, std::cos(radians(yaw / 2)))};
}

Moments flown(const PathDescription& keys, double fps, Aiming aiming = Aiming::quaternion) {
    Diagnostics diagnostics;
    return fly(keys, {}, {.aiming = aiming, .fps = fps}, diagnostics).plan().motion->moments;
}

/// From one frame to the next, as about an axis as long as the angle.
Vec3 turn_after(const Moments& moments, std::size_t i) {
    const glm::dquat change = moments[i + 1].rotation * glm::conjugate(moments[i].rotation);
    return Vec3(change.x, change.y, change.z) * 2.0;
}

class Animate : public Workspace {
protected:
    [[nodiscard]] Moments listed(const std::string& arguments) const {
        std::string text = run(arguments + " -o - --format csv").out;
        EXPECT_TRUE(text.starts_with("time,x,y,z,qx,qy,qz,qw\n"));
        std::ranges::replace(text, ',', ' ');
        std::istringstream rows(text.substr(text.find('\n')));
        Moments moments;
        for (Motion::Moment m; rows >> m.time >> m.position.x >> m.position.y >> m.position.z >> m.rotation.x >>
                               m.rotation.y >> m.rotation.z >> m.rotation.w;) {
            EXPECT_TRUE(moments.empty() || glm::dot(moments.back().rotation, m.rotation) > 0);
            moments.push_back(m);
        }
        return moments;
    }
};

TEST_F(Animate, RidesThroughALoopInThePathsFrames) {
    const Path path = load("loop.json", R"({"pieces": [{"type": "loop", "height": 20, "shift": 3},
        {"type": "turn", "angle": 400, "radius": 9, "bank": 30}]})");
    write("cart.obj", box({-1, 0, -1}, {1, 1, 1}));
    for (const double facing : {-1, 1}) {
        const Moments moments = listed(fmt::format("animate loop.json --speed 7 --fps 10 --offset 0.5,1.2 {}",
                                                   facing > 0 ? "--mesh cart.obj" : ""));
        ASSERT_EQ(moments.size(), std::ceil(path.length() / 0.7) + 1);
        EXPECT_DOUBLE_EQ(moments.back().time, path.length() / 7);
        for (const auto& [time, position, rotation] : moments) {
            const Frame frame = path.frame_at(7 * time);
            ASSERT_TRUE(
                are_near({position, rotation * z_axis, rotation * y_axis},
                         {frame.position + frame.left * 0.5 + frame.up * 1.2, frame.forward * facing, frame.up}));
        }
    }
}

TEST_F(Animate, RidesARangeInAGivenTimeAndOnTheGround) {
    write_line(10);
    write("slope.obj", ground(40, 1, [](double, double z) { return z / 2; }));
    const Moments moments = listed(
        "animate line.json --duration 2 --fps 1 --from 2 --to 6 --terrain slope.obj --drape line --offset 0,1 "
        "--upright");
    ASSERT_EQ(moments.size(), 3);
    EXPECT_TRUE(are_near({moments[0].position, moments[1].position, moments[2].position, moments[1].rotation * y_axis},
                         {{0, 2, 2}, {0, 3, 4}, {0, 4, 6}, y_axis}));
}

TEST(Flight, TurnsTheShortWayAndMayStandStill) {
    const Moments moments =
        flown({{yaw_key(0, y_axis, 350), yaw_key(2, y_axis, 10), yaw_key(3, y_axis, 10), yaw_key(4, x_axis, 90)}}, 10);
    for (std::size_t i = 0; i <= 30; ++i) {
        EXPECT_TRUE(is_near(moments[i].position, y_axis));
        const double yaw = degrees(angle_between(moments[i].rotation * z_axis, z_axis));
        EXPECT_TRUE(yaw < 10 + 1e-9 && (i < 20 || yaw > 10 - 1e-9)) << i;
    }
}

TEST(Flight, KeepsAnEvenPaceThroughEvenKeys) {
    for (const auto& [time, position, rotation] :
         flown({{yaw_key(1, Vec3(0), 0), yaw_key(2, x_axis, 40), yaw_key(4, x_axis * 3.0, 120)}}, 10)) {
        EXPECT_TRUE(is_near(position, x_axis * (time - 1)));
        EXPECT_NEAR(degrees(angle_between(rotation * z_axis, z_axis)), 40 * (time - 1), 1e-6);
    }
}

TEST(Flight, PassesAnyKeysWithNoJumpInVelocityOrTurnRate) {
    check_property(30, [] {
        PathDescription path{.closed = any_flag()};
        for (int i = 0, count = any_whole(3, 6), time = 0; i < count; ++i, time += any_whole(1, 6)) {
            const Vec3 position = i > 0 && any_whole(0, 3) == 0
                                      ? path.points.back().position
                                      : Vec3(any_whole(-5, 5), any_whole(-1, 1), any_whole(-5, 5));
            path.points.push_back(
                {.position = position,
                 .time = time / 4.0,
                 .rotation = glm::dvec4(any_number(-1, 1), any_number(-1, 1), any_number(-1, 1), 0.3)});
        }
        if (path.closed) {
            path.points.push_back(path.points.front());
            path.points.back().time = 8;
        }
        const Moments moments = flown(path, 4000);
        for (const PathPoint& key : path.points) {
            const auto frame = static_cast<std::size_t>(*key.time * 4000);
            const glm::dvec4 q = glm::normalize(*key.rotation);
            EXPECT_TRUE(is_near(moments[frame].position, key.position));
            EXPECT_NEAR(std::abs(glm::dot(moments[frame].rotation, glm::dquat(q.w, q.x, q.y, q.z))), 1, 1e-9);
            if (const std::size_t after = frame % (moments.size() - 1); frame > 0 && (path.closed || after > 0)) {
                EXPECT_TRUE(is_near((moments[after + 1].position - moments[after].position) * 4000.0,
                                    (moments[frame].position - moments[frame - 1].position) * 4000.0, 0.5));
                EXPECT_TRUE(is_near(turn_after(moments, after) * 4000.0, turn_after(moments, frame - 1) * 4000.0, 0.1));
            }
        }
    });
}

TEST(Flight, ByPointsKeepsItsTargetAndPassesOverItWithNoSpin) {
    PathDescription path;
    for (const double time : {0, 1, 2}) {
        path.points.push_back({.position = {0, 10, 20 * (time - 1)}, .time = time, .look_at = Vec3(0)});
    }
    const Moments moments = flown(path, 100, Aiming::points);
    for (std::size_t i = 0; i + 1 < moments.size(); ++i) {
        EXPECT_TRUE(is_near(moments[i].rotation * z_axis, glm::normalize(moments[i].position)));
        EXPECT_LT(degrees(glm::length(turn_after(moments, i))), 8);
    }
    EXPECT_TRUE(is_near(moments.front().rotation * x_axis, -x_axis));
    EXPECT_TRUE(is_near(moments.back().rotation * x_axis, x_axis));
}

TEST_F(Animate, AimsAMeshOrACameraFromWhereItReallyIs) {
    write("cart.obj", box({-1, 0, -1}, {1, 1, 1}));
    write(
        "keys.json",
        R"([{"time": 0, "position": [0, 0, 0], "look_at": [0, 0, 9]}, [1, 0, 1], {"time": 1, "position": [0, 0, 2], "look_at": [9, 0, 2]}])");
    EXPECT_TRUE(is_near(listed("animate keys.json --mesh cart.obj").back().rotation * z_axis, x_axis));
    EXPECT_TRUE(is_near(listed("animate keys.json --offset 0,9 --orientation points").back().rotation * -z_axis,
                        glm::normalize(Vec3(1, -1, 0))));
    write("plain.json", R"([{"time": 0, "position": [0, 0, 0]}, {"time": 1, "position": [3, 0, 0]}])");
    EXPECT_TRUE(is_near(listed("animate plain.json").back().rotation * -z_axis, x_axis));
}

TEST_F(Animate, NeverLeapsOrFlipsBetweenFrames) {
    write(
        "hold.json",
        R"([{"time": 0, "position": [0, 0, 0], "look_at": [5, 0, 0]}, {"time": 2, "position": [9, 0, 0], "look_at": [5, 0, 0]},
        {"time": 3, "position": [9, 0, 0], "look_at": [5, 0, 0], "up": [0, -1, 0]}, {"time": 5, "position": [9, 0, 9], "look_at": [5, 0, 0]}])");
    for (const char* offset : {"0", "1"}) {
        const Moments moments =
            listed(fmt::format("animate hold.json --orientation points --fps 100 --offset {}", offset));
        for (std::size_t i = 0; i + 1 < moments.size(); ++i) {
            EXPECT_LT(glm::distance(moments[i].position, moments[i + 1].position), 0.1);
            EXPECT_LT(degrees(glm::length(turn_after(moments, i))), 20) << i;
        }
    }
}

TEST_F(Animate, TakesAZUpCamerasRotation) {
    write(
        "keys.json",
        R"([{"time": 0, "position": [0, 0, 2], "rotation": [1, 0, 0, 1]}, {"time": 1, "position": [0, 9, 2], "rotation": [1, 0, 0, 1]}])");
    const Motion::Moment last = listed("animate keys.json --path-up z").back();
    EXPECT_TRUE(
        are_near({last.position, last.rotation * -z_axis, last.rotation * y_axis}, {{0, 2, -9}, -z_axis, y_axis}));
}

TEST_F(Animate, NamesTheKeyThatIsWrong) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {R"("time": 0, "rotation": [0, 0, 0, 1])", "points[1].time"},
        {R"("rotation": [0, 0, 0, 1])", "points[1].time"},
        {R"("time": 1, "rotation": [0, 0, 0, 0])", "points[1].rotation"},
        {R"("time": 1)", "points[1].rotation"},
        {R"("time": 1, "look_at": [5, 0, 0])", "points[1].look_at"},
        {R"("time": 1, "look_at": [0, 0, 0], "up": [1, 0, 0])", "points[1].up"},
    };
    for (const auto& [second, key] : cases) {
        write("keys.json",
              R"([{"position": [0, 0, 0], "time": 0, "look_at": [0, 0, 1]}, {"position": [5, 0, 0], )" + second + "}]");
        EXPECT_TRUE(mentions(run("animate keys.json -o out.csv", 1).err, {"keys.json", key}));
    }
    EXPECT_THAT(run("animate keys.json --orientation points --closed -o out.csv", 1).err,
                HasSubstr("repeat the first"));
    write_line(10);
    EXPECT_THAT(run("animate line.json -o out.csv", 1).err, HasSubstr("--speed"));
    EXPECT_THAT(run("animate line.json --speed 1e-7 -o out.csv", 1).err, HasSubstr("limit"));
    EXPECT_THAT(run("animate line.json --speed 1 --duration 1 -o out.csv", 2).err, HasSubstr("choose one"));
    EXPECT_THAT(run("animate line.json --speed 1 -o out.obj", 1).err, HasSubstr(".glb"));
}

TEST_F(Animate, WritesOneValidAnimationForAScene) {
    write("cart.obj", box({-1, 0, -1}, {1, 1, 1}));
    write("scene.json", R"({"path": [[5e5, 0, 0], [5e5, 0, 10]], "duration": 1.0000000001, "layers": [
        {"kind": "animate", "name": "eye", "fov": 90}, {"kind": "animate", "name": "cart", "mesh": "cart.obj"}]})");
    run("build scene.json -o out.gltf -o out.obj");
    validate("out.gltf");
    const nlohmann::json gltf = read_json("out.gltf");
    EXPECT_EQ(gltf["animations"].at(0)["channels"].size(), 4);
    EXPECT_DOUBLE_EQ(gltf["cameras"].at(0)["perspective"]["yfov"], pi / 2);
    EXPECT_TRUE(is_near(Soup("out.gltf").bounds(), {{5e5 - 1, 0, -1}, {5e5 + 1, 1, 1}}, 0.1));
    EXPECT_EQ(Soup("out.obj").triangles.size(), 12);
    EXPECT_THAT(run("build scene.json -o out.csv", 1).err, HasSubstr("just one"));
}

}  // namespace
}  // namespace splinecast
