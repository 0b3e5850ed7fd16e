// What to tell the user about paths that were read as the manual says, but are probably not what was meant.
#pragma once

#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// For a table, whose points may be a recording: warns of each stretch that `level` frames leave upside down.
void warn_if_inverted(const Path& path, const std::string& file, Diagnostics& diagnostics);

/// Notes that a bank speed leans a path that has roll of its own.
void note_double_bank(const Path& path, const std::string& file, Diagnostics& diagnostics);

}  // namespace splinecast
