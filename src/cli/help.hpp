// The text of `--help`, made from the option table.
#pragma once

#include <string>

#include "options/option.hpp"

namespace splinecast {

constexpr std::string_view exit_codes =
    "0 done, 1 bad input or a failed write, 2 a wrong command line, 3 a clash or a --strict warning";

/// How an option is typed, such as "-o, --output FILE".
[[nodiscard]] std::string flag_usage(const Option& option);

/// The option's help text, with its default and whether it repeats.
[[nodiscard]] std::string flag_help(const Option& option);

/// A command's synopsis, such as "splinecast sweep PATH MESH -o FILE [OPTIONS]".
[[nodiscard]] std::string usage_of(Command command);

[[nodiscard]] std::string program_help();
[[nodiscard]] std::string command_help(Command command);

}  // namespace splinecast
