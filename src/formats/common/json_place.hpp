// Reading typed values from JSON, with errors that name the file and the key.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include <nlohmann/json_fwd.hpp>

#include "core/words.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// A JSON value with its key path, such as `points[3].roll`. The document and the file's name must outlive it.
class JsonPlace {
public:
    JsonPlace(const nlohmann::ordered_json& value, const std::string& file, std::string key = {})
        : value_(&value), file_(&file), key_(std::move(key)) {}

    [[nodiscard]] const nlohmann::ordered_json& value() const { return *value_; }
    [[nodiscard]] Location location() const { return {*file_, 0, key_}; }

    [[nodiscard]] bool is_array() const;
    [[nodiscard]] bool is_object() const;
    [[nodiscard]] bool is_number() const;
    [[nodiscard]] bool is_text() const;

    /// The member with this key. Nothing if this is not an object, or the member is absent or null.
    [[nodiscard]] std::optional<JsonPlace> find(const std::string& key) const;
    [[nodiscard]] JsonPlace member(const std::string& key) const;

    /// The number of items. Throws unless this is an array.
    [[nodiscard]] std::size_t size() const;
    [[nodiscard]] JsonPlace item(std::size_t index) const;

    [[nodiscard]] double number() const;
    [[nodiscard]] bool boolean() const;
    [[nodiscard]] std::string text() const;

    /// An array of `least` to `most` numbers. `form` shows such an array in errors, such as "[x, y, z]".
    [[nodiscard]] std::vector<double> numbers(std::size_t least, std::size_t most, std::string_view form) const;

    /// The index of this text in `words`. Throws if it is none of them.
    [[nodiscard]] std::size_t choice(Words words) const;

    /// Throws unless this is an object whose keys are all in `known`, or are `name`, `extras` or `$schema`.
    void check_keys(Words known) const;

    /// A `version` member, if there is one, must be a whole number from 1 to `newest`.
    void check_version(int newest) const;

    [[noreturn]] void fail(const std::string& problem) const;

    /// Throws an Error such as "expected a number, but found 'ten'".
    [[noreturn]] void fail_expecting(std::string_view wanted) const;

private:
    const nlohmann::ordered_json* value_;
    const std::string* file_;
    std::string key_;
};

}  // namespace splinecast
