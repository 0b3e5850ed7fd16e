// What the page makes its forms from: the option table, the kinds of layer and of track piece, and the formats.
#pragma once

#include "formats/common/json_document.hpp"

namespace splinecast::studio {

/// `Catalogue` in page/engine/protocol.ts.
[[nodiscard]] Json catalogue();

}  // namespace splinecast::studio
