// The program that tries a file on Assimp or Draco before the library does. The build embeds it in the library.
// Usage: reader_trial EXTENSION|draco <FILE
#include <algorithm>
#include <span>
#include <string_view>

#include <assimp/scene.h>

#include "core/limits.hpp"
#include "formats/assimp/assimp_import.hpp"
#include "formats/gltf/read/draco_stream.hpp"
#include "platform/program/serve_trial.hpp"

namespace splinecast {
namespace {

/// Assimp makes up to sixteen nodes out of each node in an FBX file.
constexpr std::size_t deepest_assimp_node = 16 * limits::nesting;

std::size_t depth_of(const aiNode& node) {
    std::size_t below = 0;
    for (const aiNode* child : std::span(node.mChildren, node.mNumChildren)) {
        below = std::max(below, depth_of(*child));
    }
    return below + 1;
}

/// A Draco stream that merely does not decode passes, so that the library can say which one it is.
TrialResult try_file(const std::string& extension, const std::string& bytes) {
    if (extension == "draco") {
        for (std::string_view packed = bytes; !packed.empty();) {
            decode_draco_stream(take_draco_stream(packed));
        }
        return {Verdict::passed};
    }
    const auto [scene, refusal] = import_with_assimp(extension, bytes);
    if (scene == nullptr) {
        return {Verdict::refused, refusal};
    }
    const bool is_too_deep = scene->mRootNode != nullptr && depth_of(*scene->mRootNode) > deepest_assimp_node;
    return {is_too_deep ? Verdict::failed : Verdict::passed};
}

}  // namespace
}  // namespace splinecast

int main(int count, char** words) {
    if (count != 2) {
        return 2;
    }
    splinecast::serve_trial([&](const std::string& bytes) { return splinecast::try_file(words[1], bytes); });
}
