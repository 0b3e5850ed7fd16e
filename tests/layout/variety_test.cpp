// Weights, patterns, turning and jitter.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/level.hpp"
#include "support/property.hpp"

namespace splinecast {
namespace {

class Variety : public Level {
protected:
    Variety() {
        write_line(20);
        write("a.obj", box({-0.5, 0, 0}, {0.5, 1, 2}));
        write("b.obj", box({-0.5, 0, 0}, {0.5, 2, 4}));
    }

    /// The first letter of each mesh of a job that has no posts with meshes.
    [[nodiscard]] std::string order(const std::string& job) const {
        run(job + " -o out.json --report report.json");
        const nlohmann::json list = read_json("out.json")["instances"];
        std::string letters;
        for (const nlohmann::json& instance : list) {
            letters += instance["mesh"].is_null() ? "" : instance["mesh"].get<std::string>().substr(0, 1);
        }
        return letters;
    }

    [[nodiscard]] std::string panels(const std::string& pattern, const std::string& more = "") const {
        return order(fmt::format("fence line.json a.obj b.obj --pattern '{}' {}", pattern, more));
    }
};

TEST_F(Variety, APatternReservesItsFixedPiecesAndSharesTheRest) {
    for (const auto& [pattern, wanted] : std::map<std::string, std::string>{{"a* b a*", "aaaabaaaa"},
                                                                            {"1 (0*2 1)*", "baabaab"},
                                                                            {"a* b*", "aaaaabbb"},
                                                                            {"(a* b)*2", "aaabaaab"},
                                                                            {"a* 1", "aaaaaaaab"},
                                                                            {"a*6 b*2", "aaaaaabb"},
                                                                            {"a b", "ababab"}}) {
        EXPECT_EQ(panels(pattern), wanted) << pattern;
    }
    EXPECT_EQ(panels("a* b a*", "--gap 8,12"), "abaaba");
    EXPECT_EQ(panels("b a* b", "--count 5"), "baaab");
    EXPECT_EQ(panels("(b a)*", "--to 1"), "b");
    EXPECT_EQ(order("place line.json a.obj b.obj --spacing 5 --pattern '(a b)*'"), "ababa");
    EXPECT_EQ(order("place line.json a.obj b.obj --at 3 --at 1 --at 2 --pattern 'b a*'"), "baa");
}

TEST_F(Variety, APatternIsStretchedByOneFactorOrKeepsItsTrueSize) {
    const auto spans = [&](const std::string& fit) {
        return gaps(places("fence line.json a.obj b.obj --to 13 --pattern 'b a* b' --fit " + fit, "post"));
    };
    const double factor = 13.0 / 14;
    EXPECT_TRUE(are_near(spans("stretch"), {4 * factor, 2 * factor, 2 * factor, 2 * factor, 4 * factor}));
    EXPECT_TRUE(are_near(spans("whole"), {4, 2, 2, 4}));
    EXPECT_TRUE(are_near(spans("cut"), {4, 2, 2, 1, 4}));
    const std::string sweep = "sweep line.json a.obj b.obj --to 13 --pattern 'b a* b' --fit ";
    EXPECT_NEAR(model(sweep + "stretch").volume(), 22 * factor, 1e-4);
    EXPECT_TRUE(are_near(model(sweep + "whole").levels(2), {0, 4, 6, 8, 12}));
    EXPECT_TRUE(are_near(model(sweep + "cut").levels(2), {0, 4, 6, 8, 9, 13}));
}

TEST_F(Variety, OnAnyRoadAPatternFillsItsRunAndKeepsItsGateInTheMiddle) {
    check_property(20, [&] {
        write("road.json", any_road(any_flag()));
        const bool cuts = any_flag();
        const std::string job = fmt::format("fence road.json a.obj b.obj --offset {} --pattern 'a* b a*' --fit {}",
                                            any_number(-2, 2), cuts ? "cut" : "stretch");
        const std::string letters = order(job);
        EXPECT_EQ(std::ranges::count(letters, 'b'), 1);
        EXPECT_NEAR(static_cast<double>(letters.find('b')), static_cast<double>(letters.size() - 1) / 2,
                    cuts ? 0.5 : 0);
        const std::vector<double> spans = gaps(places(job, "post"));
        EXPECT_NEAR(spans.at(letters.find('b')), cuts ? 4 : 2 * spans.front(), 1e-3);
    });
}

TEST_F(Variety, AChoiceIsMadeAfreshInEachRepeat) {
    write_line(3000);
    const std::string letters = panels("(a a|b)*");
    EXPECT_THAT(letters, Not(HasSubstr("bb")));
    EXPECT_NEAR(static_cast<double>(std::ranges::count(letters, 'b')) / static_cast<double>(letters.size()), 0.25,
                0.03);
    EXPECT_EQ(panels("a|b*"), panels("a|b*", "--threads 1"));
    EXPECT_THAT(panels("a|b*"), HasSubstr("abab"));
    EXPECT_NE(panels("a|b*"), panels("a|b*", "--seed 1"));
}

TEST_F(Variety, APatternsMistakesShowTheirPlace) {
    const auto error = [&](const std::string& pattern, int status) {
        return run(fmt::format("fence line.json a.obj b.obj --pattern '{}' -o out.csv", pattern), status).err;
    };
    EXPECT_TRUE(mentions(error("a* gate", 2), {"character 4", "'gate'", "'a', 'b'", "\n     ^"}));
    EXPECT_TRUE(mentions(error("a 2", 2), {"character 3", "from 0 to 1"}));
    EXPECT_TRUE(mentions(error("(a b", 2), {"character 5", "')'"}));
    EXPECT_TRUE(mentions(error("a b)", 2), {"character 4"}));
    EXPECT_TRUE(mentions(error("a||b", 2), {"character 3"}));
    EXPECT_TRUE(mentions(error("a*0", 2), {"character 3", "count"}));
    EXPECT_TRUE(mentions(error("(a* b)*", 2), {"character 7", "already fills"}));
    EXPECT_TRUE(mentions(error("((a*9999)*9999)*9999", 2), {"limit"}));
    EXPECT_TRUE(mentions(error("a*9 b*9", 1), {"character 5", "54 m", "0.00 m to 20.00 m"}));
}

TEST_F(Variety, ARuleMayLeaveRunsThatAreTooShortForAPattern) {
    const std::string rule = " --where 'z < 2.1 or z > 8'";
    EXPECT_EQ(panels("b a* b", rule), "baab");
    EXPECT_EQ(panels("a b", rule), "aabab");
    EXPECT_EQ(order("place line.json a.obj b.obj --spacing 2 --pattern 'a a b'" + rule), "aaaabaaba");
    EXPECT_TRUE(
        are_near(model("sweep line.json a.obj b.obj --pattern 'b a* b'" + rule).levels(2), {8, 12, 14, 16, 20}));
    EXPECT_THAT(run("fence line.json b.obj --where 'z < 2' --fit whole -o out.glb").err, HasSubstr("empty"));
}

TEST_F(Variety, ARuleCutsACycleShortInEveryFit) {
    const std::string rule = "--where 'z < 6.5' --fit ";
    EXPECT_EQ(panels("a*3 b", rule + "stretch"), "aaa");
    EXPECT_EQ(panels("a*3 b", rule + "whole"), "aaa");
    EXPECT_EQ(panels("a*3 b", rule + "cut"), "aaab");
    EXPECT_TRUE(are_near(model("sweep line.json a.obj b.obj --pattern 'a*3 b' " + rule + "cut").levels(2),
                         {0, 2, 4, 6, 6.5}, 1e-4));
}

TEST_F(Variety, ARingIsNotClosedAcrossASideThatStaysEmpty) {
    const std::vector<Vec3> corners{{0, 0, 0}, {3, 0, 0}, {3, 0, 20}, {0, 0, 20}};
    for (std::size_t first = 0; first < corners.size(); ++first) {
        std::vector<Vec3> turned = corners;
        std::ranges::rotate(turned, turned.begin() + static_cast<std::ptrdiff_t>(first));
        write("line.json", through(turned, Interpolation::linear, true));
        const std::string job = "fence line.json a.obj b.obj --pattern 'b a* b' --where 'y == 0'";
        EXPECT_EQ(places(job, "post").size(), 2 * 9) << first;
        EXPECT_NEAR(model(job).volume(), 2 * (2 * 8 + 6 * 2), 1e-3) << first;
    }
}

TEST_F(Variety, APatternGoesOnFromPointToPoint) {
    write("line.json",
          through({{0, 0, 0}, {0, 0, 2}, {0, 0, 4}, {0, 0, 8}, {2, 0, 8}, {4, 0, 8}}, Interpolation::linear));
    EXPECT_EQ(panels("a* b a*", "--posts-at-points"), "aabaa");
}

TEST_F(Variety, JitterKeepsTheOrderAndWarnsOffTheTerrain) {
    EXPECT_TRUE(std::ranges::is_sorted(table("place line.json --spacing 1 --jitter-along 4")["distance"]));
    write_grid(50, 2, [](double, double) { return 0; });
    EXPECT_EQ(places("place line.json --count 9 --offset 24 --jitter-across 9 --terrain ground.asc", "prop").size(), 9);
    EXPECT_THAT(warnings(), testing::Contains("terrain"));
}

TEST_F(Variety, WeightsSetTheOdds) {
    const std::string job = "place line.json a.obj b.obj a.obj --count 4000 --pick random --weights ";
    EXPECT_NEAR(static_cast<double>(std::ranges::count(order(job + "1,3,1"), 'b')), 2400, 100);
    EXPECT_EQ(order(job + "0,2,0"), std::string(4000, 'b'));
    EXPECT_THAT(run(job + "1,2 -o out.csv", 2).err, HasSubstr("one for each mesh"));
    EXPECT_THAT(run(job + "0,0,0 -o out.csv", 2).err, HasSubstr("nothing to pick"));
}

TEST_F(Variety, PropsTurnInTheirFrameAndFaceAsAsked) {
    const auto axis = [&](const std::string& words, int column) {
        return Vec3(instances("place line.json --at 5 " + words, "prop").at(0)[column]);
    };
    EXPECT_TRUE(is_near(axis("--rotate 0,90,0", 2), x_axis));
    EXPECT_TRUE(is_near(axis("--rotate 90,90,0", 1), x_axis));
    EXPECT_TRUE(is_near(axis("--rotate 0,90,0 --side right", 2), -x_axis));
    EXPECT_TRUE(is_near(axis("--side right --face along", 2), z_axis));
    write("lean.obj", box({0, 0, 0}, {1, 1, 2}));
    EXPECT_NEAR(model("sweep line.json lean.obj --side right --offset 3 --face along").bounds().min.x, -3, 1e-6);
}

TEST_F(Variety, JitterStaysInItsRunsAndOnTheGround) {
    write_grid(200, 2, [](double x, double z) { return x / 2 + z / 5; });
    write("long.json", through({{0, 0, -90}, {0, 0, 90}}));
    const std::string job =
        "place long.json --terrain ground.asc --offset 0,1 --spacing 0.25 --gap 0,5 --gap 80,100 "
        "--jitter-along 3 --jitter-across 2 --jitter-yaw 20 --jitter-scale 1,2 --upright";
    Box spread;
    for (const glm::dmat4& matrix : instances(job, "prop")) {
        const Vec3 place = matrix[3];
        EXPECT_NEAR(place.y, place.x / 2 + place.z / 5 + 1, 1e-4);
        EXPECT_TRUE(std::abs(place.z) >= 10 && place.z >= -85) << place.z;
        spread.add({place.x, matrix[1].y, degrees(std::atan2(matrix[2].x, matrix[2].z)) / 10});
    }
    EXPECT_TRUE(is_near(spread, {{-2, 1, -2}, {2, 2, 2}}, 0.05));
    run(job + " a.obj --threads 1 -o one.glb");
    run(job + " a.obj --threads 4 -o four.glb");
    EXPECT_TRUE(read("one.glb") == read("four.glb"));
}

}  // namespace
}  // namespace splinecast
