// KML and projected GeoJSON.
#include <fmt/core.h>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Maps = Workspace;

TEST_F(Maps, KmlGivesWhatGeoJsonDoes) {
    const Path line =
        load("a.geojson", R"({"type": "LineString", "coordinates": [[6, 50, 1], [6.001, 50], [6.002, 50.001, 5]]})");
    for (const char* geometry :
         {"<LineString><coordinates>\n\t6,50,1 6.001, 50\n<!-- a remark -->6.002 , 50.001,5 "
          "</coordinates></LineString>",
          "<gx:MultiTrack><gx:Track><when/><gx:coord>6 50 1</gx:coord><gx:coord/><gx:coord>6.001 50</gx:coord>"
          "<gx:coord> 6.002  50.001 5</gx:coord></gx:Track></gx:MultiTrack>"}) {
        const Path path =
            load("a.kml", fmt::format("<kml><Document><Placemark>{}</Placemark></Document></kml>", geometry));
        EXPECT_EQ(path.length(), line.length()) << geometry;
        EXPECT_EQ(path.frame_at(90).position, line.frame_at(90).position) << geometry;
    }
}

TEST_F(Maps, KmlPathsGoByTheirPlacemarkOrFolder) {
    const std::string text = read(project() / "tests/inputs/map.kml");
    for (const char* name : {"drive", "p", "park"}) {
        EXPECT_TRUE(load("a.kml", text, {.select = name}).closed()) << name;
    }
    EXPECT_TRUE(mentions(
        error_of([] { load("a.kml", "<kml>\n<LineString><coordinates>6,50 6;51</coordinates></LineString></kml>"); }),
        {"a.kml, line 2", "'6;51'"}));
    EXPECT_THAT(error_of([] {
                    load("a.kml", "<kml><LineString><coordinates>6,50, 6,51, 7,51</coordinates></LineString></kml>");
                }),
                HasSubstr("6 numbers"));
}

TEST_F(Maps, AProjectedCrsIsAPlanInMetres) {
    const auto text_of = [](const char* crs, const char* points) {
        return fmt::format(R"({{"type": "LineString", "crs": {{"properties": {{"name": "{}"}}}}, "coordinates": {}}})",
                           crs, points);
    };
    const Path far =
        load("a.geojson", text_of("urn:ogc:def:crs:EPSG::32633", "[[500000.001, 4100000, 7], [500030.001, 4100040]]"));
    EXPECT_TRUE(is_near(far.frame_at(50).position, {500'030.001, 7, -4'100'040}));
    EXPECT_NEAR(load("a.geojson", text_of("EPSG:27700", "[[0, 0], [30, 40]]")).length(), 50, 1e-9);
    EXPECT_NEAR(load("a.geojson", text_of("EPSG:4647", "[[32500000, 0], [32500030, 40]]")).length(), 50, 1e-9);
    for (const char* datum : {"EPSG:4283", "EPSG:7844", "urn:ogc:def:crs:OGC:1.3:CRS83", "EPSG:8888",
                              "http://example.org/ref/epsg/4326/proj4/"}) {
        EXPECT_NEAR(load("a.geojson", text_of(datum, "[[10, 0], [10.001, 0]]")).length(), 111.319, 1e-3) << datum;
    }
    write("a.geojson", text_of("EPSG:3857", "[[0, 8399738], [100, 8399738]]"));  // 60° north.
    EXPECT_TRUE(mentions(run("info a.geojson --strict", 3).err, {"[doubt]", "--path-scale 0.5"}));
}

}  // namespace
}  // namespace splinecast
