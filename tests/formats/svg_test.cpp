#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "path/spline/spline.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Svg : public Workspace {
protected:
    static Path drawn(const std::string& body, const std::string& select = "") {
        return load("a.svg", R"(<svg viewBox="0 0 200 100" width="20mm">)" + body + "</svg>", {.select = select});
    }

    static Path data(const std::string& d) { return drawn("<path d='" + d + "'/>"); }
    static Box bounds(const Path& path) { return path.spline().curve().bounds(); }
};

TEST_F(Svg, FollowsEveryCommandHoweverItIsPacked) {
    const std::vector<std::pair<std::string, std::string>> same{
        {"M1 2 L4 2 L4 6 L1 2", "m1,2h3v4z"},
        {"M0 0 L.5 .5 L1.5 -10", "M0 0 .5.5+1.5-1e1"},
        {"M0 0 C0 3 3 3 3 0 C3 -3 6 -3 6 0 C6 3 7 1 9 0", "m0 0c0 3 3 3 3 0s3-3 3 0 1 1 3 0"},
        {"M0 0 C2 2 4 2 6 0 C8 -2 10 -2 12 0", "M0 0q3 3 6 0t6 0"},
        {"M0 0 L3 0 C3 0 5 5 9 0", "M0 0H3S5 5 9 0"},
        {"M0 0 A5 5 0 0 1 10 0", "m0 0a1 1 0 0110 0"},
        {"M0 0 L10 0", "M0 0A0 5 0 0 1 10 0"},
    };
    for (const auto& [plain, packed] : same) {
        EXPECT_NEAR(data(plain).length(), data(packed).length(), 1e-9) << packed;
        EXPECT_TRUE(is_near(bounds(data(plain)), bounds(data(packed)))) << packed;
    }
}

TEST_F(Svg, DrawsEachOfTheFourArcs) {
    EXPECT_TRUE(is_near(bounds(data("M0 0A5 5 0 0 1 8 0")), {{0, 0, -2}, {8, 0, 0}}));
    EXPECT_TRUE(is_near(bounds(data("M0 0A5 5 0 0 0 8 0")), {{0, 0, 0}, {8, 0, 2}}));
    EXPECT_TRUE(is_near(bounds(data("M0 0A5 5 0 1 1 8 0")), {{-1, 0, -8}, {9, 0, 0}}));
    EXPECT_TRUE(is_near(bounds(data("M0 0A5 5 0 1 0 8 0")), {{-1, 0, 0}, {9, 0, 8}}));
    EXPECT_TRUE(is_near(bounds(data("M0 0A9 2 90 0 1 4 0")), {{0, 0, -9}, {4, 0, 0}}));
}

TEST_F(Svg, DrawsTheBasicShapes) {
    for (const auto& [shape, length] :
         std::vector<std::pair<std::string, double>>{{"<circle r='1000'/>", 2000 * pi},
                                                     {"<ellipse rx='5' ry='3'/>", 25.526998863398},
                                                     {"<rect width='3' height='4'/>", 14},
                                                     {"<rect width='10%' height='1in' rx='2'/>", 232 - 16 + 4 * pi},
                                                     {"<line x1='1' y1='1' x2='4' y2='5'/>", 5},
                                                     {"<polyline points='0,0 3,0 3,4'/>", 7},
                                                     {"<polygon points='0,0 3,0 3,4'/>", 12}}) {
        EXPECT_NEAR(drawn(shape).length(), length, 1e-5) << shape;
    }
    EXPECT_THAT(drawn("<rect width='9' height='4' ry='7'/>").corners(), IsEmpty());
}

TEST_F(Svg, TakesARoundedCloseForNoSide) {
    EXPECT_EQ(data("m0 0 500 0 0 500-500.01-500.01z").corners().size(), 3);
    EXPECT_EQ(data("M0 0H50000V1H0z").corners().size(), 4);
}

TEST_F(Svg, AppliesNestedTransformsInOrder) {
    const Path path = drawn(
        "<g transform='translate(10,20) scale(2)'><g style='transform: rotate(90deg)'>"
        "<path transform='matrix(1 0 0 1 1 0)skewX(45), rotate(180 1 1)' d='M2 2V1'/></g></g>");
    EXPECT_TRUE(is_near(bounds(path), {{8, 0, 22}, {10, 0, 24}}));
}

TEST_F(Svg, DrawsOnlyWhatIsShownOrUsed) {
    write("a.svg", R"svg(<svg xmlns:xlink="x"><style>/* a } */ .off, #gone {display: none}</style>
        <defs><path id="part" d="M0 0H1"/><path d="M0 0H90"/></defs><clipPath><rect width="9" height="9"/></clipPath>
        <g style="display:none"><path id="hidden" d="M0 0H2"/></g><path class="a off" d="M0 0H91"/><path id="gone" d="M0 0H92"/>
        <g visibility="hidden"><path d="M0 0H93"/><path id="shown" visibility="visible" d="M0 0H3 M0 5H4 M7 7"/></g>
        <symbol id="s" viewBox="0 0 1 1"><path d="M0 0H1"/></symbol><use href="#s" width="5" height="8"/>
        <use id="clone" xlink:href="#part" x="7" transform="scale(6)"/><use href="#hidden"/></svg>)svg");
    const nlohmann::json paths = nlohmann::json::parse(run("info a.svg --json").out)["paths"];
    std::vector<double> lengths;
    std::ranges::transform(paths, std::back_inserter(lengths),
                           [](const nlohmann::json& path) { return path["length"].get<double>(); });
    EXPECT_TRUE(are_near(lengths, {3, 4, 5, 6, 2}));
    EXPECT_TRUE(is_near(load("a.svg", read("a.svg"), {.select = "clone"}).frame_at(0).position, {42, 0, 0}));
}

TEST_F(Svg, FollowsTheCascade) {
    const std::string shapes =
        "<g id='top' class='p q'><g><path class='a' k='1' style='display:inline' d='M0 0H9'/></g></g><path d='M0 "
        "0H1'/>";
    for (const auto& [sheet, is_hidden] : std::vector<std::pair<std::string, bool>>{
             {".p{display:none}", true},
             {".p.z{display:none}", false},
             {"#top{display:inline} .p{display:none}", false},
             {".q{display:inline} .p{DISPLAY:NONE}", true},
             {".a{display:none}", false},
             {"#top .a{display:none !important}", true},
             {"#top > .a{display:none !important}", false},
             {"svg g > g>path[k='1']{display:none !important}", true},
             {".p:hover{display:none}", false},
             {"@import url(a.css); @font-face{src:x} .p{display:none}", true},
             {"@media print{.z{fill:red} .p{display:none}}", false},
             {"@media (max-width:9px){.p{display:none}}", false},
             {"@media print{.z{fill:red}} @media screen{.z{fill:red} .p{display:none}}", true}}) {
        EXPECT_NEAR(drawn(fmt::format("<style><![CDATA[{}]]></style>{}", sheet, shapes)).length(), is_hidden ? 1 : 9,
                    1e-9)
            << sheet;
    }
}

TEST_F(Svg, TakesCssTransformsAndUnits) {
    for (const auto& [style, box] : std::vector<std::pair<std::string, Box>>{
             {"transform:translateX(10px) translateY(10%)", {{20, 0, 30}, {24, 0, 32}}},
             {"transform:translate3d(1em,0,9px) scaleY(2);font-size:5px", {{15, 0, 40}, {19, 0, 44}}},
             {"transform:rotateZ(.5turn);transform-origin:center", {{186, 0, 78}, {190, 0, 80}}},
             {"transform:rotate(90deg);transform-box:fill-box;transform-origin:50% 50%", {{11, 0, 19}, {13, 0, 23}}},
             {"transform:scale(2);transform-box:fill-box;transform-origin:bottom right", {{6, 0, 18}, {14, 0, 22}}}}) {
        EXPECT_TRUE(is_near(bounds(drawn("<rect x='10' y='20' width='4' height='2' style='" + style + "'/>")), box))
            << style;
    }
    EXPECT_EQ(load("a.svg", "<svg width='auto'><line x2='2em'/></svg>").length(), 32);
}

TEST_F(Svg, MeasuresNestedGroupsOnce) {
    std::string body = "<line x2='8'/>";
    for (int depth = 0; depth < 40; ++depth) {
        body = fmt::format("<g transform='scale(-1)'>{}</g>", body);
    }
    EXPECT_TRUE(is_near(bounds(drawn("<style>*{transform-box:fill-box;transform-origin:center}</style>" + body)),
                        {{0, 0, 0}, {8, 0, 0}}));
}

TEST_F(Svg, ExpandsEntitiesWithinALimit) {
    EXPECT_EQ(load("a.svg", R"(<!DOCTYPE svg [<!ENTITY n "none"><!ENTITY s 'display:&n;'><!ENTITY f SYSTEM "a.svg">]>
        <svg><path style="&s;" d="M0 0H9"/><path id="&f;" d="M0 0H1"/></svg>)")
                  .length(),
              1);
    std::string laughs = "<!ENTITY e0 'ha'>";
    for (int i = 0; i < 60; ++i) {
        laughs += fmt::format("<!ENTITY e{} '&e{};&e{};'>", i + 1, i, i);
    }
    EXPECT_THAT(error_of([&] { load("a.svg", "<!DOCTYPE svg [" + laughs + "]><svg id='&e60;'/>"); }),
                HasSubstr("limit"));
}

TEST_F(Svg, IsRefusedOnlyForTheShapeThatIsWanted) {
    write("a.svg",
          "<svg><text transform='odd'/><use href='#gone'/><path id='road' d='M0 0H9'/>\n<g id='logo'><path d='M0 "
          "0Q1'/></g></svg>");
    EXPECT_TRUE(mentions(run("info a.svg --select road --strict").err, {"1 shape", "line 2", "#gone"}));
    EXPECT_TRUE(mentions(run("info a.svg --strict", 3).err, {"[select]", "line 2"}));
    EXPECT_TRUE(mentions(run("info a.svg --select logo", 1).err, {"a.svg, line 2", "a number"}));
    EXPECT_TRUE(mentions(run("info a.svg --select all", 1).err, {"a.svg, line 2", "a number"}));
}

TEST_F(Svg, ErrorsGiveTheLine) {
    const std::vector<std::pair<std::string, std::vector<std::string>>> cases{
        {"\n<path d='M0 0 L5'/>", {"a.svg, line 2", "a number"}},
        {"\n\n<path d='M0 0 X5 5'/>", {"line 3", "X5 5"}},
        {"<path d='M0 0H1z 4 4'/>", {"a path command"}},
        {"<g transform='spin(3)'><path d='M0 0H1'/></g>", {"'spin'"}},
        {"<g id='a'><use href='#a'/></g>", {"limit of 100"}},
        {"<use href='#lost'/>", {"#lost"}},
        {"<g>", {"not valid XML"}},
        {"<text>a</text>", {"no path"}},
    };
    for (const auto& bad : cases) {
        EXPECT_TRUE(mentions(error_of([&] { drawn(bad.first); }), bad.second));
    }
}

TEST_F(Svg, RefusesUsesThatMultiply) {
    std::string body = "<g id='0'/>";
    for (int i = 1; i < 40; ++i) {
        body += fmt::format("<g id='{0}'><use href='#{1}'/><use href='#{1}'/></g>", i, i - 1);
    }
    EXPECT_THAT(error_of([&] { drawn(body); }), HasSubstr("multiplies"));
}

TEST_F(Svg, PathsAreSelectedByNameIndexOrAll) {
    const std::string body = "<g id='layer'><path id='short' d='M0 0H2'/></g><path id='long' d='M0 9H8'/>";
    for (const char* select : {"short", "SHORT", "0", "layer"}) {
        EXPECT_NEAR(drawn(body, select).length(), 2, 1e-9) << select;
    }
    EXPECT_THAT(error_of([&] { drawn(body, "shrt"); }), HasSubstr("did you mean 'short'"));
    EXPECT_THAT(error_of([&] { drawn(body, "2"); }), HasSubstr("from 0 to 1"));
    write("tile.obj", sheet(1, 1));
    EXPECT_NEAR(model("sweep a.svg tile.obj").area(), 8, 1e-6);
    EXPECT_THAT(warnings(), ElementsAre("select"));
    EXPECT_NEAR(model("sweep a.svg tile.obj --select all --path-length 16 --strict").area(), 20, 1e-6);
    EXPECT_EQ(places("fence a.svg --spacing 2 --select all", "post").size(), 7);
    run("sample a.svg --select all --step 9 -o rows.json");
    EXPECT_EQ(read_json("rows.json")["samples"].size(), 4);
}

}  // namespace

}  // namespace splinecast
