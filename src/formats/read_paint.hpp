// An extrusion's material.
#pragma once

#include "platform/inputs.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

/// Like `read_paint`, but reads through `inputs`.
[[nodiscard]] Paint load_paint(const PaintOptions& options, Inputs& inputs);

}  // namespace splinecast
