// Some damage makes Assimp or Draco crash, hang or take all the memory, so a child process tries their input first.
#pragma once

#include <string_view>

#include "formats/mesh_file/mesh_file.hpp"
#include "platform/trial/trial.hpp"

namespace splinecast {

/// Bytes that pass are safe to read in this process. `kind` is an extension for Assimp, or "draco" for packed
/// streams. If no process can be started they pass, with a note.
[[nodiscard]] TrialResult try_reading(const std::string& kind, std::string_view bytes, const MeshReading& reading);

/// The program in `formats/trial/`, as bytes. The build generates this function's definition.
[[nodiscard]] std::string_view reader_trial_executable();

}  // namespace splinecast
