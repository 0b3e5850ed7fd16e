// As much of a material as a picture shows.
#pragma once

#include <functional>
#include <memory>

#include <glm/mat3x3.hpp>

#include "mesh/material.hpp"
#include "render/texels.hpp"

namespace splinecast {

struct Look {
    Colour colour{1};
    std::shared_ptr<const Texels> texels;  // May be null.
    Sampler sampler;
    std::size_t uv_set = 0;
    glm::dmat3 uv_transform{1};
    Vec3 glow{};
    AlphaMode alpha_mode = AlphaMode::opaque;
    double cutoff = 0.5;
    bool unlit = false;
};

/// Gives the Look of a material, which may be null.
using Looks = std::function<Look(const Material*)>;

}  // namespace splinecast
