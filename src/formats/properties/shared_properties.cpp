#include "formats/properties/shared_properties.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "path/spline/properties.hpp"

namespace splinecast {

SharedProperties::SharedProperties(const PathReading& reading)
    : reading_(reading),
      needed_keys_{"id", "name", "highway", "lanes", "width", "bridge", "tunnel", reading.options.width_from} {
    for (const std::string& filter : reading.options.filters) {
        needed_keys_.push_back(PropertyFilter(filter).key());
    }
}

void SharedProperties::begin_feature(Properties properties) {
    constexpr std::size_t bytes_per_entry = sizeof(Properties::value_type) + 4 * sizeof(void*);
    whole_ = std::move(properties);
    whole_bytes_ = 0;
    for (const auto& [key, value] : whole_) {
        whole_bytes_ += bytes_per_entry + key.size() + value.size();
    }
    is_first_copy_ = true;
}

Properties SharedProperties::next_copy() {
    if (std::exchange(is_first_copy_, false)) {
        return whole_;
    }
    if (spent_bytes_ + whole_bytes_ <= limits::copied_property_bytes) {
        spent_bytes_ += whole_bytes_;
        return whole_;
    }
    if (!std::exchange(has_noted_, true)) {
        reading_.note(
            fmt::format("copies of its features' properties pass the limit of {} bytes, so some parts of features keep "
                        "only their names, their road tags, and what --filter and --width-from read",
                        limits::copied_property_bytes));
    }
    Properties needed;
    for (const std::string& key : needed_keys_) {
        if (const auto found = whole_.find(key); found != whole_.end()) {
            needed.emplace(key, shortened_name(found->second));
        }
    }
    return needed;
}

}  // namespace splinecast
