// Rides under gravity, trains, felt forces, and cameras that follow.
#include <fmt/core.h>
#include <glm/gtc/quaternion.hpp>
#include <nlohmann/json.hpp>

#include "model/layer_plan.hpp"
#include "scene/building/build.hpp"
#include "splinecast/arrays.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

constexpr double gee = 9.80665;

Motion ridden(const Path& path, AnimateOptions options) {
    Diagnostics diagnostics;
    options.measures = true;
    return *ride(path, options, diagnostics).plan().motion;
}

TEST(Gravity, ARideDownARampTakesGalileosTime) {
    const Path ramp(through({{0, 30, 0}, {0, 0, 40}}));
    const Motion free = ridden(ramp, {.gravity = true});
    EXPECT_NEAR(free.moments.back().time, std::sqrt(2 * 50 / (0.6 * gee)), 1e-9);
    for (std::size_t i = 0; i < free.moments.size(); ++i) {
        const double time = free.moments[i].time;
        EXPECT_NEAR(free.moments[i].position.z, 0.8 * 0.3 * gee * time * time, 1e-6);
        EXPECT_NEAR(free.feels[i].speed, 0.6 * gee * time, 1e-6);
        EXPECT_NEAR(free.feels[i].up, 0.8, 1e-9);
    }
    EXPECT_NEAR(ridden(ramp, {.gravity = true, .friction = 0.1}).feels.back().speed, std::sqrt(2 * gee * 25), 1e-6);
}

TEST(Gravity, TheTopOfALoopHasTheSpeedAndTheForceOfItsEnergy) {
    constexpr double radius = 8;
    const Path loop(traced([](double t) { return Vec3(0, 1 - std::cos(pi * t), std::sin(pi * t)) * radius; }, 64));
    const Motion motion = ridden(loop, {.speed = std::sqrt(5.5 * gee * radius), .gravity = true});
    EXPECT_NEAR(motion.feels.front().up, 6.5, 0.01);
    EXPECT_NEAR(motion.feels.back().speed, std::sqrt(1.5 * gee * radius), 1e-6);
    EXPECT_NEAR(motion.feels.back().up, 0.5, 0.01);
}

TEST(Gravity, ABendPushesToItsInsideUnlessItIsBankedForTheSpeed) {
    const PathDescription bend{.pieces = {{.type = PieceType::turn, .angle = 90, .radius = 25}}};
    const double lateral = 100 / (25 * gee);
    const Motion::Feel flat = ridden(Path(bend), {.speed = 10}).feels[50];
    EXPECT_TRUE(are_near(std::vector{flat.speed, flat.up, flat.left}, {10, 1, lateral}, 1e-3));
    const Motion::Feel banked = ridden(Path(bend, {.roll = -degrees(std::atan(lateral))}), {.speed = 10}).feels[50];
    EXPECT_TRUE(are_near(std::vector{banked.up, banked.left}, {std::hypot(1, lateral), 0}, 1e-3));
}

TEST(Gravity, OnAnyTrackATrainKeepsItsEnergyAndItsCouplings) {
    const Mesh car = make_mesh({.parts = {{{{0, 0, -1}, {0, 0, 1}, {1, 0, 0}}, {0, 1, 2}}}});
    check_property(20, [&] {
        const Path path(any_road(any_flag()));
        const auto cars = static_cast<std::size_t>(any_whole(1, 5));
        const Motion train = ridden(path, {.speed = 30, .fps = 100, .mesh = car, .gravity = true, .cars = cars});
        ASSERT_EQ(train.followers.size(), cars - 1);
        const auto energy = [&](std::size_t frame) {
            double height = train.moments[frame].position.y;
            for (const std::vector<Motion::Moment>& follower : train.followers) {
                height += follower[frame].position.y;
            }
            return std::pow(train.feels[frame].speed, 2) / 2 + gee * height / static_cast<double>(cars);
        };
        for (std::size_t i = 1; i + 2 < train.moments.size(); ++i) {
            EXPECT_NEAR(energy(i), energy(0), 1e-6);
            EXPECT_NEAR(glm::distance(train.moments[i - 1].position, train.moments[i + 1].position) * 50,
                        train.feels[i].speed, 0.05);
            EXPECT_NEAR(cars == 1 ? 2 : glm::distance(train.moments[i].position, train.followers[0][i].position), 2,
                        0.02);
        }
    });
}

class Rides : public Workspace {
protected:
    Rides() {
        write("hill.json", through({{0, 0, 0}, {0, 30, 40}}));
        write("car.obj", box({-0.5, 0, -1}, {0.5, 1, 1}));
        write_line(100);
    }
};

TEST_F(Rides, EndWhereTheyStall) {
    Columns rows = table("animate hill.json --gravity --speed 10 --measures");
    EXPECT_NEAR(rows["y"].back(), 50 / gee, 1e-6);
    EXPECT_NEAR(rows["time"].back(), 10 / (0.6 * gee), 1e-6);
    EXPECT_EQ(rows["speed"].back(), 0);
    EXPECT_THAT(warnings(), ElementsAre("stall"));
    EXPECT_NEAR(table("animate line.json --gravity --speed 10 --friction 0.1")["z"].back(), 500 / gee, 1e-6);
    run("animate hill.json --gravity --speed 10 --strict -o out.glb", 3);
    EXPECT_THAT(run("animate line.json --gravity -o out.glb", 1).err, HasSubstr("never leaves its start"));
    run("animate line.json --speed 0 -o out.glb", 2);
    run("animate line.json --gravity --duration 5 -o out.glb", 2);
}

TEST_F(Rides, AChangeOfLaneLeavesTheForcesOfThePath) {
    Columns rows = table("animate hill.json --speed 10 --measures --offset-at 10:0 --offset-at 30:8,2");
    EXPECT_TRUE(are_near(rows["g_up"], std::vector(rows["time"].size(), 0.8)));
    EXPECT_TRUE(are_near(rows["g_left"], std::vector(rows["time"].size(), 0.0)));
    EXPECT_NEAR(rows["x"].back(), 8, 1e-6);
}

TEST_F(Rides, ALiftHoldsItsSpeedAndNeverBrakes) {
    Columns rows = table("animate hill.json --gravity --speed 10 --lift 0,30,2 --measures");
    for (std::size_t i = 0; i < rows["y"].size() && rows["y"][i] < 18; ++i) {
        EXPECT_NEAR(rows["speed"][i], std::sqrt(std::max(4.0, 100 - 2 * gee * rows["y"][i])), 1e-6);
    }
    EXPECT_NEAR(rows["y"].back(), 18 + 2 / gee, 1e-6);
    write("ring.json", helix(100 / full_turn));
    rows = table("animate ring.json --gravity --lift 90,10,4 --from 95 --to 50");
    EXPECT_NEAR(rows["time"].back(), 55.0 / 4, 1e-3);
}

TEST_F(Rides, ATrainsCarsAreNodesThatShareOneMesh) {
    EXPECT_TRUE(is_near(model("animate line.json --speed 9 --mesh car.obj --cars 3 --car-spacing 5 --from 7").bounds(),
                        {{-0.5, 0, -4}, {0.5, 1, 8}}));
    run("animate line.json --speed 9 --mesh car.obj --cars 3 -o train.gltf -o train.obj");
    const nlohmann::json gltf = read_json("train.gltf");
    EXPECT_EQ(gltf["meshes"].size(), 1);
    EXPECT_EQ(gltf["animations"][0]["channels"].size(), 6);
    EXPECT_NEAR(Soup("train.obj").volume(), 6, 1e-5);
}

TEST_F(Rides, ACameraLooksAtAPoint) {
    Columns rows = table("animate line.json --speed 20 --look-at 10,3,50");
    for (std::size_t i = 0; i < rows["z"].size(); ++i) {
        const glm::dquat turn(rows["qw"][i], rows["qx"][i], rows["qy"][i], rows["qz"][i]);
        EXPECT_TRUE(is_near(turn * -z_axis, glm::normalize(Vec3(10, 3, 50 - rows["z"][i]))));
        EXPECT_NEAR((turn * x_axis).y, 0, 1e-9);
    }
    EXPECT_THAT(run("animate line.json --speed 20 --look-at car -o out.glb", 2).err, HasSubstr("in a scene"));
}

TEST_F(Rides, AFlightHasMeasuresToo) {
    write("keys.json", R"([{"position": [0, 0, 0], "time": 0}, {"position": [0, 0, 12], "time": 3}])");
    Columns rows = table("animate keys.json --fps 1 --measures --look-at 3,9,0");
    EXPECT_TRUE(are_near(rows["speed"], {4, 4, 4, 4}));
    EXPECT_TRUE(are_near(rows["g_up"], {1, 1, 1, 1}));
}

TEST(Following, ACameraOnATripodFollowsItsTargetThroughEveryEdit) {
    Assets assets;
    for (const double speed : {10.0, 25.0}) {
        const Scene scene(fmt::format(R"({{"layers": [
            {{"kind": "animate", "look_at": "car", "fps": 7, "path": [{{"position": [9, 2, 0], "time": 0}}, {{"position": [9, 2, 0], "time": 8}}]}},
            {{"kind": "animate", "name": "car", "path": [[0, 0, 0], [0, 0, 100]], "speed": {}, "look_at": "animate"}}]}})",
                                      speed),
                          "scene.json");
        Context context;
        const Model model = build(scene, assets, context);
        for (const auto& [time, eye, turn] : model.layers.front().plan().motion->moments) {
            EXPECT_TRUE(is_near(turn * -z_axis, glm::normalize(z_axis * std::min(100.0, speed * time) - eye)));
        }
    }
}

}  // namespace
}  // namespace splinecast
