// Writes the carved ground as a heightmap: a 16-bit `.png` or `.r16`, or an `.asc`.
#pragma once

#include "model/model.hpp"
#include "platform/output/sink.hpp"

namespace splinecast {

/// Heights are rounded down. Notes the scale of a 16-bit file if that is not the input's. Throws if the format cannot
/// hold the grid, or a road is cut below the input's black.
void write_heightmap(const HeightmapOutput& output, Sink& sink, Diagnostics& diagnostics);

}  // namespace splinecast
