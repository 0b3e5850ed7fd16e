// Finds where one side of a draped mesh is off the terrain.
#pragma once

#include "generate/bend/bend.hpp"
#include "layout/subject.hpp"

namespace splinecast {

/// Warns of each stretch of the run where the line has ground under it, but one of the mesh's two sides has none.
/// `sides` are their x values.
void warn_of_overhang(const Bend& bend, const Interval& run, const Vec2& sides, const Subject& subject,
                      Diagnostics& diagnostics);

}  // namespace splinecast
