#include <numeric>

#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "generate/bend/bend_slice.hpp"
#include "model/layer_plan.hpp"
#include "splinecast/arrays.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Sweep = Workspace;

TEST_F(Sweep, GivesTheTileBackOnAStraight) {
    write_line(6);
    write("tile.obj", sheet(4, 2));
    const Soup mesh = model("sweep line.json tile.obj");
    EXPECT_EQ(mesh.triangles.size(), 6);
    EXPECT_TRUE(is_near(mesh.bounds(), {{-2, 0, 0}, {2, 0, 6}}));
    EXPECT_LT(mesh.worst_normal(), 1e-4);
    for (const Soup::Corner& corner : mesh.corners()) {
        EXPECT_EQ(corner.uv.x, corner.position.x / 4 + 0.5);
    }
}

TEST_F(Sweep, FitsTilesInEachWay) {
    write_line(10);
    write("tile.obj", sheet(2, 3));
    EXPECT_TRUE(are_near(model("sweep line.json tile.obj").levels(2), {0, 3.3333, 6.6667, 10}));
    EXPECT_TRUE(are_near(model("sweep line.json tile.obj --fit cut").levels(2), {0, 3, 6, 9, 10}));
    EXPECT_TRUE(are_near(model("sweep line.json tile.obj --fit whole").levels(2), {0, 3, 6, 9}));
    EXPECT_THAT(warnings(), IsEmpty());
    EXPECT_TRUE(are_near(model("sweep line.json tile.obj --count 5").levels(2), {0, 2, 4, 6, 8, 10}));
    EXPECT_THAT(warnings(), ElementsAre("stretch"));
    EXPECT_NEAR(read_json("report.json")["layers"][0]["stretch"], 2.0 / 3, 1e-9);
}

TEST_F(Sweep, LetsATileOverhang) {
    write_line(10);
    write("tile.obj", box({-0.1, 0, -0.1}, {0.1, 1, 2.1}));
    const Soup mesh = model("sweep line.json tile.obj --tile-length 2");
    EXPECT_TRUE(is_near(mesh.bounds(), {{-0.1, 0, -0.1}, {0.1, 1, 10.1}}));
    EXPECT_NEAR(mesh.volume(), 5 * 0.2 * 2.2, 1e-5);
}

TEST_F(Sweep, CutsACoarseTileToEachToleranceAndLittleFiner) {
    write("ring.json", helix(10));
    write("tile.obj", sheet(4, 10));
    for (const double tolerance : {0.03, 0.005, 0.0005}) {
        const Soup mesh = model(fmt::format("sweep ring.json tile.obj --tolerance {}", tolerance));
        for (const auto& [from, to] : mesh.open_edges()) {
            EXPECT_NEAR(std::abs(glm::length(from + to) / 2 - 10), 2, tolerance);
        }
        EXPECT_EQ(mesh.borders(), 2);
        const double fewest_slabs = pi / std::acos(1 - tolerance / 12);
        EXPECT_LT(mesh.triangles.size(), 4 * 1.5 * fewest_slabs);
    }
    EXPECT_EQ(model("sweep ring.json tile.obj --no-subdivide").triangles.size(), 12);
}

TEST_F(Sweep, KeepsToTheLargestAngle) {
    write("ring.json", helix(10));
    write("tile.obj", sheet(4, 10));
    const auto edges = model("sweep ring.json tile.obj --tolerance 5 --max-angle 7").open_edges();
    EXPECT_GE(edges.size(), 2 * 360 / 7);
    for (const auto& [from, to] : edges) {
        EXPECT_LE(degrees(angle_between(from, to)), 7.001);
    }
}

TEST_F(Sweep, CutsForTwist) {
    const Path path = load("twist.json", R"([[0,0,0], {"position": [0,0,20], "roll": 90}])");
    write("tile.obj", sheet(4, 10));
    for (const Soup::Triangle& triangle : model("sweep twist.json tile.obj").triangles) {
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3 middle = (triangle[i].position + triangle[(i + 1) % 3].position) / 2.0;
            EXPECT_NEAR(glm::dot(middle, path.frame_at(middle.z).up), 0, 0.01);
        }
    }
}

TEST_F(Sweep, GivesTheNormalsOfTheBentSurface) {
    write("path.json", R"([[0,0,0], {"position": [0,0,20], "roll": 90, "scale": [1.5, 1]}, [8,3,40]])");
    write("tile.obj", sheet(8, 20, 24, 120));
    EXPECT_LT(model("sweep path.json tile.obj --no-subdivide").worst_normal(), 3);
}

TEST_F(Sweep, ScalesTheCrossSectionEvenToNothing) {
    write("cone.json", R"([{"position": [0,0,0], "scale": [2, 3]}, {"position": [0,0,10], "scale": 0}])");
    write("tile.obj", box({-1, 0, 0}, {1, 1, 10}));
    EXPECT_NEAR(model("sweep cone.json tile.obj --tolerance 0.001").volume(), 12 * 10 * 13.0 / 35, 0.05);
}

TEST_F(Sweep, LeavesNoSeamRoundAKnot) {
    write("knot.json", trefoil());
    write("tile.obj", sheet(2, 3));
    EXPECT_EQ(model("sweep knot.json tile.obj").borders(), 2);
    EXPECT_EQ(model("sweep knot.json tile.obj --frame minimal").borders(), 2);
}

TEST_F(Sweep, MitresAKink) {
    write("corner.json", through({{0, 0, 0}, {10, 0, 0}, {10, 0, 10}}, Interpolation::linear));
    write("tile.obj", sheet(2, 3));
    const Soup mesh = model("sweep corner.json tile.obj");
    EXPECT_NEAR(mesh.area(), 40, 1e-4);
    EXPECT_TRUE(is_near(mesh.bounds(), {{0, 0, -1}, {11, 0, 10}}));
    EXPECT_EQ(mesh.borders(), 1);
}

TEST_F(Sweep, WarnsOfAFoldOnlyWhereThereIsOne) {
    write("tight.json", helix(2));
    write("wide.obj", sheet(6, 1));
    write("narrow.obj", sheet(3.9, 1));
    model("sweep tight.json wide.obj");
    EXPECT_THAT(warnings(), ElementsAre("fold"));
    EXPECT_NEAR(read_json("report.json")["warnings"][0]["to"], 4 * pi, 1e-3);
    model("sweep tight.json narrow.obj");
    EXPECT_THAT(warnings(), IsEmpty());
}

TEST_F(Sweep, LeavesNoCrackOnAnyPath) {
    check_property(40, [&] {
        write("path.json", any_path());
        write("tile.obj", box({-any_number(0.1, 2), 0, 0}, {0.5, any_number(0.1, 2), any_number(2, 30)}));
        run("sweep path.json tile.obj --tolerance 0.2 --max-angle 30 -o out.glb");
        const Soup mesh("out.glb");
        EXPECT_THAT(mesh.open_edges(), IsEmpty());
        EXPECT_THAT(mesh.volume(), AllOf(testing::Gt(0), testing::Lt(1e5)));
    });
}

TEST_F(Sweep, HasTheVolumeOfItsSectionTimesItsLengthOnAnyRoad) {
    check_property(15, [&] {
        const PathDescription road = any_road(any_flag());
        write("path.json", road);
        write("tile.obj", box({-1, -0.5, 0}, {1, 0.5, any_number(2, 30)}));
        run("sweep path.json tile.obj -o out.glb");
        EXPECT_NEAR(Soup("out.glb").volume() / Path(road).length(), 2, 0.02);
    });
}

// A dense tile's inner slices take their frames from a quartic, which must not show.
TEST(DenseTiles, LieOnThePathsFramesAndMeetBitForBit) {
    check_property(6, [] {
        const Path path(any_road(any_flag()));
        constexpr Index slices = 21;
        PartArrays strip;
        for (Index slice = 0; slice < slices; ++slice) {
            const float z = static_cast<float>(slice) / 10;
            strip.positions.insert(strip.positions.end(), {{-2, 0, z}, {2, 0, z}});
            if (const Index last = 2 * slice + 1; slice > 0) {
                strip.indices.insert(strip.indices.end(), {last - 3, last - 1, last, last - 3, last, last - 2});
            }
        }
        Diagnostics diagnostics;
        const Layer layer =
            sweep({path}, {{make_mesh({.parts = {strip}})}}, {.cuts = {.subdivide = false}}, diagnostics);
        std::vector<Geometry> parts;
        layer.plan().blocks.front()->fill(0, Fill::everything, parts);
        const std::vector<glm::vec3>& positions = parts[0].positions;
        ASSERT_EQ(positions.size(), layer.pieces() * 2 * slices);
        for (std::size_t i = 0; i < positions.size(); i += 2) {
            const std::size_t tile = i / 2 / slices;
            const std::size_t slice = i / 2 % slices;
            const Frame frame = path.frame_at((static_cast<double>(tile) + static_cast<double>(slice) / (slices - 1)) *
                                              2 * layer.stretch());
            ASSERT_TRUE(is_near((Vec3(positions[i]) + Vec3(positions[i + 1])) / 2.0, frame.position, 3e-5));
            ASSERT_NEAR(std::abs(glm::dot(Vec3(positions[i] - positions[i + 1]), frame.left)), 4, 3e-5);
            ASSERT_NEAR(glm::dot(Vec3(positions[i] - positions[i + 1]), frame.up), 0, 3e-5);
            ASSERT_TRUE(slice > 0 || tile == 0 || positions[i] == positions[i - 2] || positions[i] == positions[i - 1]);
        }
    });
}

// Slices of different sizes take different copies of the inner loop, and must still meet without a crack.
TEST(DenseTiles, GiveAVertexTheSameBitsInASliceOfAnySize) {
    check_property(60, [] {
        const auto count = static_cast<Index>(any_whole(1, 50));
        const auto any_floats = [&] {
            std::vector<float> values(count + SlicedPrimitive::padding);
            std::generate_n(values.begin(), count, [] { return any_whole(0, 3) == 0 ? 0 : any_number(-9, 9); });
            return values;
        };
        SlicedPrimitive slice{any_floats(), any_floats()};
        std::ranges::generate(slice.normal, any_floats);
        std::ranges::generate(slice.tangent, any_floats);
        const SliceMap map({any_vector(900), any_vector(2), any_vector(2), x_axis, y_axis, Vec2(1), z_axis,
                            any_vector(0.3), any_vector(0.3)},
                           1, Vec3(0));
        const auto bent = [&](const std::vector<Index>& group_starts) {
            slice.group_starts = group_starts;
            Geometry out{std::vector<glm::vec3>(count), std::vector<glm::vec3>(count), std::vector<glm::vec4>(count)};
            for (std::size_t group = 0; group + 1 < group_starts.size(); ++group) {
                bend_slice(map, slice, group, out, 0);
            }
            return std::tuple(out.positions, out.normals, out.tangents);
        };
        std::vector<Index> singly(count + 1);
        std::iota(singly.begin(), singly.end(), 0);
        EXPECT_EQ(bent({0, count}), bent(singly));
    });
}

// A GLB is written in portions of a block, and an OBJ in whole blocks. The cap is a surface that only one portion has,
// and the hairpin folds.
TEST_F(Sweep, WritesALargeBlockAlikeInPortionsAndWhole) {
    write("path.json", hairpin(170, 1.5, 45));
    write("tile.obj", sheet(4, 2, 24, 20));
    write("cap.obj", box({-2, -1, 0}, {2, 0, 1}));
    const Soup portions = model("sweep path.json tile.obj --end cap.obj");
    run("sweep path.json tile.obj --end cap.obj -o whole.obj");
    const Soup whole("whole.obj");
    ASSERT_GT(whole.triangles.size(), 40'000);
    EXPECT_EQ(portions.triangles.size(), whole.triangles.size());
    EXPECT_NEAR(portions.area(), whole.area(), 1e-2);
    EXPECT_TRUE(is_near(portions.bounds(), whole.bounds()));
}

}  // namespace

}  // namespace splinecast
