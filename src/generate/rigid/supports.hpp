// Props that are stretched from their line down to the ground, and keep out of the track beneath.
#pragma once

#include "generate/rigid/props.hpp"
#include "generate/rigid/track_space.hpp"

namespace splinecast {

class Supports {
public:
    /// Throws if a mesh has no height, the props are to be tipped over, or the envelope has no size.
    Supports(const std::vector<Path>& paths, const std::vector<Mesh>& meshes, SupportOptions options,
             const LayoutOptions& layout);

    /// Adds the props to the layer as supports, with their feet. Those are left out that have no room above the ground,
    /// no ground beneath them, or the envelope in their way.
    void add(LaidProps props, const Route& route, LayerPlan& layer, Diagnostics& diagnostics) const;

private:
    enum class Outcome : char { stands, pokes, buried, off_ground, in_the_way };

    [[nodiscard]] Outcome outcome_of(const LaidProps& props, const Spot& spot) const;
    static void note_outcomes(const std::vector<Outcome>& outcomes, const Subject& subject, Diagnostics& diagnostics);

    SupportOptions options_;
    std::shared_ptr<const Ground> ground_;  // Null: the ground is at y = 0.
    double least_height_;
    std::optional<TrackSpace> space_;
};

}  // namespace splinecast
