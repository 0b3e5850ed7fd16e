// The text of `--help`, made from the option table.
#pragma once

#include <string>

#include "scene/command.hpp"

namespace splinecast {

/// "splinecast sweep PATH MESH -o FILE [OPTIONS]".
[[nodiscard]] std::string usage_of(Command command);

[[nodiscard]] std::string program_help();
[[nodiscard]] std::string command_help(Command command);

}  // namespace splinecast
