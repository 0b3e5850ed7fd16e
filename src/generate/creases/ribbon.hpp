// A stretch of a bent mesh as a ruled surface: straight arms to either side of the line, at a row of slices.
#pragma once

#include <array>
#include <functional>

#include "core/plan.hpp"
#include "generate/bend/bend.hpp"

namespace splinecast {

/// The direction that a fold is viewed along, and the direction in which it is trimmed.
struct FoldView {
    Vec2 across{1, 0};   // The unit direction in the cross-section in which the mesh is trimmed.
    Vec3 axis = y_axis;  // The fold is seen along this unit vector, as a road is seen on a map.

    [[nodiscard]] Vec2 rising() const { return quarter_turned(across); }
};

/// A stretch that is rebuilt round one fold or several.
struct FoldZone {
    Interval whole;  // The whole zone. Its ends are untouched by trimming, unless they are the run's own.
    Interval core;   // The part that is trimmed. The rest of the zone eases the heights back.
    FoldView view;
};

/// The bend that a ribbon follows, the cross-section that it stands for, and how finely it must be sliced.
struct BentShape {
    const Bend& bend;
    const std::vector<Vec2>& outline;                    // The extreme points of all the tiles.
    std::function<bool(const Interval&)> needs_cutting;  // Whether a stretch with no mitre is too bent to be one slab.
};

/// The half of a ribbon in the view's `across` direction is 0, and the other is 1.
constexpr std::array<std::size_t, 2> ribbon_sides{0, 1};

constexpr double sign_of_side(std::size_t side) {
    return side == 0 ? 1 : -1;
}

/// How far the cross-section reaches from the line at one place, in metres. Each is above 0.
struct Extent {
    std::array<double, 2> arms{};
    double riser = 0;

    Extent(const PosedStation& station, const std::vector<Vec2>& outline, const FoldView& view);

    [[nodiscard]] double widest() const { return std::max(arms[0], arms[1]); }
};

/// A point of the mesh lies at `hinge + |spread| * arms[side] + rise * riser`, with spread and rise from -1 to 1.
struct Slice {
    double along = 0;  // Metres from the zone's start, with each bevel counted as `Ribbon::bevel_length`.
    double distance = 0;
    Vec3 hinge{};
    Vec3 forward{};
    std::array<Vec3, 2> arms{};
    Vec3 riser{};
    bool faces_axis = true;  // The view sees the slice's upper side.
};

/// Between two slices everything is linear. A mitre has two slices with the same `along`.
class Ribbon {
public:
    static constexpr double bevel_length = 1;

    Ribbon(const BentShape& shape, const FoldZone& zone);

    [[nodiscard]] const FoldZone& zone() const { return zone_; }
    [[nodiscard]] const std::vector<Slice>& slices() const { return slices_; }
    [[nodiscard]] double length() const { return slices_.back().along; }

    /// The longest arm and the longest riser of any slice, in metres.
    [[nodiscard]] double reach() const { return reach_; }
    [[nodiscard]] double height() const { return height_; }

    [[nodiscard]] double along(double distance, Approach approach) const;

    /// The index of the slice that starts the slab that holds `along`. The slab has some length.
    [[nodiscard]] std::size_t slab_at(double along) const;

    /// The slice at `along`, interpolated between a slab's two slices. `along` may lie outside the slab.
    [[nodiscard]] Slice at(std::size_t slab, double along) const;

private:
    [[nodiscard]] Opening opening_on(std::size_t side) const;
    void close_mitre(const Mitre& mitre);
    void add_slice(const BentShape& shape, double distance, Approach approach);
    void add_slices_up_to(const BentShape& shape, double from, double to);
    void steady_risers();

    FoldZone zone_;
    std::vector<Slice> slices_;
    std::vector<double> bevels_;
    double reach_ = 0;
    double height_ = 0;
};

}  // namespace splinecast
