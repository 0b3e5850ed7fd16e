#include <fmt/format.h>

#include "path/spline/spline.hpp"
#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Dxf : public Workspace {
protected:
    /// Each word is a line of the file.
    static std::string text_of(const std::string& entities, const std::string& sections = "") {
        std::string text = sections + "0 SECTION 2 ENTITIES " + entities + " 0 ENDSEC 0 EOF";
        std::ranges::replace(text, ' ', '\n');
        return text;
    }

    static std::vector<Path> all(const std::string& entities, const std::string& sections = "",
                                 const std::string& select = "all") {
        write("a.dxf", text_of(entities, sections));
        Diagnostics diagnostics;
        return read_paths("a.dxf", {.select = select}, diagnostics);
    }

    static Path one(const std::string& entities, const std::string& sections = "") {
        const std::vector<Path> paths = all(entities, sections);
        EXPECT_EQ(paths.size(), 1) << entities;
        return paths.front();
    }

    /// The place at a fraction of the length, in the drawing's own axes.
    static Vec3 at(const Path& path, double fraction) {
        const Vec3 place = path.frame_at(fraction * path.length()).position;
        return {place.x, -place.z, place.y};
    }
};

TEST_F(Dxf, DrawsEachCurveExactly) {
    const double root = std::sqrt(0.5);
    for (const auto& [entity, length, middle] : std::vector<std::tuple<std::string, double, Vec3>>{
             {"0 LINE 10 0 20 0 30 0 11 2 21 4 31 4", 6, {1, 2, 2}},
             {"0 ARC 10 5 20 0 30 1 40 2 50 270 51 90", 2 * pi, {7, 0, 1}},
             {"0 ARC 10 5 20 0 30 1 40 2 50 270 51 90 210 0 220 0 230 -1", 2 * pi, {-7, 0, -1}},
             {"0 CIRCLE 10 0 20 0 40 2 210 1 220 0 230 0", 4 * pi, {0, -2, 0}},
             {"0 ELLIPSE 10 0 20 0 11 0 21 5 40 0.6 41 0 42 3.141592653589793", 12.7634994317, {-3, 0, 0}},
             {"0 LWPOLYLINE 38 3 10 0 20 0 42 -1 10 4 20 0", 2 * pi, {2, 2, 3}},
             {"0 LWPOLYLINE 70 1 10 0 20 0 42 1 10 4 20 0 42 1", 4 * pi, {4, 0, 0}},
             {"0 LWPOLYLINE 10 0 20 0 42 1e-11 10 400 20 0", 400, {200, 0, 0}},
             {"0 POLYLINE 10 0 30 2 0 VERTEX 10 0 42 1 0 VERTEX 70 16 10 9 0 VERTEX 10 4 0 SEQEND", 2 * pi, {2, -2, 2}},
             {"0 POLYLINE 70 8 0 VERTEX 10 0 0 VERTEX 10 3 30 4 0 VERTEX 10 6 0 SEQEND", 10, {3, 0, 4}},
             {"0 SPLINE 71 1 40 0 40 0 40 1 40 2 40 2 10 0 10 3 20 4 10 6", 10, {3, 4, 0}},
             {fmt::format("0 SPLINE 71 2 40 0 40 0 40 0 40 1 40 1 40 1 10 9 41 1 10 9 20 9 41 {} 10 0 20 9 41 1", root),
              4.5 * pi,
              {9 * root, 9 * root, 0}},
             {"0 SPLINE 71 3 11 0 21 0 11 1 21 1 11 5 21 5", 10 * root, {2.5, 2.5, 0}}}) {
        const Path path = one(entity);
        EXPECT_NEAR(path.length(), length, 1e-6) << entity;
        EXPECT_TRUE(is_near(at(path, 0.5), middle)) << entity;
    }
}

TEST_F(Dxf, FitsASmoothRingThroughPoints) {
    std::string spline = "0 SPLINE 70 1";
    for (int i = 0; i < 24; ++i) {
        spline += fmt::format(" 11 {} 21 {}", 10 * std::cos(i * pi / 12), 10 * std::sin(i * pi / 12));
    }
    const Path ring = one(spline);
    EXPECT_TRUE(ring.closed());
    EXPECT_NEAR(ring.length(), 20 * pi, 1e-3);
    EXPECT_NEAR(ring.frame_at(0).curvature, 0.1, 1e-3);
    const Path aimed = one("0 SPLINE 12 0 22 1 13 0 23 -1 11 0 21 0 11 9 21 0");
    EXPECT_TRUE(is_near(aimed.frame_at(0).forward, -z_axis));
    EXPECT_TRUE(is_near(aimed.frame_at(aimed.length()).forward, z_axis));
}

TEST_F(Dxf, JoinsALayersEntitiesInAnyOrderAndDirection) {
    check_property(40, [] {
        const int count = any_whole(3, 12);
        const bool closed = any_flag();
        std::vector<std::string> lines;
        for (int i = 0; i < count - (closed ? 0 : 1); ++i) {
            const bool is_reversed = any_flag();
            const auto corner = [&](int step, int code) {
                const double angle = full_turn * (i + (is_reversed ? 1 - step : step)) / count;
                return fmt::format(" {} {:.4f} {} {:.4f}", code, 5e5 + 50 * std::cos(angle) + any_number(0, 3e-4),
                                   code + 10, 50 * std::sin(angle));
            };
            const std::string line =
                std::string("0 LINE 8 ") + (any_flag() ? "kerb" : "KERB") + corner(0, 10) + corner(1, 11);
            lines.insert(lines.begin() + any_whole(0, static_cast<int>(lines.size())), any_flag() ? 1 : 2, line);
        }
        const Path path = one(fmt::format("{}", fmt::join(lines, " ")));
        EXPECT_EQ(path.closed(), closed);
        EXPECT_NEAR(path.length(), (count - (closed ? 0 : 1)) * 100 * std::sin(pi / count), 0.01);
    });
    EXPECT_EQ(all("0 CIRCLE 40 10 0 ELLIPSE 11 10 40 0.5 0 CIRCLE 40 10").size(), 2);
    EXPECT_EQ(all("0 LINE 8 a 10 0 11 1 0 LINE 8 b 10 1 11 2").size(), 2);
    EXPECT_EQ(all("0 LINE 10 0 11 1 0 LINE 10 1 11 2 0 LINE 10 1 11 1 21 1").size(), 3);
    EXPECT_TRUE(is_near(at(one("0 LINE 10 2 11 1 0 LINE 10 2 11 3 0 LINE 10 0 11 1"), 0), {3, 0, 0}));
}

TEST_F(Dxf, PlacesBlocksInItsUnits) {
    const std::string sections =
        "0 SECTION 2 HEADER 9 $INSUNITS 70 5 0 ENDSEC 0 SECTION 2 BLOCKS 0 BLOCK 2 Dash 10 100 20 0 0 LINE 8 0 10 100 "
        "11 200 "
        "0 ENDBLK 0 BLOCK 2 outer 0 INSERT 2 DASH 10 0 20 100 41 2 0 ENDBLK 0 ENDSEC ";
    const std::vector<Path> paths = all("0 INSERT 8 caf\\U+00E9 2 outer 10 1000 50 90 71 2 45 500", sections, "all");
    ASSERT_EQ(paths.size(), 2);
    EXPECT_TRUE(are_near({at(paths[0], 0), at(paths[0], 1), at(paths[1], 0)}, {{9, 0, 0}, {9, 2, 0}, {4, 0, 0}}));
    EXPECT_EQ(all("0 LINE 10 0 11 900 0 INSERT 8 caf\\U+00E9 2 dash", sections, "café").front().length(), 1);
}

TEST_F(Dxf, LeavesOutWhatIsNotShownUnlessItIsNamed) {
    const std::string layers = "0 SECTION 2 TABLES 0 LAYER 2 ice 70 1 0 LAYER 2 dark 62 -7 0 ENDSEC ";
    const std::string entities =
        "0 LINE 8 ice 10 0 11 9 0 LINE 8 dark 10 0 11 8 0 LINE 67 1 10 0 11 7 0 LINE 60 1 10 0 11 6 0 MLINE 0 LINE 10 "
        "0 11 1";
    EXPECT_EQ(one(entities, layers).length(), 1);
    EXPECT_TRUE(mentions(run("info a.dxf --strict").err, {"'dark', 'ice'", "MLINE", "$INSUNITS"}));
    EXPECT_NEAR(all(entities, layers, "Ice").front().length(), 9, 1e-9);
}

TEST_F(Dxf, AFrozenInsertHidesItsBlockAndOneThatIsOffDoesNot) {
    const std::string sections =
        "0 SECTION 2 TABLES 0 LAYER 2 ice 70 1 0 LAYER 2 dark 62 -7 0 ENDSEC "
        "0 SECTION 2 BLOCKS 0 BLOCK 2 b 0 LINE 8 road 10 0 11 1 0 ENDBLK 0 ENDSEC ";
    const std::string inserts = "0 INSERT 8 ice 2 b 41 9 10 0 20 5 0 INSERT 8 dark 2 b 41 2";
    EXPECT_NEAR(one(inserts, sections).length(), 2, 1e-9);
    EXPECT_NEAR(all(inserts, sections, "road").front().length(), 9, 1e-9);
}

TEST_F(Dxf, ErrorsNameTheirCause) {
    const std::string blocks =
        "0 SECTION 2 BLOCKS 0 BLOCK 2 self 0 INSERT 2 self 0 ENDBLK 0 BLOCK 2 none 0 ENDBLK 0 ENDSEC ";
    for (const auto& [text, words] : std::vector<std::pair<std::string, std::vector<std::string>>>{
             {text_of("0 LINE 10 1,5"), {"a.dxf, line 8", "'1,5'"}},
             {text_of("0 LINE ten 1"), {"line 7", "group code"}},
             {text_of("0 LINE 10 1e12"), {"line 6", "limit"}},
             {text_of("0 SPLINE 71 1 40 0 10 0 10 1"), {"SPLINE", "4 knots"}},
             {text_of("0 INSERT 2 self", blocks), {"inserts itself"}},
             {text_of("0 INSERT 2 none 70 30000 71 30000", blocks), {"limit"}},
             {text_of("0 TEXT 1 hello"), {"no path"}},
             {"0\nSECTION\n2\nENTITIES\n0\nLINE\n11\n5\n", {"cut short"}}}) {
        EXPECT_TRUE(mentions(error_of([&text = text] { load("a.dxf", text); }), words));
    }
}

}  // namespace
}  // namespace splinecast
