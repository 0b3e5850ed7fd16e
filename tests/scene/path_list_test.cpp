#include <fmt/core.h>
#include <gmock/gmock.h>
#include <nlohmann/json.hpp>

#include "support/workspace.hpp"

namespace splinecast {
namespace {

class PathLists : public Workspace {
protected:
    /// Paths of 10, 20 and 40 m, one in each form.
    static constexpr const char* three_paths = R"([
        {"name": "lane", "extras": {"lit": "yes"}, "points": [[0, 0, 0], [0, 0, 10]]},
        [[50, 0, 0], {"position": [50, 0, 20]}],
        {"name": "road", "points": [[90, 0, 0]], "pieces": [{"type": "straight", "length": 40}]}])";

    static void write_scene(const std::string& path, const std::string& keys = R"("profile": "flat:1")") {
        write("scene.json", fmt::format(R"({{"path": {}, "layers": [{{"kind": "extrude", {}}}]}})", path, keys));
    }

    /// The length that the layer covers. A warning fails the test.
    [[nodiscard]] double length_built() const {
        model("build scene.json --strict");
        return read_json("report.json")["layers"][0]["length"];
    }

    [[nodiscard]] std::string error_in_building() const { return shell("splinecast build scene.json -o out.glb").err; }

    [[nodiscard]] bool fits_schema() const {
        const std::string schema = R"sh("$(dirname "$(which splinecast)")/schemas/scene.schema.json")sh";
        return shell(fmt::format("node '{}/tests/support/conforms.js' {} scene.json", project().string(), schema))
                   .status == 0;
    }
};

TEST_F(PathLists, AreAllSelectedWithNoWarning) {
    write_scene(three_paths);
    EXPECT_NEAR(length_built(), 70, 1e-6);
}

TEST_F(PathLists, AreNarrowedByNameOrIndex) {
    for (const auto& [select, length] : {std::pair{R"("lane")", 10}, {"1", 20}, {R"("road")", 40}, {R"("all")", 70}}) {
        write_scene(three_paths, fmt::format(R"("profile": "flat:1", "select": {})", select));
        EXPECT_NEAR(length_built(), length, 1e-6) << select;
    }
}

TEST_F(PathLists, DoNotTakeThePlaceOfAListOfPoints) {
    for (const char* path : {"[[0, 0], [0, 5]]", R"([{"position": [0, 0]}, [0, 5]])", "[[[0, 0], [0, 5]]]"}) {
        write_scene(path);
        EXPECT_NEAR(length_built(), 5, 1e-6) << path;
    }
}

TEST_F(PathLists, HaveErrorsThatNameThePlace) {
    for (const auto& [path, message] : {
             std::pair{R"([[[0, 0], [0, 5]], [[1, 0], [1, 5]], {"points": [[2, 0], "far"]}])", "path[2].points[1]: "},
             {R"([[[0, 0], [0, 5]], {"points": [[2, 0]]}])", "path[1]: "},
             {R"([[[0, 0], [0, 5]], {"pionts": []}])", "did you mean 'points'"},
             {R"([[0, 0], {"points": [[2, 0], [2, 5]]}])", "path[0]: this is a point, in a list of paths"},
             {R"([[[0, 0], [0, 5]], {"position": [2, 0]}])", "path[1]: this is a point, in a list of paths"},
             {R"([[[0, 0], [0, 5]], "road.json"])", "path[1]: expected a path that is written out in place"},
             {"[]", "path: the list is empty"},
         }) {
        write_scene(path);
        EXPECT_THAT(error_in_building(), testing::HasSubstr(message));
    }
}

TEST_F(PathLists, FitTheSchemaAsAPathButNotAsAProfile) {
    write_scene(three_paths);
    EXPECT_TRUE(fits_schema());
    write_scene("[[0, 0], [[1, 0], [1, 5]]]");
    EXPECT_FALSE(fits_schema());
    write_scene("[[0, 0], [0, 5]]", R"("profile": [[[0, 0], [1, 0]], [[0, 1], [1, 1]]])");
    EXPECT_FALSE(fits_schema());
    EXPECT_THAT(error_in_building(), testing::HasSubstr("profile: this is a list of paths"));
}

}  // namespace
}  // namespace splinecast
