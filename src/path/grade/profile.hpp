// A path's vertical profile: its own heights or the ground's, within a grade, and lifted over what it crosses.
#pragma once

#include "path/grade/ties.hpp"
#include "path/offset/line.hpp"

namespace splinecast {

struct ProfileOptions {
    const Ground* ground = nullptr;  // The heights are taken from this. Null: the paths keep their own.
    double tolerance = 0;
    GradeLimits limits;
    bool is_graded = false;  // The limits hold everywhere, and not only on the ramps of flyovers.
    double headroom = 0;     // 0: nothing is lifted.
};

/// A crossing that could not be given its headroom.
struct LowCrossing {
    Interval stretch;  // On the upper path.
    std::size_t lower_path = 0;
    double lower_distance = 0;
};

/// A place where a path ends on another, and grading has parted their heights. If they are tied, they have
/// then been eased together, at the cost of the grade.
struct BrokenJoin {
    double distance = 0;
    std::size_t other_path = 0;
    double step = 0;  // Metres.
};

/// All distances are on the path as it was given.
struct ProfiledPath {
    Spine spine;
    std::vector<Interval> off_ground;  // A path that is wholly off the ground keeps its own heights.
    std::vector<LowCrossing> low_crossings;
    std::vector<BrokenJoin> broken_joins;
};

/// The plan of each path is unchanged. Throws if a path that is to get new heights has no length in plan, or if one
/// that keeps its own is vertical somewhere and must be lifted. `ties` are the places where the paths meet, if that is
/// known. They get one height, and only other crossings get headroom.
[[nodiscard]] std::vector<ProfiledPath> profiled(const std::vector<Path>& paths, const ProfileOptions& options,
                                                 const std::vector<Tie>* ties = nullptr);

}  // namespace splinecast
