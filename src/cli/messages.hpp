// What the program says on standard error.
#pragma once

#include <string_view>

#include "splinecast/diagnostics.hpp"

namespace splinecast {

void print_note(std::string_view text);
void print_error(std::string_view text);
void print_stage(std::string_view stage, double seconds);

/// Prints the guesses, unless `quiet`, and the first few warnings of each kind.
void print_diagnostics(const Diagnostics& diagnostics, bool quiet);

}  // namespace splinecast
