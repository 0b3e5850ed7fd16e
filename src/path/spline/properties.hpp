// What a path's properties say: whether it passes a filter, and at which level of a map it lies.
#pragma once

#include <set>

#include "splinecast/path.hpp"

namespace splinecast {

/// `KEY`, `KEY=V,V` or `KEY!=V,V`. A path that lacks the key passes only the last form.
class PropertyFilter {
public:
    /// Throws an OptionError if the text has no key, or a sign with no value.
    explicit PropertyFilter(std::string_view text);

    [[nodiscard]] const std::string& key() const { return key_; }
    [[nodiscard]] bool passes(const Properties& properties) const;

private:
    std::string key_;
    std::set<std::string, std::less<>> values_;  // Empty: any value will do.
    bool excludes_ = false;
};

[[nodiscard]] bool passes_all(const std::vector<PropertyFilter>& filters, const Properties& properties);

/// Where a path lies among those that it crosses, by OpenStreetMap's tags.
struct MapLevel {
    double layer = 0;
    int structure = 0;  // 1 on a bridge, and -1 in a tunnel.

    [[nodiscard]] static MapLevel of(const PathDescription& description);

    /// A bridge with no `layer` is at 1, and such a tunnel at -1.
    [[nodiscard]] bool meets(const MapLevel& other) const {
        return structure == other.structure &&
               (layer == 0 ? structure : layer) == (other.layer == 0 ? structure : other.layer);
    }
};

}  // namespace splinecast
