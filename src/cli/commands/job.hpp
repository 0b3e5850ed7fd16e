// Runs one command.
#pragma once

#include <string>

#include "options/command.hpp"
#include "options/settings.hpp"

namespace splinecast {

struct Outcome {
    std::string summary;   // One line, or none.
    bool refused = false;  // There is a clash, or `--strict` met a warning, so only the report was written.
};

/// `diagnostics` holds what was learned even if it throws.
[[nodiscard]] Outcome run_job(Command command, const Settings& settings, Diagnostics& diagnostics);

}  // namespace splinecast
