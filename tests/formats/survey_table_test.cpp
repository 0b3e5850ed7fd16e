// Tables from survey, GIS and CAD programs: their names, units and times, and the doubts that they raise.
#include <fmt/core.h>
#include <nlohmann/json.hpp>

#include "core/words.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class SurveyTable : public Workspace {
protected:
    static Vec3 end_of(const std::string& text, const ReadPathOptions& options = {}) {
        const Path path = load("t.csv", text, options);
        return path.frame_at(path.length()).position;
    }
};

TEST_F(SurveyTable, KnowsTheUsualNames) {
    for (const std::string header :
         {"Easting,Northing,Elev", "x,y,height", "X,Y,Level", "E,N,H", "POINT_X,POINT_Y,POINT_Z",
          "Position X,Position Y,Position Z", "xcoord,ycoord,zcoord", "X,Y,POINT_Z", "e,n,z"}) {
        EXPECT_TRUE(is_near(end_of(header + "\n0,0,0\n1,2,3\n"), {1, 3, -2})) << header;
    }
    EXPECT_TRUE(is_near(end_of("Pt,N,E,Z,Code\n1,0,0,0,CL\n2,2,1,3,CL\n"), {1, 3, -2}));
    EXPECT_TRUE(is_near(end_of("position_x,position_y,position_z\n0,0,0\n1,2,3\n"), {1, 2, 3}));
    EXPECT_TRUE(is_near(end_of("Position X,Position Y,Position Z\n0,0,0\n1,2,3\n", {.up_is_given = true}), {1, 2, 3}));
    EXPECT_NEAR(end_of("lat,lon,height\n45,13,100\n45.001,13,110\n").y, 110, 1e-9);
    EXPECT_NEAR(load("t.csv", "x,y,z,bank\n0,0,0,30\n0,0,9,30\n").frame_at(4).left.y, 0.5, 1e-9);
}

TEST_F(SurveyTable, ALooseNameNeverDisplacesAFirmOne) {
    EXPECT_TRUE(is_near(end_of("n,x,y,z,height,e\n1,0,0,0,7,7\n2,1,2,3,7,7\n"), {1, 2, 3}));
    EXPECT_TRUE(is_near(end_of("x,y,height,ele,level\n0,0,7,0,7\n1,2,7,3,7\n"), {1, 3, -2}));
    EXPECT_TRUE(is_near(end_of("x,y,level,time\n0,0,low,noon\n1,2,high,\n"), {1, 0, -2}));
    EXPECT_NEAR(end_of("lon,lat,E,N\n0,0,5,5\n0.001,0,6,6\n").x, 111.319, 1e-3);
    EXPECT_NEAR(end_of("0,N,0,E\n0,N,0.001,E\n", {.columns = "lat,_,lon,_"}).x, 111.319, 1e-3);
    write("t.csv", "x,y,elev\n0,0,1\n1,2,\n5,5,2\n");
    EXPECT_TRUE(mentions(run("info t.csv --strict", 3).err, {"[doubt]", "'elev'", "line 3"}));
}

TEST_F(SurveyTable, ConvertsUnitsColumnByColumn) {
    for (const std::string text : {"X (ft),Y [in],Z_cm\n0,0,0\n10,100,50\n", "x,y,z\nft,(in),cm\n0,0,0\n10,100,50\n",
                                   "x,y,z\n# ft,in,cm\n0,0,0\n10,100,50\n", "x (ft) y (in) z (cm)\n0 0 0\n10 100 50\n",
                                   "0ft 0in 0cm\n10ft 100in 500mm\n", "x;y;z\n0;0;0\n10 ft;2,54 m;0,0005 km\n"}) {
        EXPECT_TRUE(is_near(end_of(text), {3.048, 2.54, 0.5})) << text;
    }
    EXPECT_TRUE(is_near(end_of("a (ft),b (US ft)\n0,0\n10,3937\n", {.columns = "x,y"}), {3.048, 0, -1200}));
    EXPECT_NEAR(load("t.csv", "x,y,roll (rad)\n0,0,0.5\n9,0,0.5\n").frame_at(4).left.y, std::sin(0.5), 1e-9);
}

TEST_F(SurveyTable, TakesAUnitFromATitleAndNoneFromProse) {
    for (const std::string head : {"x y z\nlengths in metres", "Path in plan", "# Residuals in mm", "grid 5m 10m",
                                   "x y z north_ms east_ms x_m_s"}) {
        const std::string more = head.ends_with("_s") ? " 7 7 7" : "";
        EXPECT_TRUE(is_near(end_of(fmt::format("{0}\n0 0 0{1}\n10 20 30{1}\n", head, more)), {10, 20, 30})) << head;
    }
    for (const std::string head : {"x y z\n# in cm", "Units: cm\nx y z", "# units = cm", "x y z\n(cm)",
                                   "Survey in centimetres", "x_cm y_cm z_cm"}) {
        EXPECT_TRUE(is_near(end_of(head + "\n0 0 0\n10 20 30\n"), {0.1, 0.2, 0.3})) << head;
    }
    EXPECT_TRUE(is_near(end_of("x y z\nin in in\n0 0 0\n100 0 0\n"), {2.54, 0, 0}));
    EXPECT_TRUE(is_near(end_of("East,North,Up (ft MSL)\n0,0,0\n1,0,10\n"), {1, 3.048, 0}));
    EXPECT_NEAR(end_of("lat,lon,north_ms,east_ms\n0,0,1,1\n0,0.001,2,2\n").x, 111.319, 1e-3);
    EXPECT_NEAR(load("t.csv", "x,y,bank (%)\n0,0,100\n9,0,100\n").frame_at(4).left.y, std::sqrt(0.5), 1e-9);
}

TEST_F(SurveyTable, TakesHemispheresForSigns) {
    EXPECT_TRUE(is_near(end_of("lat,NS,lon,EW\n33.3,S,70.5,W\n33.31,S,70.51,W\n"),
                        end_of("lat,lon\n-33.3,-70.5\n-33.31,-70.51\n")));
    EXPECT_TRUE(mentions(error_of([] { end_of("lat,lon\n33.3S,70.5W\n33.4S,70.5W\n"); }), {"line 2", "'70.5W'"}));
}

TEST_F(SurveyTable, LeavesOneSharedUnitToAScaleThatIsGiven) {
    const ReadPathOptions scaled{.path = {.scale = 0.3048}};
    EXPECT_TRUE(is_near(end_of("x_ft,y_ft,z\n0,0,0\n10,0,10\n", scaled), {3.048, 0, 3.048}));
    EXPECT_TRUE(is_near(end_of("x_ft,y_ft\n0,0\n10,0\n", {.scale_is_given = true}), {10, 0, 0}));
    EXPECT_TRUE(is_near(end_of("x_km,y_m\n0,0\n1,10\n", {.path = {.scale = 2}}), {2000, 0, -20}));
}

TEST_F(SurveyTable, TellsAHeaderOfNumbersFromAPoint) {
    EXPECT_NEAR(load("t.csv", "0,1,2\n5.0,0.0,0.0\n5.0,0.0,7.5\n").length(), 7.5, 1e-9);
    EXPECT_NEAR(load("t.csv", ",0,1\n0,5,0\n1,5,7\n").length(), 7, 1e-9);
    EXPECT_NEAR(load("t.csv", "0,1,2\n0,1,9\n").length(), 7, 1e-9);
    write("t.csv", "alpha,beta,gamma\n0,0,0\n1,2,3\n");
    EXPECT_TRUE(mentions(run("info t.csv --strict").err, {"alpha, beta, gamma", "x, y, z", "--columns"}));
}

TEST_F(SurveyTable, ATimeKeysAFlightAndLeavesTheShapeAlone) {
    for (const std::string times : {"time|0|1|5", "t (ms)|0|1000|5000", "timestamp|1700000000|1700000001|1700000005",
                                    "timestamp|1700000000000|1700000001000|1700000005000",
                                    "Time|2024-02-29T23:59:58Z|2024-02-29T23:59:59Z|2024-03-01T00:00:03Z"}) {
        const std::vector<std::string_view> parts = split(times, '|');
        write("t.csv",
              fmt::format("{},x,y,z\n{},0,0,0\n{},0,0,10\n{},5,0,20\n", parts[0], parts[1], parts[2], parts[3]));
        EXPECT_TRUE(mentions(run("animate t.csv --fps 1 -o - --format csv").out, {"\n1,0,0,10,", "\n5,5,0,20,"}))
            << times;
        EXPECT_EQ(nlohmann::json::parse(run("edit t.csv -o -").out)["points"][2]["time"], 5) << times;
    }
    const Path timed = load("t.csv", "x,y,time\n0,0,0\n9,0,1\n9,0,2\n9,9,3\n0,0,4\n");
    EXPECT_TRUE(timed.closed());
    EXPECT_EQ(timed.length(), load("t.csv", "x,y\n0,0\n9,0\n9,9\n0,0\n").length());
}

TEST_F(SurveyTable, ADoubtGivesTheOptionThatMendsIt) {
    for (const auto& [text, mend, insist] : std::vector<std::array<std::string, 3>>{
             {"X,Y,Z\n500000,4100000,101\n500050,4100040,102\n", "--path-up z", "--path-up y"},
             {"1000 5000 101\n1010 5050 105\n", "--path-up z", "--path-up y"},
             {"id,X,Y\n1,13.7142,45.2735\n2,13.7152,45.2745\n", "--columns _,lon,lat", "--columns _,x,y"},
             {"37.7742,-122.4194,12\n37.7752,-122.4184,15\n", "--columns lat,lon,ele", "--columns x,y,z"}}) {
        write("t.csv", text);
        EXPECT_TRUE(mentions(run("info t.csv --strict", 3).err, {"[doubt]", mend, insist}));
        EXPECT_GT(nlohmann::json::parse(run("info t.csv --json --strict " + mend).out)["bounds"]["max"][0], -1);
        run("info t.csv --strict " + insist);
    }
    for (const char* text :
         {"x,y,z\n0,0,0\n0.01,0.02,0\n", "x,y\n13,45\n23,55\n", "x,y,z\n12,2,0\n12,2.01,10\n",
          "0 1500 0\n400 1750 20\n", "x,y,z\n0,3000,0\n500,3020,40\n", "x,y,z\n5e5,100,-41e5\n500100,101,-41e5\n"}) {
        write("t.csv", text);
        EXPECT_THAT(run("info t.csv --strict").err, Not(HasSubstr("doubt"))) << text;
    }
}

}  // namespace
}  // namespace splinecast
