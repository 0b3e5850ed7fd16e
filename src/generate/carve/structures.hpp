// Where a bed is a bridge or a tunnel, and where it is left in the air.
#pragma once

#include "generate/carve/bed.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

/// Sets the bridges and the tunnels that the options ask for, by the path's height over the old ground.
void find_structures(Bed& bed, const Ground& ground);

/// A narrow strip down the middle of the bed, outside its tunnels.
[[nodiscard]] std::vector<Facet> centre_facets(const Bed& bed);

/// Adds a bridge wherever the bed passes over another, for as far as that one's cutting would take its ground away.
/// `cuttings` are those of all the beds, with no limit to their reach, and `centres` are their middles. Gives whether
/// it added any.
bool add_overpasses(Bed& bed, const Earthworks& cuttings, const Ceiling& centres);

/// Adds the bed's bridges and tunnels to the lists, by the distances of the path as it was given.
void list_structures(const Bed& bed, Earthworks& works);

/// Notes where the cutting for a lower road has taken the ground from under this one.
void note_undercuts(const Bed& bed, const CarvedGround& ground, Diagnostics& diagnostics);

}  // namespace splinecast
