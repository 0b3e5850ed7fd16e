// File names as glTF writes them.
#pragma once

#include <optional>
#include <string>
#include <string_view>

namespace splinecast {

[[nodiscard]] std::string encode_uri(std::string_view name);

/// Undoes percent-encoding. A `+` stays as it is, and so does a `%` that starts no escape.
[[nodiscard]] std::string decode_uri(std::string_view uri);

/// The bytes in a base64 `data:` URI. Nothing if the URI is of another kind.
[[nodiscard]] std::optional<std::string> decode_data_uri(const std::string& uri);

}  // namespace splinecast
