#include <algorithm>

#include <fmt/core.h>

#include "core/words.hpp"
#include "io/input_file.hpp"
#include "io/input_formats.hpp"
#include "io/mesh_readers.hpp"
#include "mesh/prepare.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

Mesh read_mesh(const std::filesystem::path& file, const MeshOptions& options, Diagnostics& diagnostics) {
    const std::string format = extension_of(file);
    if (std::ranges::find(mesh_formats, format) == mesh_formats.end()) {
        throw Error({input_name(file)}, fmt::format("its name does not end in a mesh format's extension; use {}",
                                                    alternatives(mesh_formats)));
    }
    const bool is_gltf = format == "gltf" || format == "glb";
    std::vector<Primitive> primitives = is_gltf ? read_gltf(file, diagnostics) : read_with_assimp(file, diagnostics);
    return Mesh(std::make_shared<const MeshData>(prepare_mesh(std::move(primitives), options, file.string())));
}

}  // namespace splinecast
