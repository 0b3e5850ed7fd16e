// The parts that kerbs are made of. Each runs as a left edge does.
#pragma once

#include "network/network.hpp"

namespace splinecast {

struct KerbSpan {
    std::array<EdgePlace, 2> beside;  // At its start and its end. In a corner, they are those of the whole arc.
    bool is_in_junction = false;
    bool is_in_corner = false;
};

struct KerbLeg {
    std::vector<PathPoint> points;  // One more than the spans, even in a ring.
    std::vector<bool> fitted;       // As in Knots.
    std::vector<KerbSpan> spans;
    std::array<std::optional<Mouth>, 2> mouths;  // At its start and its end.
    bool is_ring = false;

    [[nodiscard]] bool is_in_junction() const { return spans.front().is_in_junction; }

    /// Turns it about. Its mouths stay as they are.
    void reverse();
};

/// Both edges of each stretch of a road between its junctions.
[[nodiscard]] std::vector<KerbLeg> legs_of_road(const Network& network, std::size_t road);

/// The parts of a junction's outlines between its mouths and dead ends. Their points have no handles yet.
[[nodiscard]] std::vector<KerbLeg> legs_of_junction(const Network& network, std::size_t junction);

/// Gives a junction's leg its handles: smooth, but at a real corner. The roads' legs before and after it may be null.
void smooth_leg(KerbLeg& leg, const KerbLeg* before, const KerbLeg* after);

}  // namespace splinecast
