// Finds where on a path a rule holds.
//
// The rule is tried at each of the curve's steps, and at most a metre apart, or half that for the ground. Wherever any
// of its comparisons changes between two places, the change is found by bisection. So a stretch is missed only if one
// measure passes its threshold and comes back between two neighbouring places.
#pragma once

#include "layout/rules/rule.hpp"

namespace splinecast {

/// A corner at which the rule holds is a stretch with no length. Throws if the path is too long to search.
[[nodiscard]] Stretches stretches_where(const Rule& rule, const Measurer& measurer);

}  // namespace splinecast
