// The room that a vehicle needs along some tracks, which supports must keep out of.
#pragma once

#include "generate/clearance/envelope.hpp"
#include "model/instances.hpp"
#include "splinecast/box_tree.hpp"

namespace splinecast {

enum class Intrusion {
    none,
    own_floor,  // Only a corner of its top comes through the floor of the stretch that it holds up.
    piercing,
};

class TrackSpace {
public:
    /// Throws unless the envelope's width and height are above 0.
    TrackSpace(const std::vector<Spine>& tracks, const Vec2& envelope, double tolerance);

    /// `bounds` are those of the support's mesh, and `own_path` is the path that it was laid along.
    [[nodiscard]] Intrusion intrusion_of(const Instance& support, const Box& bounds, const Spline& own_path) const;

private:
    struct TrackCell {
        Cell cell;
        std::size_t track = 0;
    };

    [[nodiscard]] bool is_own_floor(const TrackCell& own, const Spline& own_path, double distance, double reach) const;

    Vec2 envelope_;
    double tolerance_;
    std::vector<Line> tracks_;
    std::vector<TrackCell> cells_;
    BoxTree tree_;
};

}  // namespace splinecast
