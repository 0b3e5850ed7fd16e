#include <algorithm>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/input_formats.hpp"
#include "formats/mesh_readers.hpp"
#include "mesh/prepare.hpp"
#include "platform/input_file.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

std::vector<Primitive> read_primitives(const std::filesystem::path& file, const std::filesystem::path& project,
                                       Diagnostics& diagnostics) {
    const std::string format = extension_of(file);
    if (std::ranges::find(mesh_formats, format) == mesh_formats.end()) {
        throw Error({input_name(file)}, fmt::format("its name does not end in a mesh format's extension; use {}",
                                                    alternatives(mesh_formats)));
    }
    const bool is_gltf = format == "gltf" || format == "glb";
    return is_gltf ? read_gltf(file, project, diagnostics) : read_with_assimp(file, diagnostics);
}

Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options, Diagnostics& diagnostics) {
    return Mesh(std::make_shared<const MeshData>(
        prepare_mesh(read_primitives(file, options.project, diagnostics), options, file.string())));
}

}  // namespace splinecast
