// The page's edits to a path, made by the engine's own edit functions.
#pragma once

#include "formats/common/json_place.hpp"
#include "path/edit/draft.hpp"
#include "studio/editing/layer_path.hpp"

namespace splinecast::studio {

/// Applies one operation, whose places and lengths are in the world. `Operation` in page/engine/protocol.ts lists them.
/// Throws if several paths are selected, or an option of the scene would undo the edit.
[[nodiscard]] Draft apply_operation(const LayerPath& path, const JsonPlace& operation);

/// A whole number from 0, as an index.
[[nodiscard]] std::size_t index_at(const JsonPlace& place);

}  // namespace splinecast::studio
