// Buffer views that are compressed by EXT_meshopt_compression.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace splinecast {

/// How a view was compressed, in the extension's own words.
struct MeshoptLayout {
    std::size_t count = 0;
    std::size_t stride = 0;
    std::string mode;
    std::string filter;  // Empty or NONE: there is none.
};

/// The view's bytes. Nothing if the layout is not one that the extension allows, or the data is damaged.
[[nodiscard]] std::optional<std::string> decode_meshopt(std::string_view data, const MeshoptLayout& layout);

}  // namespace splinecast
