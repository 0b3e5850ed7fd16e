// Materials as values, from each format and to each.
#include <nlohmann/json.hpp>

#include "formats/gltf/glb.hpp"
#include "formats/gltf/material_json.hpp"
#include "formats/images/pixels.hpp"
#include "mesh/mesh_data.hpp"
#include "support/image.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Materials : public Workspace {
protected:
    Materials() {
        std::filesystem::copy(project() / "samples/road.png", "a.png");
        write("normals.png", encode_png("\x80\x78\xFF", {1, 1, 3}));
        write("mask.png", grey_png(2, 1, 8, [](int column, int) { return 255 * column; }));
        write("half.png", grey_png(1, 1, 8, [](int, int) { return 100; }));
    }

    static std::string bytes_in(const Material& material, const std::optional<TextureMap>& map) {
        return material.textures.at(map.value().texture).images.front()->bytes;
    }

    static Material from_mtl(const std::string& statements) {
        write("a.mtl", "newmtl tar\n" + statements);
        write("a.obj", "mtllib a.mtl\nusemtl tar\n" + sheet(1, 1));
        Diagnostics diagnostics;
        return *read_mesh("a.obj", {}, diagnostics).data()->primitives.front().surface.material;
    }
};

TEST_F(Materials, ComeFromMtlAsValues) {
    const Material plain = from_mtl("Kd 0.25 0.5 1\nKe 0.5\nd 0.75\nNs 250\nPm 0.125\naniso 0.5\nKs spectral a.rfl");
    EXPECT_EQ(plain, (Material{"tar", {0.25, 0.5, 1, 0.75}, 0.125, 0.5, Vec3(0.5), AlphaMode::blend}));

    const Material mapped =
        from_mtl("Kd 0.5\nmap_Kd -s 1 1 1 a.png\nmap_d a.png\nnorm gone.png\nbump -bm 0.5 normals.png");
    EXPECT_EQ(mapped.colour, glm::dvec4(1));
    EXPECT_EQ(mapped.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(bytes_in(mapped, mapped.normal_map), read("normals.png"));
    EXPECT_EQ(mapped.normal_scale, 0.5);
}

TEST_F(Materials, TakeMtlAsExportersWriteIt) {
    EXPECT_EQ(from_mtl("KD 1 0 0 # red\nD 1\nTr 1\nPR 0\nNs 0"), (Material{"tar", {1, 0, 0, 1}, 0, 0}));
    EXPECT_EQ(from_mtl("Ke 4 2 0").emissive, Vec3(1, 0.5, 0));
    EXPECT_EQ(from_mtl("Tr 0.25").colour.a, 0.75);
    write("b #2.png", read("mask.png"));
    for (const auto& [statement, file] : {std::pair{"Map_Kd a.png # tar", "a.png"},
                                          {"map_Kd b #2.png", "mask.png"},
                                          {"map_Kd \"a.png\" # tar", "a.png"},
                                          {"map_Kd a.png -s 2 2", "a.png"}}) {
        const Material material = from_mtl(statement);
        EXPECT_EQ(bytes_in(material, material.colour_map), read(file)) << statement;
    }
}

TEST_F(Materials, TileAndClampAsMtlSays) {
    const Material material = from_mtl("map_Kd -s 4 8 1 -o 0.5 0.25 0 -clamp on a.png");
    // The file's (0.25, 0.125) becomes (1.5, 1.25), and our V is 1 less the file's.
    EXPECT_TRUE(is_near(material.colour_map.value().uv_transform * Vec3(0.25, 1 - 0.125, 1), {1.5, 1 - 1.25, 1}));
    write_line(1);
    model("sweep line.json a.obj -o b.gltf");
    EXPECT_EQ(read_json("b.gltf")["samplers"][0]["wrapT"], 33071);
    EXPECT_EQ(read_json("b.gltf")["extensionsUsed"][0], "KHR_texture_transform");
}

TEST_F(Materials, PackMapsIntoTheChannelsOfGltf) {
    const auto pixels = [](const Material& material, const std::optional<TextureMap>& map) {
        return Png(bytes_in(material, map)).bitmap.pixels;
    };
    using Pixel = Bitmap::Pixel;
    const Material cut = from_mtl("map_Kd normals.png\nmap_d mask.png");
    EXPECT_EQ(cut.alpha_mode, AlphaMode::mask);
    EXPECT_THAT(pixels(cut, cut.colour_map), ElementsAre(Pixel{128, 120, 255, 0}, Pixel{128, 120, 255, 255}));
    const Material glass = from_mtl("Kd 1 0 0\nmap_d half.png");
    EXPECT_EQ(std::pair(glass.alpha_mode, glass.colour), std::pair(AlphaMode::blend, glm::dvec4(1, 0, 0, 1)));
    EXPECT_THAT(pixels(glass, glass.colour_map), ElementsAre(Pixel{255, 255, 255, 100}));
    const Material steel = from_mtl("Pr 0\nmap_Pr half.png\nmap_Pm mask.png");
    EXPECT_EQ(std::pair(steel.roughness, steel.metallic), std::pair(1.0, 1.0));
    EXPECT_THAT(pixels(steel, steel.metal_rough_map), ElementsAre(Pixel{255, 100, 0, 255}, Pixel{255, 100, 255, 255}));
}

TEST_F(Materials, TakeAColoursOwnHolesButNoOtherAlpha) {
    write("net.png", encode_png(std::array<unsigned char, 4>{9, 0, 9, 255}.data(), {2, 1, 2}));
    write("gloss.png", encode_png(std::array<unsigned char, 4>{9, 40, 9, 200}.data(), {2, 1, 2}));
    EXPECT_EQ(from_mtl("map_Kd net.png").alpha_mode, AlphaMode::mask);
    EXPECT_EQ(from_mtl("map_Kd gloss.png").alpha_mode, AlphaMode::opaque);
}

TEST_F(Materials, NeverTakeHeightsForNormals) {
    for (const char* statement : {"bump half.png", "norm mask.png", "map_Bump a.png"}) {
        EXPECT_FALSE(from_mtl(statement).normal_map) << statement;
        EXPECT_THAT(run("info a.obj --strict").err, HasSubstr("holds heights"));
    }
}

TEST_F(Materials, KeepTheirHolesThroughObj) {
    const Material before = from_mtl("map_Kd normals.png\nmap_d mask.png");
    write_line(1);
    run("sweep line.json a.obj -o b.obj");
    EXPECT_THAT(Png(read("b_opacity0.png")).bitmap.pixels,
                ElementsAre(Bitmap::Pixel{0, 0, 0, 0}, Bitmap::Pixel{255, 255, 255, 255}));
    Diagnostics diagnostics;
    const Material after = *read_mesh("b.obj", {}, diagnostics).data()->primitives.front().surface.material;
    EXPECT_EQ(bytes_in(after, after.colour_map), bytes_in(before, before.colour_map));
}

TEST_F(Materials, KeepTheirValuesThroughGltf) {
    for (const char* statements :
         {"Kd 0.1 0.2 0.3\nTr 0.5\nPr 0.3\nKe 4 2 0",
          "map_Kd a.png\nmap_d a.png\nnorm -bm 2 normals.png\nmap_Ke -s 2 3 a.png\nmap_Pr half.png"}) {
        const Material before = from_mtl(statements);
        Material after = material_from_gltf(material_as_gltf(before), before.textures);
        after.gltf.clear();
        after.gltf_uv_transforms.clear();
        EXPECT_EQ(after, before) << statements;
    }
}

TEST(Glb, NeverCutsItsJsonShort) {
    EXPECT_EQ(glb::padded_json("{}", 4), "{}  ");
    EXPECT_EQ(glb::padded_json("{  }", 4), "{  }");
    EXPECT_THAT(error_of([] { static_cast<void>(glb::padded_json("{   }", 4)); }), HasSubstr("needs 5 bytes"));
}

}  // namespace
}  // namespace splinecast
