// Compressed glTF, as three.js decodes it, and meshes that suit Godot.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Compressing : public Workspace {
protected:
    Compressing() {
        write("ring.json", helix(100));
        write("tile.obj", sheet(8, 2, 16, 8));
    }

    [[nodiscard]] Soup decoded(const std::string& arguments) const {
        run(arguments + " -o out.glb");
        validate("out.glb");
        const Ran ran = node("three.mjs", "out.glb decoded.obj");
        EXPECT_EQ(ran.status, 0) << ran.err;
        return Soup("decoded.obj");
    }

    /// A tile with a material for each of so many strips.
    static void write_stripes(int count) {
        std::string materials;
        std::string faces = "mtllib stripes.mtl\n";
        for (int i = 0; i < count; ++i) {
            materials += fmt::format("newmtl m{0}\nKd {1} 0 0\n", i, i / 1000.0);
            faces += fmt::format("usemtl m{0}\nv {0} 0 0\nv {0} 0 1\nv {1} 0 0\nf -3 -2 -1\n", i, i + 1);
        }
        write("stripes.mtl", materials);
        write("stripes.obj", faces);
    }
};

const Soup::Corner& nearest_corner(const std::vector<Soup::Corner>& corners, const Vec3& position) {
    return *std::ranges::min_element(corners, {},
                                     [&](const Soup::Corner& own) { return squared_length(own.position - position); });
}

TEST_F(Compressing, MovesNothingByOverAQuarterOfTheToleranceAndOpensNoCrack) {
    check_property(4, [&] {
        write("road.json", any_road(true));
        const double tolerance = any_number(0.004, 0.1);
        const std::string job = fmt::format("sweep road.json tile.obj --mesh-scale 0.5,1,2 --tolerance {} {}",
                                            tolerance, any_flag() ? "--chunk-length 40" : "");
        const Soup plain = model(job);
        const Soup packed = decoded(job + (any_flag() ? " --compress quantize" : " --compress meshopt"));
        EXPECT_EQ(packed.borders(), 2);
        EXPECT_NEAR(packed.area() / plain.area(), 1, 1e-3);
        const std::vector<Soup::Corner> before = plain.corners();
        for (std::size_t i = 0; i < 30; ++i) {
            const Soup::Corner& corner = packed.triangles[i * packed.triangles.size() / 30][0];
            const Soup::Corner& was = nearest_corner(before, corner.position);
            EXPECT_TRUE(is_near(corner.position, was.position, tolerance / 4));
            EXPECT_TRUE(is_near(corner.normal, was.normal, 0.01));
            EXPECT_NEAR(corner.uv.x, was.uv.x, 1e-4);
        }
    });
}

TEST_F(Compressing, MakesFilesSmallerWithOrWithoutChunks) {
    write("ring.json", helix(400));
    for (const char* chunks : {"", "--chunk-length 100"}) {
        std::map<std::string, double> sizes;
        for (const char* kind : {"none", "quantize", "meshopt"}) {
            run(fmt::format("sweep ring.json tile.obj {} --compress {} -o out.glb", chunks, kind));
            sizes[kind] = static_cast<double>(std::filesystem::file_size("out.glb"));
        }
        EXPECT_LT(sizes["quantize"], 0.65 * sizes["none"]) << chunks;
        EXPECT_LT(sizes["meshopt"], 0.3 * sizes["none"]) << chunks;
    }
}

TEST_F(Compressing, KeepsATriangleThatIsTooLongForSixteenBitsAndALayerFarAway) {
    write("far.json", through({{30'000, 0, 0}, {30'000, 0, 3000}}));
    const Soup wall = decoded("extrude far.json --profile rect:1,2 --compress meshopt");
    EXPECT_TRUE(is_near(wall.bounds(), {{29'999.5, 0, 0}, {30'000.5, 2, 3000}}));
    EXPECT_TRUE(wall.is_watertight());
}

TEST_F(Compressing, KeepsAWireThatIsThinnerThanTheLattice) {
    write_line(5);
    const std::string job = "extrude line.json --profile circle:0.0004";
    const double area = model(job).area();
    EXPECT_NEAR(decoded(job + " --compress meshopt").area() / area, 1, 1e-3);
}

TEST_F(Compressing, LeavesInstancesAndCollidersWhereTheyWere) {
    std::filesystem::copy(project() / "samples", ".");
    const std::string job = "build hill-fence.json --collider plain --lod 0.1";
    const Soup plain = model(job);
    const Soup packed = decoded(job + " --compress meshopt");
    EXPECT_TRUE(is_near(packed.bounds(), plain.bounds(), 0.0025));
    EXPECT_NEAR(packed.area() / plain.area(), 1, 1e-3);
    run("build race-track.json --compress meshopt --instancing gpu -o out.gltf");
    validate("out.gltf");
    EXPECT_EQ(read_json("out.gltf")["extensionsRequired"].size(), 3);
    EXPECT_THAT(run("info out.gltf --json").out, HasSubstr("triangles"));
    EXPECT_THAT(run("sweep ring.json tile.obj --compress meshopt -o out.obj").err, HasSubstr("no effect"));
}

TEST_F(Compressing, NoMeshHasMorePrimitivesThanGodotTakes) {
    write_line(3);
    write_stripes(300);
    for (const auto& [job, triangles] : {std::pair{"sweep line.json stripes.obj", 900U},
                                         {"place line.json stripes.obj --count 2", 600},
                                         {"animate line.json --mesh stripes.obj --speed 9 --cars 2", 600}}) {
        EXPECT_EQ(model(job).triangles.size(), triangles) << job;
        run(fmt::format("{} -o out.gltf", job));
        for (const nlohmann::json scene = read_json("out.gltf"); const nlohmann::json& mesh : scene["meshes"]) {
            EXPECT_LE(mesh["primitives"].size(), 256) << job;
        }
    }
}

}  // namespace
}  // namespace splinecast
