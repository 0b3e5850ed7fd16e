// A hash of some contents, to tell whether they have changed. It is no defence against a forger, and is never stored.
#pragma once

#include <cstddef>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

namespace splinecast {

class Digest {
public:
    Digest& add(std::string_view bytes) {
        constexpr std::size_t odd_multiplier = 0x9E3779B1;  // Multiplying makes the order of the parts matter.
        value_ = value_ * odd_multiplier + std::hash<std::string_view>()(bytes);
        return *this;
    }
    Digest& add(const std::string& text) { return add(std::string_view(text)); }

    /// Adds a number, an enumerator or a glm vector, by its bytes. The type must have no padding.
    template <typename Value>
        requires std::is_trivially_copyable_v<Value>
    Digest& add(const Value& value) {
        return add(std::string_view(reinterpret_cast<const char*>(&value), sizeof value));
    }
    template <typename Value>
    Digest& add(const std::vector<Value>& values) {
        return add(std::string_view(reinterpret_cast<const char*>(values.data()), values.size() * sizeof(Value)));
    }
    template <typename Value>
    Digest& add(const std::optional<Value>& value) {
        return value ? add(*value) : add(std::string_view());
    }

    template <typename... Values>
    Digest& add_each(const Values&... values) {
        (add(values), ...);
        return *this;
    }

    [[nodiscard]] std::size_t value() const { return value_; }
    bool operator==(const Digest&) const = default;

private:
    std::size_t value_ = 0;
};

}  // namespace splinecast
