// Arrays in, and arrays out.
#include "splinecast/arrays.hpp"

#include "support/property.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

using Arrays = Workspace;

/// A sheet 2 m wide and 1 m long that faces up.
MeshArrays sheet_arrays() {
    return {{{.positions = {{-1, 0, 0}, {1, 0, 0}, {1, 0, 1}, {-1, 0, 1}},
              .indices = {0, 2, 1, 0, 3, 2},
              .uvs = {{0, 0}, {1, 0}, {1, 1}, {0, 1}}}}};
}

double area_of(const NodeArrays& node) {
    double area = 0;
    for (const PartArrays& part : node.parts) {
        for (std::size_t i = 0; i < part.indices.size(); i += 3) {
            const auto corner = [&](std::size_t k) { return Vec3(part.positions.at(part.indices[i + k])); };
            area += glm::length(glm::cross(corner(1) - corner(0), corner(2) - corner(0))) / 2;
        }
    }
    return area;
}

TEST_F(Arrays, MakeARoadWithNoFile) {
    MeshArrays tile = sheet_arrays();
    tile.materials = {{"tar", {0.1, 0.2, 0.3, 1}, read(project() / "samples/road.png"), true}};
    tile.parts[0].material = 0;
    tile.parts[0].colors.assign(4, {1, 0.5, 0, 1});
    Diagnostics diagnostics;
    const Layer road = sweep({make_path({{0, 0, 0}, {0, 0, 50'000}})}, {{make_mesh(tile)}}, {}, diagnostics);
    const ModelArrays model = to_arrays({road});

    ASSERT_EQ(model.nodes.size(), 1);
    ASSERT_EQ(model.nodes[0].parts.size(), 1);
    const PartArrays& part = model.nodes[0].parts[0];
    EXPECT_TRUE(is_near(model.nodes[0].origin, {0, 0, 25'000}));
    EXPECT_NEAR(area_of(model.nodes[0]), 100'000, 1e-3);
    EXPECT_EQ(part.indices.size(), 3 * road.triangles());
    EXPECT_EQ(std::ranges::count(part.normals, glm::vec3(0, 1, 0)), part.positions.size());
    EXPECT_EQ(std::ranges::count(part.colors, glm::vec4(1, 0.5, 0, 1)), part.positions.size());
    EXPECT_TRUE(std::ranges::equal(part.uvs, part.positions, [](auto uv, auto at) { return uv.x == (at.x + 1) / 2; }));
    const Appearance& look = model.materials.at(part.material.value());
    EXPECT_TRUE(look.name == "tar" && look.color == tile.materials[0].color && look.double_sided);
    EXPECT_EQ(look.texture, tile.materials[0].texture);
    EXPECT_THAT(listing(), IsEmpty());
    write_model({road}, "road.glb", diagnostics);
    validate("road.glb");
}

TEST_F(Arrays, HoldWhatAFileDoes) {
    check_property(12, [] {
        const Path path(any_road(any_flag()));
        const Mesh tile = make_mesh(sheet_arrays(), {.scale = {1, 1, 3}});
        const LayoutOptions layout{.offset = {any_number(-1, 1), 0},
                                   .engine = {any_flag() ? 30.0 : 0.0, any_flag() ? Collider::plain : Collider::none}};
        Diagnostics diagnostics;
        const std::vector<Layer> layers{sweep({path}, {{tile}}, {layout}, diagnostics),
                                        place({path}, {tile}, {layout, 9}, diagnostics)};
        write_model(layers, "all.glb", diagnostics);
        double area = 0;
        for (const NodeArrays& node : to_arrays(layers).nodes) {
            area += area_of(node);
            EXPECT_EQ(node.is_collider, node.name.ends_with("_collider"));
            EXPECT_EQ(node.name.find("_chunk_") != std::string::npos, layout.engine.chunk_length > 0);
        }
        EXPECT_NEAR(area, Soup("all.glb").area(), area * 1e-4);
    });
}

TEST_F(Arrays, MakeATerrain) {
    const Terrain slope = make_terrain({{{.positions = {{-9, 0, -4}, {9, 0, -4}, {0, 30, 36}}, .indices = {0, 2, 1}}}});
    Diagnostics diagnostics;
    EXPECT_NEAR(drape(make_path({{0, 0, 0}, {0, 0, 8}}), {slope}, diagnostics).length(), 10, 1e-5);
}

TEST_F(Arrays, ThatAreWrongAreRefusedByName) {
    const std::vector<std::pair<std::function<void(MeshArrays&)>, std::string>> faults{
        {[](MeshArrays& mesh) { mesh.parts[0].indices[4] = 4; }, "parts[0]: it has the index 4"},
        {[](MeshArrays& mesh) { mesh.parts[0].indices.pop_back(); }, "parts[0]: it has 5 indices"},
        {[](MeshArrays& mesh) { mesh.parts[0].normals.resize(3); }, "parts[0]: it has 3 normals"},
        {[](MeshArrays& mesh) { mesh.parts[0].material = 0; }, "parts[0]: it uses material 0"},
        {[](MeshArrays& mesh) { mesh.parts[0].positions[1].x = NAN; }, "parts[0]: position 1 is (nan"},
        {[](MeshArrays& mesh) { mesh.parts.clear(); }, "no triangles"},
        {[](MeshArrays& mesh) {
             mesh.materials = {{.color = {1, NAN, 1, 1}}};
         },
         "materials[0]: its color"},
        {[](MeshArrays& mesh) { mesh.materials = {{.texture = "text"}}; }, "materials[0]: this is not an image"}};
    for (const auto& [spoil, message] : faults) {
        MeshArrays mesh = sheet_arrays();
        spoil(mesh);
        EXPECT_THAT(error_of([&] { static_cast<void>(make_mesh(mesh)); }), HasSubstr(message));
        EXPECT_THAT(error_of([&] { static_cast<void>(make_terrain(mesh)); }), HasSubstr(message));
    }
    EXPECT_THAT(error_of([] { static_cast<void>(make_path({{1, 2, 3}})); }), HasSubstr("no length"));
}

}  // namespace
}  // namespace splinecast
