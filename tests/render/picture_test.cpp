#include <fmt/core.h>

#include "formats/images/pixels.hpp"
#include "support/image.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

bool is_red(const Vec3& colour) {
    return colour.r > 100 && colour.g + colour.b < 20;
}

class Pictures : public Workspace {
protected:
    Pictures() { write_line(10); }

    [[nodiscard]] Png picture(const std::string& arguments, const std::string& size = "100x100") const {
        run(fmt::format("{} --size {} -o out.png", arguments, size));
        return Png(read("out.png"));
    }

    /// From the top left: red, green, blue, and clear.
    static void write_texture() {
        Bitmap bitmap{16, 16};
        for (std::size_t i = 0; i < 256; ++i) {
            bitmap.pixels.push_back(
                std::to_array<Bitmap::Pixel>({{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}, {}})
                    .at(i / 128 * 2 + i / 8 % 2));
        }
        write("quarters.png", encode_png(bitmap.pixels.data(), {16, 16, 4}));
    }
};

TEST_F(Pictures, ShowARingAtItsTrueAreaWithSmoothEdges) {
    write("ring.json", helix(20));
    const Png top = picture("extrude ring.json --profile flat:6 --color ff0000 --view top");
    const double ring = top.share([](const Vec3& colour) { return colour.r > 200; });
    EXPECT_NEAR(ring, pi * (23 * 23 - 17 * 17) / std::pow(46 / 0.94, 2), 0.015);
    EXPECT_EQ(top.at(0.5, 0.5), top.at(0, 0));
    EXPECT_GT(top.share([&](const Vec3& colour) { return !is_red(colour) && colour != top.at(0, 0); }), 0.02);
}

TEST_F(Pictures, FillTheFrameButForAMargin) {
    write("far.json", through({{5e5, 0, 4e6}, {5e5 + 30, 4, 4e6 + 10}}));
    for (const char* view : {"iso", "top"}) {
        const Box drawn = picture(fmt::format("extrude far.json --profile rect:2,2 --view {}", view), "160x90").drawn();
        EXPECT_NEAR(std::max(drawn.size().x, drawn.size().y), 0.94, 0.02);
        EXPECT_TRUE(is_near(drawn.centre(), {0.5, 0.5, 0}, 0.02));
    }
}

TEST_F(Pictures, ShowATextureTheRightWayRoundWithItsHoles) {
    write_texture();
    write("tile.mtl", "newmtl leaf\nKd 1 1 1\nmap_Kd quarters.png\nmap_d quarters.png\n");
    write("tile.obj",
          "mtllib tile.mtl\nusemtl leaf\nv 0 0 0\nv 0 0 1\nv 1 0 1\nv 1 0 0\nvt 0 1\nvt 0 0\nvt 1 0\nvt 1 1\nf 1/1 2/2 "
          "3/3 4/4\n");
    const Png top = picture("place line.json tile.obj --count 1 --view top");
    EXPECT_TRUE(is_red(top.at(0.25, 0.25)));
    EXPECT_GT(top.at(0.75, 0.25).g, 200);
    EXPECT_GT(top.at(0.25, 0.75).b, 200);
    EXPECT_EQ(top.at(0.75, 0.75), top.at(0, 0));
}

TEST_F(Pictures, HaveShadowsAndLookAlongThePath) {
    write("scene.json", R"({"path": "line.json", "layers": [{"kind": "extrude", "profile": "flat:10"},
        {"kind": "extrude", "profile": "rect:0.2,3", "offset": 2, "color": "#ff0000"}]})");
    const Png top = picture("build scene.json --view top");
    EXPECT_LT(top.at(0.78, 0.4).g, top.at(0.3, 0.4).g - 50);
    const Png along = picture("build scene.json --view at:1");
    EXPECT_TRUE(is_red(along.at(0.1, 0.5)));
    EXPECT_FALSE(is_red(along.at(0.9, 0.5)));
    EXPECT_GT(along.at(0.7, 0.95).r, 220);
}

TEST_F(Pictures, DoNotDependOnThreadsOrInstancing) {
    write("ring.json", trefoil());
    write("panel.obj", box({0, 0, 0}, {0.2, 2, 3}));
    const Png one = picture("fence ring.json panel.obj --threads 1");
    EXPECT_TRUE(picture("fence ring.json panel.obj --threads 3 --instancing merge").bitmap.pixels == one.bitmap.pixels);
}

TEST_F(Pictures, RefuseAWrongViewOrSize) {
    const std::string job = "extrude line.json --profile flat:1 -o out.png ";
    EXPECT_THAT(run(job + "--view side", 2).err, HasSubstr("iso, top, at:"));
    EXPECT_THAT(run(job + "--size 100", 2).err, HasSubstr("WxH"));
    EXPECT_THAT(run(job + "--size 0x9", 2).err, HasSubstr("--size"));
    EXPECT_THAT(run(job + "--size 100000x100000", 1).err, HasSubstr("limit"));
    EXPECT_THAT(run(job + "--view at:11", 1).err, HasSubstr("not on the path"));
    EXPECT_FALSE(listing().contains("out.png"));
}

TEST_F(Pictures, ShowWhatLiesBetweenAnyEyeAndItsTarget) {
    const std::string wall = "extrude line.json --profile rect:1,4 --color ff0000 --view ";
    // The wall's near face is 9.5 m from the eye, which sees 55 degrees.
    const Png side = picture(wall + "from:10,2,5,0,2,5");
    EXPECT_NEAR(side.share(is_red), 10 * 4 / std::pow(2 * 9.5 * std::tan(radians(27.5)), 2), 0.02);
    EXPECT_EQ(picture(wall + "from:10,2,5,20,2,5").share(is_red), 0);
    EXPECT_TRUE(is_red(picture(wall + "from:0,20,5,0,0,5").at(0.5, 0.5)));
    EXPECT_THAT(run(wall + "from:1,2,3,1,2,3 -o out.png", 2).err, HasSubstr("target"));
    EXPECT_THAT(run(wall + "from:1,2,3 -o out.png", 2).err, HasSubstr("X,Y,Z,X,Y,Z"));
}

TEST_F(Pictures, ANearViewCentresItsPlaceFromWhereNothingHidesIt) {
    write_line(100);
    write("scene.json", R"({"path": "line.json", "layers": [
        {"kind": "extrude", "profile": "flat:2", "from": 49, "to": 51, "color": "#FF0000"},
        {"kind": "extrude", "profile": "rect:1,30", "offset": 6, "color": "#00FF00"}]})");
    EXPECT_TRUE(is_red(picture("build scene.json --view near:50").at(0.5, 0.5)));
    EXPECT_FALSE(is_red(picture("build scene.json --view near:20").at(0.5, 0.5)));
    EXPECT_THAT(run("build scene.json --view near:101 -o out.png", 1).err, HasSubstr("--view"));
}

TEST_F(Pictures, AnnotationsFollowThePathAndMarkJustTheWarnedStretch) {
    const auto is_path = [](const Vec3& colour) { return colour.b > 200 && colour.r < 130; };
    const auto is_warning = [](const Vec3& colour) { return colour == Vec3(255, 72, 96); };
    const std::string job = "extrude line.json --profile flat:1 --color 000000 --view top";
    EXPECT_EQ(picture(job, "301x301").share(is_path), 0);
    const Png marked = picture(job + " --annotate", "301x301");
    EXPECT_TRUE(is_path(marked.at(0.5, 0.3)) && is_path(marked.at(0.5, 0.7)));
    EXPECT_GT(marked.share([](const Vec3& colour) { return colour == Vec3(255); }), 0);  // The distances.
    EXPECT_EQ(marked.share(is_warning), 0);

    write("bend.json", hairpin(180, 1, 20));
    const Png warned = picture("extrude bend.json --profile flat:3 --color 000000 --view top --annotate", "301x301");
    std::vector<double> rows;
    for (int pixel = 0; pixel < 301 * 301; ++pixel) {
        const auto [row, column] = std::div(pixel, 301);
        rows.insert(rows.end(), is_warning(warned.at((column + 0.5) / 301, (row + 0.5) / 301)) ? 1 : 0, row / 301.0);
    }
    ASSERT_THAT(rows, Not(IsEmpty()));
    EXPECT_GT(rows.front(), 0.75);  // The bend is at +Z, which is the bottom.
}

}  // namespace
}  // namespace splinecast
