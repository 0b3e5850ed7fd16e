// The words of an `edit` operation.
#pragma once

#include <functional>
#include <string>

#include "path/edit/edits.hpp"

namespace splinecast {

using Edit = std::function<Draft(Draft)>;

/// The edit that the words describe; with no words, one that changes nothing. Throws an OptionError if they are not an
/// operation.
[[nodiscard]] Edit parse_edit(const std::vector<std::string>& words, UpAxis up);

/// The usage of each operation, one to a line of text.
[[nodiscard]] std::string list_operations();

}  // namespace splinecast
