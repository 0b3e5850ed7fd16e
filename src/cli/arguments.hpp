// The command line, read by the option table.
#pragma once

#include <string>
#include <variant>
#include <vector>

#include "options/option.hpp"

namespace splinecast {

struct Request {
    Command command = Command::sweep;
    Choices choices;
};

/// A request, or the text that `--help` or `--version` asks for. `words` leaves out the program's name. Throws an
/// OptionError if the words make no sense.
[[nodiscard]] std::variant<Request, std::string> read_arguments(std::vector<std::string> words);

}  // namespace splinecast
