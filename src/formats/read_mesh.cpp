#include "formats/read_mesh.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/assimp/assimp_reader.hpp"
#include "formats/gltf/read/gltf_reader.hpp"
#include "formats/input_formats.hpp"
#include "formats/mesh_file/stacked_objects.hpp"
#include "formats/obj/obj_reader.hpp"
#include "formats/ply/ply_reader.hpp"
#include "formats/stl/stl_text.hpp"
#include "mesh/processing/prepare.hpp"
#include "platform/input_file.hpp"
#include "splinecast/io.hpp"

namespace splinecast {
namespace {

MeshParts read_mesh_format(const std::string& format, const MeshReading& reading) {
    std::string bytes = reading.inputs.read(reading.file);
    if (bytes.empty()) {
        throw Error({reading.file.string()}, "the file is empty; export the mesh again");
    }
    if (bytes.starts_with("version https://git-lfs")) {
        throw Error({reading.file.string()}, "this is a Git LFS pointer, and not the mesh; run git lfs pull");
    }
    if (format == "gltf" || format == "glb") {
        return read_gltf(bytes, reading);
    }
    if (format == "obj") {
        return read_obj(std::move(bytes), reading);
    }
    if (format == "ply") {
        return read_ply(std::move(bytes), reading);
    }
    return format == "stl" && is_stl_text(bytes, reading.file.string()) ? read_stl_text(std::move(bytes), reading)
                                                                        : read_with_assimp(std::move(bytes), reading);
}

}  // namespace

MeshFile read_mesh_file(const MeshReading& reading) {
    const std::string format = extension_of(reading.file);
    if (std::ranges::find(mesh_formats, format) == mesh_formats.end()) {
        throw Error(
            {input_name(reading.file)},
            fmt::format("its name does not end in a mesh format's extension; use {}", alternatives(mesh_formats)));
    }
    const Diagnostics before = reading.inputs.diagnostics();
    MeshParts parts = read_mesh_format(format, reading);
    if (reading.objects
            .has_nothing_to_choose()) {  // A layer's --object is for all its meshes, and may be meant for another.
        reading.inputs.diagnostics() = before;
        reading.note("it names no objects, so --object has no effect on it");
        reading.objects = ObjectTree();
        parts = read_mesh_format(format, reading);
    }
    reading.objects.check(reading.file.string(), reading.inputs.diagnostics());
    return placed_parts(std::move(parts));
}

MeshData load_mesh(const std::filesystem::path& file, const MeshOptions& options, Inputs& inputs) {
    ObjectTree objects(options.objects);
    MeshFile read = read_mesh_file({file, options.project, objects, inputs});
    warn_of_stacked_objects(objects, file.string(), inputs.diagnostics());
    MeshData mesh = prepare_mesh(std::move(read.primitives), options, file.string(), read.origin);
    mesh.objects = objects.names();
    if (constexpr double coarse_reach = 4 * far_from_zero; mesh.exact_bounds && mesh.bounds.reach() > coarse_reach) {
        inputs.diagnostics().guesses.push_back(
            fmt::format("{}: it lies {:.0f} m from its origin, so as a tile or a prop it loses precision; give "
                        "--center or --mesh-origin",
                        file.string(), mesh.bounds.reach()));
    }
    return mesh;
}

Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    return Mesh(std::make_shared<const MeshData>(load_mesh(file, options, inputs)));
}

}  // namespace splinecast
