#include "formats/read_mesh.hpp"

#include <algorithm>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/assimp/assimp_reader.hpp"
#include "formats/gltf/read/gltf_reader.hpp"
#include "formats/input_formats.hpp"
#include "formats/obj/obj_reader.hpp"
#include "mesh/processing/prepare.hpp"
#include "platform/input_file.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

std::vector<Primitive> read_primitives(const std::filesystem::path& file, const std::filesystem::path& project,
                                       Inputs& inputs) {
    const std::string format = extension_of(file);
    if (std::ranges::find(mesh_formats, format) == mesh_formats.end()) {
        throw Error({input_name(file)}, fmt::format("its name does not end in a mesh format's extension; use {}",
                                                    alternatives(mesh_formats)));
    }
    if (format == "obj") {
        return read_obj(file, inputs);
    }
    const bool is_gltf = format == "gltf" || format == "glb";
    return is_gltf ? read_gltf(file, project, inputs) : read_with_assimp(file, inputs);
}

Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options, Diagnostics& diagnostics) {
    Inputs inputs(diagnostics);
    return Mesh(std::make_shared<const MeshData>(
        prepare_mesh(read_primitives(file, options.project, inputs), options, file.string())));
}

}  // namespace splinecast
