// JSON values, and parsing them with errors that give the line.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include <nlohmann/json.hpp>

namespace splinecast {

/// A JSON value that keeps its keys in order, so that a file that is written back changes as little as it can.
using Json = nlohmann::ordered_json;

/// Parses JSON, in which comments are allowed. A key given twice, and nesting past the limit, are errors.
[[nodiscard]] Json parse_json(std::string_view text, const std::string& file);

/// The member if `value` is an object that has it, and otherwise null.
[[nodiscard]] const Json& member_or_null(const Json& value, const std::string& key);

template <typename Value>
[[nodiscard]] Json value_or_null(const std::optional<Value>& value) {
    return value ? Json(*value) : Json();
}

/// The number that a map's `layer` tag holds, as a number or as text. 0 if the tags have none.
[[nodiscard]] double layer_in(const Json& tags);

}  // namespace splinecast
