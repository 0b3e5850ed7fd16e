// An extrusion's material.
#pragma once

#include "platform/inputs.hpp"
#include "splinecast/io.hpp"

namespace splinecast {

/// As `read_paint`.
[[nodiscard]] Paint load_paint(const PaintOptions& options, Inputs& inputs);

}  // namespace splinecast
