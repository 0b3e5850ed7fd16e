// Changes to a prepared mesh that its layout asks for.
#pragma once

#include "mesh/mesh_data.hpp"

namespace splinecast {

/// The mesh scaled about its origin, with faces kept outward. Each of the three factors is 1 or -1.
[[nodiscard]] MeshData flipped(MeshData mesh, const Vec3& signs);

/// A mesh whose length is only rounding noise gets none at all.
[[nodiscard]] MeshData flattened_if_flat(MeshData mesh);

/// The mesh stretched in x to reach from `least` to `most`, except for `edge` metres at each side, which keep their
/// width. No triangle then crosses from an edge to the middle.
[[nodiscard]] MeshData spread_across(MeshData mesh, double least, double most, double edge);

/// The mesh cut so that no triangle crosses the planes x = `first` and x = `second`.
[[nodiscard]] MeshData parted_across(MeshData mesh, float first, float second);

}  // namespace splinecast
