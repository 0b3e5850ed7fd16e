// What a layer chose on each side of each road, carried over to the kerbs that those sides are part of.
#pragma once

#include "layout/subject.hpp"
#include "model/chunking.hpp"
#include "network/kerbs.hpp"

namespace splinecast {

/// What a layer has settled for one road.
struct RoadChoice {
    std::array<std::optional<Stretches>, 2> sides;  // On its left, and its right. Empty: nothing is chosen there.
    Offset offset;
    Chunking chunking;
    Subject subject;
};

/// Its distances are the kerb's.
struct KerbChoice {
    Path path;
    Offset offset;
    std::vector<Interval> runs;
    Chunking chunking;           // Each place is in the chunk of the road beside it.
    Subject subject;             // Warnings give the road beside the kerb, and distances on that.
    std::vector<double> joints;  // Where it goes from a road's edge to an arc, or back.
};

/// `roads` has an entry for each road of the network. The kerbs run as edges on that `side` do. Only the roads' own
/// edges on that side are used, unless `takes_both`. A corner is filled if the kerbs at both its ends are.
[[nodiscard]] std::vector<KerbChoice> choose_on_kerbs(const Network& network, std::vector<RoadChoice> roads,
                                                      double side, bool takes_both);

}  // namespace splinecast
