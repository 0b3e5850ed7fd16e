// Starting other programs.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

namespace splinecast {

/// The folder that holds the running program, with links resolved.
[[nodiscard]] std::filesystem::path program_folder();

/// Replaces this process with the program. Throws an Error if that cannot be done.
[[noreturn]] void become(const std::filesystem::path& program, std::vector<std::string> arguments);

/// Asks the desktop to open the address, and does not wait. False if there is no program to ask.
[[nodiscard]] bool open_in_browser(const std::string& address);

}  // namespace splinecast
