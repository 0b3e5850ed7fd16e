// Notes about options that were given and did nothing.
#pragma once

#include "scene/scene.hpp"

namespace splinecast {

/// Whether the result is the same whichever way the path's frames are rolled.
[[nodiscard]] bool ignores_up(Command command, const Settings& settings);

/// Whether the path's format can hold longitudes and latitudes, so that only its reader can tell if it does.
[[nodiscard]] bool may_be_geographic(const Settings& settings);

/// Notes each of one command's options that has no effect. `reads_mesh` is for `info`, which is given either a mesh or
/// a path.
void note_idle_options(Command command, const Settings& settings, bool reads_mesh, Diagnostics& diagnostics);

/// Notes each of a scene's keys that has no effect. A layer's own key is noted for that layer, and an inherited one
/// only if no layer has a use for it.
void note_idle_keys(const Scene& scene, Diagnostics& diagnostics);

/// Notes each option that takes one value and was given several times, of which only the last counts.
void note_repeated_options(Command command, const Choices& choices, Diagnostics& diagnostics);

/// Whether the terrain is a file that says where on the Earth it lies.
[[nodiscard]] bool has_map(const Settings& settings);

/// Whether the path is draped or graded, and so gets a road's frames.
[[nodiscard]] bool gets_new_heights(const Settings& settings);

}  // namespace splinecast
