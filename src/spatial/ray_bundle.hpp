// Four rays that go nearly the same way, cast together: one in each lane of a vector of floats. A walk of the trees
// then costs little more for the four than for one.
#pragma once

#include "spatial/world.hpp"

namespace splinecast {

constexpr std::size_t bundle_size = 4;

/// A ray whose reach is negative is not cast.
using RayBundle = std::array<Ray, bundle_size>;
using BundleHits = std::array<std::optional<World::Hit>, bundle_size>;

/// Whether a hit counts for the ray at an index.
using BundleFilter = std::function<bool(const World::Hit&, std::size_t)>;

enum class Wanted { nearest_hit, any_hit };

/// As `World::nearest` for each ray, or with `any_hit` as `World::blocks`, but to the precision of floats.
[[nodiscard]] BundleHits cast_bundle(const World& world, const RayBundle& rays, Wanted wanted,
                                     const BundleFilter& counts);

}  // namespace splinecast
