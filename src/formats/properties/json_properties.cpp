#include "formats/properties/json_properties.hpp"

#include <cmath>

#include <fmt/format.h>

namespace splinecast {
namespace {

std::string scalar_text(const Json& value) {
    constexpr double largest_plain = 1e19;  // About where JSON's own whole numbers end.
    if (value.is_number_float()) {
        if (const double number = value.get<double>();
            number == std::floor(number) && std::abs(number) < largest_plain) {
            return fmt::format("{:.0f}", number + 0.0);
        }
    }
    return value.is_string() ? value.get<std::string>() : value.dump();
}

}  // namespace

std::optional<std::string> property_text(const Json& value) {
    if (value.is_null() || value.is_object()) {
        return std::nullopt;
    }
    if (!value.is_array()) {
        return scalar_text(value);
    }
    std::vector<std::string> items;
    for (const Json& item : value) {
        if (item.is_structured()) {
            return std::nullopt;
        }
        if (!item.is_null()) {
            items.push_back(scalar_text(item));
        }
    }
    return items.empty() ? std::nullopt : std::optional(fmt::format("{}", fmt::join(items, ";")));
}

Properties properties_in(const Json& object) {
    Properties properties;
    if (object.is_object()) {
        for (const auto& [key, value] : object.get_ref<const Json::object_t&>()) {
            if (std::optional<std::string> text = property_text(value)) {
                properties.emplace(key, std::move(*text));
            }
        }
    }
    return properties;
}

}  // namespace splinecast
