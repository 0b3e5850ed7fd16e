// Materials as values, from each format and to each.
#include "formats/gltf/glb.hpp"
#include "formats/gltf/material_json.hpp"
#include "mesh/mesh_data.hpp"
#include "support/workspace.hpp"

namespace splinecast {
namespace {

class Materials : public Workspace {
protected:
    Materials() { std::filesystem::copy(project() / "samples/road.png", "a.png"); }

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

    const Material mapped = from_mtl("Kd 0.5\nmap_Kd -s 1 1 1 a.png\nmap_d a.png\nnorm gone.png\nbump a.png");
    EXPECT_EQ(mapped.colour, glm::dvec4(1));
    EXPECT_EQ(mapped.alpha_mode, AlphaMode::mask);
    EXPECT_EQ(mapped.textures.at(mapped.normal_map.value().texture).images.front()->bytes, read("a.png"));
}

TEST_F(Materials, KeepTheirValuesThroughGltf) {
    for (const char* statements :
         {"Kd 0.1 0.2 0.3\nTr 0.5\nPr 0.3\nKe 1 0 0", "map_Kd a.png\nmap_d a.png\nnorm a.png\nmap_Ke a.png"}) {
        const Material before = from_mtl(statements);
        Material after = material_from_gltf(material_as_gltf(before), before.textures);
        after.gltf.clear();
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
