// Notes about options that were given and did nothing.
#pragma once

#include "scene/scene.hpp"

namespace splinecast {

/// Whether the result is the same whichever way the path's frames are rolled.
[[nodiscard]] bool ignores_up(Command command, const Settings& settings);

/// For one command, with its own options. `reads_mesh` is for `info`, which is given either a mesh or a path.
void note_idle_options(Command command, const Settings& settings, bool reads_mesh, Diagnostics& diagnostics);

/// A layer's own key is noted for that layer, and one that is inherited only if no layer has a use for it.
void note_idle_keys(const Scene& scene, Diagnostics& diagnostics);

/// Of an option that takes one value, the last counts.
void note_repeated_options(Command command, const Choices& choices, Diagnostics& diagnostics);

}  // namespace splinecast
