// A model seen from above, by plumb lines.
#pragma once

#include <map>

#include "support/soup.hpp"

namespace splinecast {

/// The soup must outlive it.
class Survey {
public:
    explicit Survey(const Soup& soup);

    /// Where the plumb line through a place meets the model, from the top down.
    [[nodiscard]] std::vector<Soup::Corner> hits(const Vec3& place) const;

    /// Of a thin surface: the area in plan that has more of it within a metre above or below.
    [[nodiscard]] double doubled_area() const;

private:
    const Soup* soup_;
    std::multimap<std::pair<int, int>, const Soup::Triangle*> cells_;  // A metre square.
};

}  // namespace splinecast
