// GeoJSON, GPX, OBJ lines and Godot.
#include <nlohmann/json.hpp>

#include "path/spline/spline.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class PathFormats : public Workspace {
protected:
    static Vec3 end_of(const Path& path) { return path.frame_at(path.length()).position; }

    [[nodiscard]] std::vector<double> lengths(const std::string& file) const {
        const nlohmann::json paths = nlohmann::json::parse(run("info --json " + file).out)["paths"];
        std::vector<double> found;
        std::ranges::transform(paths, std::back_inserter(found),
                               [](const nlohmann::json& path) { return path["length"].get<double>(); });
        return found;
    }

    const std::string gpx = R"(<?xml version="1.0"?><gpx version="1.1" xmlns="http://www.topografix.com/GPX/1/1">
        <wpt lat="0" lon="0"/><trk><name>empty</name><trkseg/></trk>
        <trk><name>walk</name><trkseg><trkpt lat="45" lon="7"><ele>10</ele></trkpt><trkpt lat="45.001" lon="7"/>
        <trkpt lat="45.002" lon="7"><ele> 30 </ele></trkpt></trkseg></trk>
        <rte><name>plan</name><rtept lat="45.001" lon="7"/><rtept lat="45.001" lon="7.001"/></rte></gpx>)";

    const std::string scene = R"([gd_scene load_steps=2 format=3]
[sub_resource type="Curve3D" id="Curve3D_a"]
_data = {
"points": PackedVector3Array(0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 0, 5),
"tilts": PackedFloat32Array(0.5, 0.5)
}

[node name="Town" type="Node3D" groups=["a b", "c]"]]
transform = Transform3D(0, 0, 1, 0, 1, 0, -1, 0, 0, 100, 0, 0)
editor_description = "two
[lines] \" here"

[node name="Hill" type="Node3D" parent="."]
transform = Transform3D(2, 0, 0, 0, 2, 0, 0, 0, 2, 0, 7, 0)

[node name="Main Road" type="Path3D" parent="Hill"]
position = Vector3(0, 0, 1)
curve = SubResource("Curve3D_a")
)";
};

// At 45° north on WGS 84, a degree is 78,846.8 m of longitude and 111,131.8 m of latitude.
TEST_F(PathFormats, GeographicPointsBecomeMetresWithNorthAtMinusZ) {
    const Vec3 wanted(78.8455, 100, -111.1323);
    const std::string line =
        R"({"type": "LineString", "coordinates": [[7, 45, 100], [7, 45.001, 100], [7.001, 45.001, 100]]})";
    EXPECT_TRUE(is_near(end_of(load("a.geojson", line)), wanted, 1e-3));
    EXPECT_TRUE(is_near(end_of(load("a.json", line)), wanted, 1e-3));
    EXPECT_TRUE(is_near(end_of(load("a.csv", "Latitude;Longitude;ele (m)\n45;7;0\n45,001;7,001;100\n")), wanted, 1e-3));
    EXPECT_TRUE(is_near(end_of(load("a.geojson", line, {.geo_origin = Vec2(7.001, 45.001)})), {0, 100, 0}));
}

TEST_F(PathFormats, GeographicLengthsHoldAcrossTheDateLineAndOverLongWays) {
    const double equator_degree = 6'378'137 * radians(1);
    EXPECT_NEAR(load("a.csv", "lon,lat\n179.9995,0\n-179.9995,0\n").length(), equator_degree / 1000, 1e-6);
    EXPECT_NEAR(load("a.csv", "lon,lat\n0,0\n100,0\n").length(), equator_degree * 100, 1e-3);
    EXPECT_NEAR(load("a.csv", "lon,lat\n0,0\n0.01,0\n", {.geo_origin = Vec2(20, -80)}).length(), equator_degree / 100,
                1e-6);
}

TEST_F(PathFormats, GeoJsonGivesEveryLineAndRingAboutOneOrigin) {
    const std::string text = R"({"type": "FeatureCollection", "features": [
        {"type": "Feature", "properties": null, "geometry": {"type": "Point", "coordinates": [0, 0]}},
        {"type": "Feature", "properties": {}, "geometry": null},
        {"type": "Feature", "geometry": {"type": "Point", "coordinates": []}},
        {"type": "Feature", "id": 70, "properties": {"NAME": "Yard"}, "geometry": {"type": "MultiPolygon", "coordinates":
            [[[[0.001, 0], [0.002, 0], [0.002, 0.001], [0.001, 0]]]]}},
        {"type": "Feature", "properties": {"Id": "lanes"}, "geometry": {"type": "GeometryCollection", "geometries":
            [{"type": "MultiLineString", "coordinates": [[[0, 0], [0.001, 0]], [[0, 0], [0.002, 0]]]}]}}]})";
    for (const char* name : {"yard", "70", "0"}) {
        const Path yard = load("a.geojson", text, {.select = name});
        EXPECT_EQ(yard.corners().size(), 3);
        EXPECT_NEAR(yard.frame_at(0).position.x, 111.3195, 1e-3);
    }
    EXPECT_NEAR(load("a.geojson", text, {.select = "lanes"}).length(), 222.639, 1e-3);
    EXPECT_EQ(lengths("a.geojson").size(), 3);
}

TEST_F(PathFormats, ProjectedCoordinatesAreRefused) {
    EXPECT_TRUE(mentions(
        error_of([] { load("a.geojson", R"({"type": "LineString", "coordinates": [[5e5, 5e6], [5e5, 6e6]]})"); }),
        {"coordinates[0]", "WGS 84"}));
    EXPECT_THAT(error_of([] { load("a.csv", "lon,lat\n45,7\n45,100\n"); }), HasSubstr("line 3"));
}

TEST_F(PathFormats, GpxGivesTracksAndRoutes) {
    const Path walk = load("a.gpx", gpx, {.select = "walk"});
    EXPECT_TRUE(is_near(walk.frame_at(walk.length() / 2).position, {0, 20, -111.1318}, 1e-3));
    EXPECT_TRUE(is_near(load("a.gpx", gpx, {.select = "plan"}).frame_at(0).position, {0, 0, -111.1318}, 1e-3));
    EXPECT_EQ(lengths("a.gpx").size(), 2);
    EXPECT_THAT(error_of([] { load("a.gpx", "<gpx><wpt lat='1' lon='1'/></gpx>"); }), HasSubstr("waypoints"));
    EXPECT_THAT(error_of([] { load("a.gpx", "<gpx><rte>\n<rtept lat='1,5' lon='1'/></rte></gpx>"); }),
                HasSubstr("line 2"));
}

TEST_F(PathFormats, ObjLinesAreChainedAndSplitWhereTheyBranch) {
    const std::string vertices = "v 0 0 0\nv 3 0 0\nv 3 0 4\nv 3 2 4\nv 9 0 4\nv 3 0 0\n";
    const Path ring = load("a.obj", vertices + "l 1 2\nl 1 3\nl 3 2\nl 2 1\n");
    EXPECT_TRUE(are_near(ring.corners(), {0, 3, 7}));
    EXPECT_TRUE(is_near(end_of(load("a.obj", vertices + "l 3 4\nl 1 2\nl 3 6\n")), {3, 2, 4}));
    write("a.obj", vertices + "l 1/1 2/2 3/3 4/4\nl -2 -4\no other\nl 4 5\n");
    EXPECT_TRUE(are_near(lengths("a.obj"), {7, 2, 6, std::hypot(6, 2)}));
    EXPECT_TRUE(is_near(end_of(load("a.obj", read("a.obj"), {.up = UpAxis::z, .select = "other"})), {9, 4, 0}));
    EXPECT_THAT(error_of([&] { load("a.obj", vertices + "l 1 7\n"); }), HasSubstr("line 7"));
}

TEST_F(PathFormats, GodotCurvesTakeTheirTiltAndEveryParentsTransform) {
    const Path path = load("a.tscn", scene, {.select = "Main Road"});
    EXPECT_TRUE(are_near({path.frame_at(0).position, end_of(path)}, {{102, 7, 0}, {112, 7, 0}}));
    EXPECT_NEAR(path.frame_at(3).left.y, std::sin(0.5), 1e-9);
}

TEST_F(PathFormats, GodotFramesTipWithTheirNode) {
    const Path path = load("a.tscn", scene + "transform = Transform3D(0, -1, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0)  \n");
    EXPECT_NEAR(path.frame_at(3).left.y, std::sin(pi / 2 + 0.5), 1e-9);
}

TEST_F(PathFormats, Godot3ScenesFindTheirCurveInAnotherFile) {
    const Path alone = load("game/curves/bend.tres", R"([gd_resource type="Curve3D" format=2]

[resource]
_data = {
"points": PoolVector3Array( 0, 0, 0, 100, 0, 0, 0, 0, 0, 100, 0, 0, 0, 0, 0, 0, 0, 20 ),
"tilts": PoolRealArray( 0, 0 )
}
)");
    EXPECT_NEAR(alone.length(), 154.15033702396, 1e-9);
    const Path placed = load("game/levels/a.tscn", R"([gd_scene load_steps=2 format=2]
[ext_resource path="res://curves/bend.tres" type="Curve3D" id=1]
[node name="Path" type="Path"]
transform = Transform( 1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 3, 0 )
curve = ExtResource( 1 )
)");
    EXPECT_TRUE(is_near(end_of(placed), {0, 3, 20}));
}

TEST_F(PathFormats, NoLimitsUpVectorsTurnTheFrame) {
    const Path path =
        load("a.csv",
             "\"No.\"\t\"PosX\"\t\"PosY\"\t\"PosZ\"\t\"UpX\"\t\"UpY\"\t\"UpZ\"\r\n1\t0\t5\t0\t0\t1\t0\r\n2\t0\t5\t9\t-"
             "1\t0\t0\r\n");
    EXPECT_TRUE(is_near(path.frame_at(9).up, -x_axis));
}

}  // namespace

}  // namespace splinecast
