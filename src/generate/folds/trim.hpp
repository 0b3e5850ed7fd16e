// Trims a mesh where it folds over itself, inside a bend that is tighter than it is wide.
//
// The method, with the file that holds each step:
//
// 1. `search` finds where the inner side runs backward, and the corners that are bevelled. Only these start a repair,
//    so an overpass or a crossing never does, and a mesh with no fold costs nothing more.
// 2. `zones` follows each fold outward for as long as the two legs overlap, and chooses how to look at it: a road from
//    above, and a wall or a pipe along the axis of its bend.
// 3. `ribbon` stands for the zone by slices, each with an arm to either side. Mitres do not lean inward here.
// 4. `medial_axis` ends each arm where it meets the same rail of another stretch. Up to there arms cannot cross, so no
//    face turns over or lies on another, whatever the tile. What is kept stays where it was, with its texture.
// 5. `crease_graph` and `pairing` match the two sides of each crease. If changing widths leave some unmatched, step 4
//    is tried again with each place given to the nearer stretch, and the better of the two results is kept.
// 6. `crease` joins the sides. On a slope they differ in height, and each moves half of the way, by tilting its arms
//    about the line and easing back beyond the crease. The line and the outer side do not move.
// 7. `clipping` cuts the tile's triangles at the slices and at the creases, and `seam` sews the cuts together. A kerb
//    meets a kerb in a mitre. Where the two cross-sections differ, as beside a post, upright walls close the
//    difference. So a solid stays watertight even where a crease has found no partner.
// 8. Slivers that floats could turn over are removed.
//
// Its limits:
//
// - Legs that run on side by side are trimmed for 32 times the mesh's reach from the fold, and overlap beyond that.
// - Legs are joined only while each has to tilt by less than 40°, and their step is less than about the mesh's reach.
//   Further apart, one passes over the other. After a turn of over 190° they are on their way to cross, and the step
//   must be within a fifth of the reach. A spiral that is tighter than its mesh is wide keeps a thin open core.
// - A zone is trimmed in one direction. A fold in the other, such as a thick road's over a sharp crest, is eased by
//   averaging the mesh's up direction, which moves its top by a part of its height.
// - Each run is trimmed by itself, so the two runs beside a gap within a fold may overlap. Where a run ends in or near
//   a fold, the part of the longer leg that lies beyond the shorter one's end may be lost.
// - The tolerance within a zone is no finer than a ten-thousandth of the cross-section's radius.
// - A zone is built whole, so memory grows with the longest stretch over which folds follow each other without a break.
#pragma once

#include "generate/folds/clipping.hpp"

namespace splinecast {

/// Each part, trimmed and bent, with positions relative to `origin`. Slivers are still to be removed.
[[nodiscard]] std::vector<Geometry> trim_parts(const TrimmedRibbon& ribbon, std::vector<UnbentPart> parts,
                                               const Vec3& origin);

}  // namespace splinecast
