// The words of an `edit` operation.
#pragma once

#include <functional>
#include <string>

#include "path/edit/edits.hpp"

namespace splinecast {

using Edit = std::function<Draft(Draft)>;

/// No words leave the draft as it is. Throws an OptionError if they are not an operation.
[[nodiscard]] Edit parse_edit(const std::vector<std::string>& words, UpAxis up);

/// Each operation's form, a line each.
[[nodiscard]] std::string list_operations();

}  // namespace splinecast
