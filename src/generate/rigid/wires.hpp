// Wires between posts, as closed tubes whose vertices are made only while they are written.
#pragma once

#include "generate/rigid/catenary.hpp"
#include "layout/subject.hpp"
#include "model/layer_plan.hpp"

namespace splinecast {

struct WireSpan {
    Vec3 start{};
    Vec3 end{};
    Interval on_path;
    std::size_t chunk = 0;
};

/// Throws unless the numbers are finite, the sag is 0 or more, and the radius is above 0.
void check_wires(const WireOptions& options);

/// The wires of one layer.
class Wires {
public:
    /// Both arguments must outlive this object.
    Wires(const WireOptions& options, const GroundOptions& ground) : options_(&options), ground_(&ground) {}

    /// Warns where a wire dips into the terrain.
    void hang(const std::vector<WireSpan>& spans, const Subject& subject, Diagnostics& diagnostics);

    void add_to(LayerPlan& layer) &&;

    struct Hung {
        Catenary curve;
        std::size_t chords = 1;
        std::size_t chunk = 0;
    };

private:
    [[nodiscard]] bool dips_into_ground(const Hung& wire) const;

    const WireOptions* options_;
    const GroundOptions* ground_;
    std::vector<Hung> wires_;
};

}  // namespace splinecast
