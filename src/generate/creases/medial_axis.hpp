// How far each arm of a ribbon can reach before another stretch of the ribbon has the better claim.
#pragma once

#include "generate/creases/ribbon.hpp"
#include "splinecast/box_tree.hpp"

namespace splinecast {

/// An arm's end. `spread` is the fraction that is kept. The trimmed edge is straight from each end to the next.
struct ArmEnd {
    double along = 0;
    double spread = 1;
    Vec3 position{};
    bool is_cut = false;  // The arm was trimmed. Otherwise the spread is 1 or more.
};

/// The rule for which of two overlapping stretches keeps a point.
enum class Claim {
    by_spread,    // The one on which the point has the smaller spread. Edges then meet exactly where they cross.
    by_distance,  // The nearer one. Only this is free of contradictions where the width changes round a focus.
};

/// Metres along the view's axis by which two stretches may be apart and still be joined, at a point `lateral` metres
/// from their lines.
[[nodiscard]] double joinable_step(const Ribbon& ribbon, double lateral);

/// How far an arm reaches perpendicular to the line, as seen along the axis. An arm that leans toward a mitre is longer
/// than that.
[[nodiscard]] double reach_in_view(const Slice& slice, std::size_t side, const Vec3& axis);

/// Finds where a ribbon's arms end. The ribbon must outlive it.
class MedialAxis {
public:
    /// Points nearer together than `grain` are treated as one.
    MedialAxis(const Ribbon& ribbon, Claim claim, double grain);

    /// Whether either side of a slab is trimmed at one of its ends.
    [[nodiscard]] bool trims(std::size_t slab) const;

    /// One side's arm ends, from the ribbon's start to its end, with one at every slice. Where the edge jumps, two are
    /// very close together.
    [[nodiscard]] std::vector<ArmEnd> edge(std::size_t side) const;

private:
    /// A slice, as the view shows it. The third coordinate is along the axis.
    struct Seen {
        Vec3 hinge{};
        std::array<Vec3, 2> arms{};
        std::array<double, 2> lengthenings{1, 1};  // Factors that make all arms equally long, for `by_distance`.
        double heading = 0;                        // Radians, counting whole turns.
    };

    struct Arm {
        std::size_t slab = 0;
        std::size_t side = 0;
        double fraction = 0;  // Where the arm is within its slab, from 0 to 1.
    };

    /// What stops an arm: twice a slab's index plus its side, which may be the arm's own.
    using Blocker = std::size_t;
    static constexpr Blocker nothing = SIZE_MAX;

    struct Cast {
        Arm arm;
        double spread = 1;
        Blocker blocker = nothing;
    };

    void equalise_arms(std::size_t side, const Vec3& axis);
    [[nodiscard]] bool is_active(std::size_t slab) const;
    [[nodiscard]] double focal_spread(const Arm& arm) const;
    [[nodiscard]] double spread_at(const Arm& arm, Blocker blocker) const;
    [[nodiscard]] bool runs_back_along(const Arm& arm, const Arm& other) const;
    [[nodiscard]] bool can_join(const Arm& arm, const Arm& other, double spread) const;
    [[nodiscard]] Cast cast(const Arm& arm) const;
    [[nodiscard]] ArmEnd end_of(const Cast& cast) const;
    [[nodiscard]] bool are_apart(const Cast& a, const Cast& b) const;
    void append_changes(const Cast& low, const Cast& high, int depth, std::vector<Cast>& casts) const;
    [[nodiscard]] std::vector<Cast> casts_in(std::size_t slab, std::size_t side) const;

    [[nodiscard]] Vec3 hinge_of(const Arm& arm) const;
    [[nodiscard]] Vec3 way_of(const Arm& arm) const;

    const Ribbon& ribbon_;
    double grain_;
    std::vector<Seen> seen_;
    double longest_arm_ = 0;
    BoxTree hinges_;  // A box round the stretch of line in each active slab.
};

}  // namespace splinecast
