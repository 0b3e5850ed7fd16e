// Paths that meet, as one graph: their heights, their junctions, and the stretches of each that those take.
#pragma once

#include <unordered_map>

#include "network/plan/contacts.hpp"
#include "network/surface/junction.hpp"
#include "path/grade/profile.hpp"
#include "splinecast/network.hpp"

namespace splinecast {

/// One of a junction's stretches, by their indices.
struct JunctionStretch {
    std::size_t junction = 0;
    std::size_t stretch = 0;

    auto operator<=>(const JunctionStretch&) const = default;
};

/// An end of such a stretch, numbered as in OutlinePoint.
struct Mouth {
    std::size_t junction = 0;
    std::size_t end = 0;

    auto operator<=>(const Mouth&) const = default;
};

/// A network is immutable, and may be used from many threads.
class Network {
public:
    Network(const std::vector<Path>& paths, const JunctionOptions& options, const ProfileOptions& profile);

    /// Its cells include the junctions' corners.
    [[nodiscard]] const Roadmap& map() const { return map_; }
    [[nodiscard]] const std::vector<Junction>& junctions() const { return junctions_; }
    [[nodiscard]] const std::vector<ProfiledPath>& profiles() const { return profiles_; }
    [[nodiscard]] const Spine& spine(std::size_t road) const { return profiles_[road].spine; }

    /// Where roads lie over each other without meeting.
    [[nodiscard]] const std::vector<std::array<RoadPlace, 2>>& flyovers() const { return flyovers_; }

    /// Throws unless the path is one of the network's own.
    [[nodiscard]] std::size_t road_of(const Path& path) const;

    /// The stretches of a road that are in junctions, in order of their starts on the first lap.
    [[nodiscard]] const std::vector<JunctionStretch>& paved(std::size_t road) const { return paved_[road]; }
    [[nodiscard]] const Interval& along(const JunctionStretch& own) const {
        return junctions_[own.junction].stretches[own.stretch].along;
    }
    [[nodiscard]] Stretches in_junctions(std::size_t road) const;

    /// The mouth at which a stretch of road between junctions starts, or ends, if there is one at this distance.
    [[nodiscard]] std::optional<Mouth> mouth_at(const RoadPlace& place, bool road_starts) const;

private:
    void index_stretches();
    void place_junctions(const std::vector<Tie>& ties);

    /// The last stretch in a junction that starts at this place or before it.
    [[nodiscard]] std::optional<JunctionStretch> last_from(const RoadPlace& place) const;

    Roadmap map_;
    std::unordered_map<const Spline*, std::size_t> roads_;
    std::vector<ProfiledPath> profiles_;
    std::vector<Junction> junctions_;
    std::vector<std::vector<JunctionStretch>> paved_;
    std::vector<std::array<RoadPlace, 2>> flyovers_;
};

}  // namespace splinecast
