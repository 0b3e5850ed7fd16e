// Finds where a mesh is wider than a bend allows, so that its inner side runs backward.
#pragma once

#include <vector>

#include "generate/bend/bend.hpp"

namespace splinecast {

struct Fold {
    double from = 0;
    double to = 0;
    double depth = 0;  // Metres that the inner side runs backward in all. It may overlap or overhang without doing so.

    struct Turn {
        double depth = 0;
        double distance = 0;
        Vec3 axis{};  // The unit axis of the turn.
    };
    Turn sharpest;  // The deepest of the steps that run backward.
};

/// The run's folds, in order. `outline` is the extreme points of the cross-section, and folds nearer than `apart` are
/// one.
[[nodiscard]] std::vector<Fold> find_folds(const Bend& bend, const std::vector<Vec2>& outline, const Interval& run,
                                           double apart);

}  // namespace splinecast
