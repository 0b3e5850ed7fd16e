#include "generate/bend/mitre.hpp"

namespace splinecast {
namespace {

/// The lean of a turn of about half a degree.
constexpr double least_lean = 0.005;

}  // namespace

bool Mitre::turns_toward(const Vec2& side) const {
    return glm::dot(arriving.lean, side) < -least_lean;
}

// A crest under a rolled road turns toward one side of the section but not in plan, so its legs have no crease there.
bool Opening::holds(const Mitre& mitre) const {
    return (stretch.ring || (mitre.distance >= stretch.from && mitre.distance <= stretch.to)) &&
           mitre.turns_toward(side) && glm::dot(mitre.turn, axis) > 2 * least_lean;
}

}  // namespace splinecast
