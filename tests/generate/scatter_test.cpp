#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/plan.hpp"
#include "model/layer_plan.hpp"
#include "support/level.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

std::vector<Vec2> strewn(const std::vector<Path>& paths, const ScatterOptions& options) {
    Diagnostics diagnostics;
    const Layer layer = scatter(paths, {}, options, diagnostics);
    std::vector<Vec2> found;
    for (const InstanceSet& set : layer.plan().instances) {
        for (std::size_t i = 0; i < set.count; ++i) {
            found.push_back(in_plan(set.at(i).pose.translation));
        }
    }
    return found;
}

/// The distance to the nearest of the places that is not the place itself.
double nearest_other(const std::vector<Vec2>& places, const Vec2& place) {
    double least = infinity;
    for (const Vec2& other : places) {
        least = other == place ? least : std::min(least, glm::distance(other, place));
    }
    return least;
}

Path square_of(double side) {
    return Path(through({{0, 0, 0}, {side, 0, 0}, {side, 0, side}, {0, 0, side}}, Interpolation::linear, true));
}

TEST(Strewing, KeepsItsSpacingAndItsBandBesideAnyRoad) {
    check_property(8, [] {
        const Vec2 width(any_number(0, 4), any_number(0, 4));
        const Path path(any_road(true), {.width = width});
        const double near = any_number(0, 3);
        const ScatterOptions options{.layout = {.seed = static_cast<std::uint64_t>(any_whole(0, 99))},
                                     .spacing = any_number(4, 8),
                                     .band = Vec2(near, near + any_number(1, 9))};
        std::vector<Vec2> edges;
        for (int step = 0; step < path.length() * 10; ++step) {
            const Frame frame = path.frame_at(step / 10.0);
            edges.insert(edges.end(), {in_plan(frame.position + frame.left * width.x),
                                       in_plan(frame.position - frame.left * width.y)});
        }
        const std::vector<Vec2> props = strewn({path}, options);
        EXPECT_GT(static_cast<double>(props.size()), path.length() / options.spacing / 2);
        for (const Vec2& prop : props) {
            EXPECT_GE(nearest_other(props, prop), options.spacing);
            EXPECT_GE(nearest_other(edges, prop), near);
            EXPECT_LE(nearest_other(edges, prop), options.band->y + 0.01);
        }
    });
}

TEST(Strewing, FillsAnOutlineSoThatHardlyAnyMoreWouldFit) {
    std::vector<Vec2> props = strewn({square_of(60)}, {.spacing = 3});
    const auto count = static_cast<double>(props.size());
    EXPECT_NEAR(count, 0.74 * 20 * 20, 25);
    for (const Vec2& prop : props) {
        EXPECT_LT(std::max(std::abs(prop.x - 30), std::abs(prop.y - 30)), 30);
    }
    for (int place = 0; place < 150 * 150; ++place) {
        if (const Vec2 spot = Vec2(place % 150, place / 150) * 0.4 + 0.2; nearest_other(props, spot) >= 3) {
            props.push_back(spot);
        }
    }
    EXPECT_LT(static_cast<double>(props.size()), 1.06 * count);
}

TEST(Strewing, KeepsOffEveryPathAndOffTheMitreOfACorner) {
    const PathOptions wide{.width = Vec2(5)};
    const Path corner(through({{0, 0, -40}, {0, 0, 0}, {40, 0, 0}}, Interpolation::linear), wide);
    const Path across(through({{-30, 0, -20}, {30, 0, -20}}), wide);
    const std::vector<Vec2> props = strewn({corner, across}, {.spacing = 0.5, .band = Vec2(0, 4)});
    EXPECT_LT(nearest_other(props, {-5.5, 5.5}), 0.6);
    for (const Vec2& prop : props) {
        for (const Rectangle& road :
             {Rectangle{{-5, -40}, {5, 5}}, Rectangle{{-5, -5}, {40, 5}}, Rectangle{{-30, -25}, {30, -15}}}) {
            EXPECT_FALSE(road.meets({prop, prop})) << prop.x << " " << prop.y;
        }
    }
}

TEST(Strewing, MovingOnePointMovesOnlyThePropsNearIt) {
    std::vector<Vec3> points;
    for (int i = 0; i <= 20; ++i) {
        points.emplace_back(0, 0, 20 * i);
    }
    const ScatterOptions options{.spacing = 3, .band = Vec2(2, 25)};
    const std::vector<Vec2> before = strewn({Path(through(points, Interpolation::linear))}, options);
    points[10].x = 6;
    const std::vector<Vec2> after = strewn({Path(through(points, Interpolation::linear))}, options);
    EXPECT_NE(before, after);
    for (const Vec2& prop : before) {
        EXPECT_TRUE(std::abs(prop.y - 200) < 20 + 6 * 3 || std::ranges::count(after, prop) == 1) << prop.y;
    }
}

TEST(Strewing, KeepsToItsSideAndItsStretches) {
    const Path line(through({{0, 0, 0}, {0, 0, 100}}));
    Rectangle bounds;
    for (const Vec2& prop :
         strewn({line}, {{.from = 20, .side = Side::right, .rules = {.where = "z < 70"}}, 0.5, Vec2(1, 6)})) {
        bounds.add(prop);
    }
    EXPECT_TRUE(are_near(std::vector{bounds.min.x, bounds.max.x, bounds.min.y, bounds.max.y}, {-6, -1, 20, 70}, 0.1));
    const Path sharp(through({{0, 0, 0}, {60, 0, 9}, {0, 0, 18}}, Interpolation::linear, true));
    const std::vector<Vec2> within = strewn({sharp}, {{.side = Side::right}, 1, Vec2(0, 30)});
    EXPECT_GT(within.size(), 0.7 * 540);
    for (const Vec2& prop : within) {
        EXPECT_TRUE(prop.x > 0 && std::abs(prop.y - 9) < 9 * (1 - prop.x / 60)) << prop.x << " " << prop.y;
    }
}

TEST(Strewing, IsAsDenseBeyondAWideEndAsBesideTheRoad) {
    const std::vector<Vec2> props =
        strewn({Path(through({{0, 0, 0}, {0, 0, 30}}), {.width = Vec2(15)})}, {.spacing = 0.2, .band = Vec2(0, 3)});
    const auto count_in = [&](const Rectangle& area) {
        return static_cast<double>(std::ranges::count_if(props, [&](const Vec2& prop) {
            return area.meets({prop, prop});
        }));
    };
    EXPECT_NEAR(count_in({{-12, -3}, {12, 0}}), count_in({{15, 3}, {18, 27}}), 40);
}

TEST(Strewing, AShortStretchOfAVastBandIsNotRefused) {
    const Path line(through({{0, 0, 0}, {0, 0, 1e5}}));
    EXPECT_NEAR(static_cast<double>(strewn({line}, {{.from = 500, .to = 520}, 0.5, Vec2(0, 30)}).size()),
                0.72 * 20 * 60 * 4, 150);
}

TEST(Strewing, RefusesWhatCannotBeMade) {
    const Path line(through({{0, 0, 0}, {0, 0, 100}}));
    EXPECT_THAT(error_of([&] { strewn({line}, {.spacing = 1}); }), HasSubstr("closed"));
    EXPECT_THAT(error_of([&] { strewn({line}, {.spacing = 1, .band = Vec2(3, 3)}); }), HasSubstr("band"));
    EXPECT_THAT(error_of([&] { strewn({line}, {.spacing = NAN, .band = Vec2(1, 3)}); }), HasSubstr("finite"));
    EXPECT_THAT(error_of([&] { strewn({square_of(1e5)}, {.spacing = 1}); }), HasSubstr("limit"));
    EXPECT_THAT(error_of([&] { strewn({line}, {.spacing = 1e-300, .band = Vec2(1, 3)}); }), HasSubstr("limit"));
}

using Scatter = Level;

TEST_F(Scatter, StandsOnTheCarvedGroundAndOffItsSteepBanks) {
    write_grid(120, 4, [](double, double) { return 4; });
    const auto props = [&](nlohmann::json keys) {
        keys.update({{"kind", "scatter"}, {"band", {0, 12}}, {"spacing", 1.5}});
        write_scene({{"drape", "none"}, {"carve", 1}, {"carve_depth", 0}, {"layers", {keys}}});
        std::vector<Vec3> found = places("build scene.json", "prop");
        std::erase_if(found, [](const Vec3& prop) { return std::abs(prop.z) > 49; });
        return found;
    };
    const auto is_on_bank = [](const Vec3& prop) { return std::abs(std::abs(prop.x) - 6) < 1.99; };
    const std::vector<Vec3> all = props(nlohmann::json::object());
    for (const Vec3& prop : all) {
        EXPECT_NEAR(prop.y, std::clamp(std::abs(prop.x) - 4, 0.0, 4.0), 0.01);
    }
    EXPECT_GT(std::ranges::count_if(all, is_on_bank), 100);
    EXPECT_EQ(std::ranges::count_if(props({{"max_slope", 40}}), is_on_bank), 0);
}

TEST_F(Scatter, AWoodKeepsOffTheScenesRoadAndOnItsTerrain) {
    write_grid(120, 4, [](double, double) { return 0; });
    write_scene(nlohmann::json::parse(
        R"({"layers": [{"kind": "extrude", "profile": "flat:6"}, {"kind": "scatter", "inside": true,
        "spacing": 2, "width": null, "path": {"closed": true, "interpolation": "linear", "points": [[-20, 9], [90, 9], [90, 30], [-20, 30]]}}]})"));
    double nearest = infinity;
    double furthest = 0;
    for (const Vec3& prop : places("build scene.json", "prop")) {
        nearest = std::min(nearest, std::abs(prop.x));
        furthest = std::max(furthest, prop.x);
    }
    EXPECT_NEAR(nearest, 4.2, 0.2);
    EXPECT_NEAR(furthest, 59.8, 0.2);
}

TEST_F(Scatter, KeepsOffItsOwnRoadWhereALayerWidensIt) {
    write_scene(nlohmann::json::parse(
        R"({"terrain": null, "layers": [{"kind": "extrude", "profile": "flat:1", "fit_width": true, "width": 20},
        {"kind": "scatter", "spacing": 2, "band": [1, 20]}]})"));
    for (const Vec3& prop : places("build scene.json", "prop")) {
        EXPECT_TRUE(std::abs(prop.x) > 11 || std::abs(prop.z) > 50);
    }
}

TEST_F(Scatter, SharesItsMeshesAndGivesTheSameBytesOnAnyThreads) {
    write("ring.json", helix(60));
    write("a.obj", box({-0.1, 0, -0.1}, {0.1, 1, 0.1}));
    write("b.obj", box({-0.1, 0, -0.1}, {0.1, 2, 0.1}));
    const std::string job =
        "scatter ring.json a.obj b.obj --inside --spacing 2 --jitter-yaw 180 --jitter-scale 1,2 --chunk-length 90 ";
    run(job + "--weights 3,1 --threads 1 -o one.gltf -o one.glb");
    run(job + "--weights 3,1 --threads 5 -o five.glb");
    validate("one.glb");
    EXPECT_TRUE(read("one.glb") == read("five.glb"));
    EXPECT_EQ(read_json("one.gltf")["meshes"].size(), 2);
    for (const std::string odds : {"--weights 3,1", "--pattern 'a*3 b'"}) {
        run(job + odds + " -o list.json");
        const nlohmann::json list = read_json("list.json")["instances"];
        const auto count =
            std::ranges::count_if(list, [](const nlohmann::json& prop) { return prop["mesh"] == "b.obj"; });
        EXPECT_NEAR(static_cast<double>(count) / static_cast<double>(list.size()), 0.25, 0.03) << odds;
    }
}

TEST_F(Scatter, FacesThePathOnlyIfAsked) {
    write("east.json", through({{0, 0, 0}, {30, 0, 0}}));
    const std::string job = "scatter east.json --spacing 4 --band 1,5";
    EXPECT_TRUE(is_near(Vec3(instances(job, "prop").at(0)[2]), z_axis));
    for (const glm::dmat4& prop : instances(job + " --face path", "prop")) {
        EXPECT_TRUE(is_near(Vec3(prop[0]), z_axis * std::copysign(1.0, prop[3].z)));
    }
}

}  // namespace
}  // namespace splinecast
