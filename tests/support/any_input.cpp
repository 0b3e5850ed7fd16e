#include "support/any_input.hpp"

#include <fstream>

#include "formats/images/pixels.hpp"
#include "formats/path_file.hpp"
#include "generate/land/land.hpp"
#include "model/layer_plan.hpp"
#include "scene/scene.hpp"
#include "splinecast/arrays.hpp"

namespace splinecast {
namespace {

void require_finite(const Vec3& vector) {
    if (!std::isfinite(vector.x + vector.y + vector.z)) {
        throw std::logic_error("a result is not finite");
    }
}

void use_layer(const Layer& layer) {
    std::vector<Geometry> parts;
    for (const auto& source : layer.plan().blocks) {
        source->fill(0, Fill::everything, parts);
        for (const Geometry& part : parts) {
            std::ranges::for_each(part.positions, require_finite);
            std::ranges::for_each(part.normals, require_finite);
        }
    }
}

void use_mesh(const std::filesystem::path& file, Diagnostics& diagnostics) {
    static const Path bend({.points = {{{0, 0, 0}}, {{0, 0, 4}}, {{3, 1, 7}}}});
    const Mesh mesh = read_mesh(file, {.center = true}, diagnostics);
    const Layer layer =
        sweep({bend}, {{mesh}}, {.layout = {.count = 2}, .cuts = {.max_triangles = 2000}, .weld = true}, diagnostics);
    const EngineOptions small{.collider = Collider::plain, .lod = {0.1}, .compression = Compression::meshopt};
    const Layer simple = sweep({bend}, {{mesh}}, {{.count = 2, .engine = small}, {.max_triangles = 2000}}, diagnostics);
    use_layer(layer);
    write_model({layer}, "swept.obj", diagnostics);
    write_model({layer, simple}, "swept.glb", diagnostics);
    write_model({layer}, "swept.png", diagnostics, {.size = {3, 2}, .annotate = true});
}

void use_paths(const std::filesystem::path& file, Diagnostics& diagnostics) {
    const std::vector<Path> paths = read_paths(file, {.select = "all", .width_from = "tags"}, diagnostics);
    for (const Path& path : paths) {
        for (const double share : {0.0, 0.3, 1.0}) {
            const Frame frame = path.frame_at(share * path.length());
            require_finite(frame.position + frame.left + frame.forward);
        }
    }
    if (paths.front().spline().point_count() < 20) {
        use_layer(extrude({paths.front()}, flat_profile(1),
                          {.layout = {.offset = {1, 1}}, .cuts = {.max_triangles = 2000}}, diagnostics));
    }
}

void use_keys(const std::filesystem::path& file, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    const PathDescription keys = read_path_file(file, {}, inputs).paths.front().description;
    const double last_time = keys.points.empty() ? 0 : keys.points.back().time.value_or(0);
    for (const Aiming aiming : {Aiming::points, Aiming::quaternion}) {
        const Layer flight = fly(keys, {}, {.aiming = aiming, .fps = 20 / std::max(1.0, last_time)}, diagnostics);
        for (const auto& [time, position, rotation] : flight.plan().motion->moments) {
            require_finite(position + rotation.w);
        }
    }
}

void use_ground(const std::filesystem::path& file, Diagnostics& diagnostics) {
    LandOptions options{.max_triangles = 2000};
    const TerrainOptions placing{.size = {9, 2, 9}, .encoding = TerrainEncoding::mapbox, .geo_origin = Vec2(0)};
    const std::shared_ptr<const Ground> ground =
        options.layout.ground.terrain.emplace(read_terrain(file, placing, diagnostics)).ground();
    require_finite(ground->bounds().size());
    options.tolerance = 1 + ground->bounds().size().y;
    use_layer(land({}, options, diagnostics));
}

/// A rule or a pattern has no file of its own, so its errors are given the name of the one that stands in for it.
void use_expression(const std::filesystem::path& file, const LayoutOptions& layout, Diagnostics& diagnostics) {
    static const Path bend({.points = {{{0, 0, 0}}, {{0, 0, 9}}, {{5, 1, 16}}}});
    const auto triangle = [](float length, const char* name) {
        return make_mesh({.parts = {{{{0, 0, 0}, {0, 0, length}, {1, 0, 0}}, {0, 1, 2}}}, .name = name});
    };
    static const std::vector<Mesh> panels{triangle(1, "a"), triangle(2, "b")};
    try {
        for (const Fit fit : {Fit::stretch, Fit::cut, Fit::whole}) {
            FenceOptions options{layout};
            options.layout.fit = fit;
            use_layer(fence({bend}, {panels}, options, diagnostics));
            use_layer(sweep({bend}, {panels}, {options.layout}, diagnostics));
        }
    } catch (const Error& error) {
        throw Error({file.string()}, error.what());
    }
}

}  // namespace

void use_input(const std::filesystem::path& file, std::string_view bytes) {
    std::ofstream(file, std::ios::binary) << bytes;
    Diagnostics diagnostics;
    if (const std::string name = file.string(); name == "mesh.mtl") {
        std::ofstream("grey.png", std::ios::binary) << encode_png("\x10\x80\xC0\xFF", {2, 2, 1});
        std::ofstream("mesh.mtl.obj")
            << "mtllib mesh.mtl\nusemtl a\nv 0 0 0\nv 0 0 1\nv 1 0 0\nvt 0 0\nf 1/1 2/1 3/1\n";
        use_mesh("mesh.mtl.obj", diagnostics);
    } else if (name.starts_with("mesh.")) {
        use_mesh(file, diagnostics);
    } else if (name.starts_with("ground.")) {
        use_ground(file, diagnostics);
    } else if (name.starts_with("keys.")) {
        use_keys(file, diagnostics);
    } else if (name.starts_with("rule.")) {
        use_expression(file, {.side = Side::both, .rules = {.where = std::string(bytes)}}, diagnostics);
    } else if (name.starts_with("pattern.")) {
        use_expression(file, {.variety = {.pattern = std::string(bytes)}}, diagnostics);
    } else if (name.starts_with("scene.")) {
        const Scene scene(Inputs(diagnostics).read_text(file), file);
    } else {
        use_paths(file, diagnostics);
    }
}

}  // namespace splinecast
