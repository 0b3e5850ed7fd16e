// Runs one command.
#pragma once

#include <string>

#include "options/command.hpp"
#include "options/settings.hpp"
#include "scene/assets.hpp"
#include "splinecast/context.hpp"

namespace splinecast {

struct Outcome {
    std::string summary;   // One line of text for the user, or empty.
    bool refused = false;  // There is a clash, or `--strict` met a warning, so only the report was written.
};

/// The context's diagnostics hold what was learned even if the command throws.
[[nodiscard]] Outcome run_command(Command command, const Settings& settings, Assets& assets, Context& context);

}  // namespace splinecast
