// Reads options from the keys of a JSON object.
#pragma once

#include "options/option.hpp"

namespace splinecast {

/// Any key that is not one of the options, or one of `others`, is an error. Null, a false flag and an empty list
/// give a choice with no values, which only undoes an inherited one. Files are relative to `folder`.
[[nodiscard]] Choices read_choices(const JsonPlace& object, const std::vector<const Option*>& options,
                                   std::vector<std::string> others, const std::filesystem::path& folder);

}  // namespace splinecast
