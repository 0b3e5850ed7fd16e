// A profile as meshes that can be swept.
#pragma once

#include "mesh/mesh_data.hpp"
#include "splinecast/generate.hpp"

namespace splinecast {

constexpr std::size_t most_profile_points = 10'000;

void check_profile_size(std::size_t points, const std::string& file);

/// Whether a closed outline has an area, does not cross itself, lies inside the profile, and is clear of the holes that
/// the profile already has.
[[nodiscard]] bool can_be_hole(const std::vector<ProfilePoint>& outline, const Profile& profile);

struct Prism {
    /// Throws if the profile has no size, or crosses itself or a hole.
    Prism(const Profile& profile, const std::shared_ptr<const Material>& material, const ExtrudeOptions& options);

    MeshData sides;                 // From z = 0 to 1, with U once round each outline. V is left for the sweep to set.
    std::optional<MeshData> start;  // Flat caps, if the profile is closed.
    std::optional<MeshData> end;
};

}  // namespace splinecast
