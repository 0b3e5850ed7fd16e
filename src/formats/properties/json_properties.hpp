// A path's properties from a JSON object: GeoJSON's `properties`, Overpass's `tags`, or a path file's `extras`.
#pragma once

#include "formats/common/json_document.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// Text as it is, a number or a boolean as JSON writes it but with no `.0`, and a list of those joined by `;`. Nothing
/// for null, an object, or a list that is empty or nested.
[[nodiscard]] std::optional<std::string> property_text(const Json& value);

/// The members that have a `property_text`. Empty unless `object` is one.
[[nodiscard]] Properties properties_in(const Json& object);

}  // namespace splinecast
