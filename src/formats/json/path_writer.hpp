// Writes a path as tidy JSON, one point a line, so that an edit shows in a diff as the lines that it touched.
#pragma once

#include <string>

#include "path/edit/edits.hpp"

namespace splinecast {

/// `original` is the text of the path file that the draft was read from, or is empty. Whatever the draft has not
/// changed is kept as it was there: names, extras, the order of keys, and the form of each value. Comments are not.
/// `up` is the axis that the original was read with, and that the result is to be read with.
[[nodiscard]] std::string path_as_json(const Draft& draft, std::string_view original, UpAxis up = UpAxis::y);

[[nodiscard]] bool has_comments(std::string_view json);

}  // namespace splinecast
