// The ground once roads have been cut into it and built up on it. Nothing is stored for the ground itself: each height
// is worked out from the old ground when it is asked for, so the work follows the roads and not the terrain's size.
#pragma once

#include "core/digest.hpp"
#include "terrain/earthworks/ceiling.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// A line from a bed's edge straight out over its bank.
struct Spoke {
    Vec3 start{};
    Vec2 way{};  // A unit vector.
    double reach = 0;
};

/// A bridge or a tunnel.
struct Structure {
    std::string path;  // The path's name, or else its index.
    double from = 0;   // Distances on that path.
    double to = 0;
    std::array<Vec3, 2> ends{};  // Where those distances lie, on the path as it was given.
    double path_length = 0;
    Digest path_identity;

    bool operator==(const Structure&) const = default;
};

struct Earthworks {
    std::vector<Ceiling> cuts;   // One for each slope that is used.
    std::vector<Ceiling> fills;  // Their heights are negated.
    Ceiling decks;               // The beds of bridges and tunnels. Each facet's first edge runs along its road.

    std::vector<std::array<Vec3, 2>> bed_edges;  // The edges of the beds' facets.
    std::vector<std::vector<Spoke>> verges;      // Spokes in order along each edge of a bed.
    std::vector<Segment> square_ends;            // Lines along which a bank may end in a wall.

    std::vector<Structure> bridges;
    std::vector<Structure> tunnels;

    double least_depth = infinity;  // The least that any bed lies beneath its road.
    double least_width = infinity;  // The least of the beds' mean widths.

    /// The old ground's height at a place, once the fills are on it.
    [[nodiscard]] double filled(const Vec2& place, double height) const;

    /// The same once the cuts are made too. They come last, so that no ground covers a bed.
    [[nodiscard]] double carved(const Vec2& place, double height) const;

    /// False only if the ground is unchanged all over the region.
    [[nodiscard]] bool touches(const Rectangle& region) const;

    /// Visits each facet that the ground must stay under, and whose bounds meet the region.
    void visit_beds(const Rectangle& region, const std::function<void(const Triangle&)>& visitor) const;
};

/// The earthworks as they are felt in one small region, where they are quicker to ask than the whole.
class LocalEarthworks {
public:
    /// The earthworks must outlive this object.
    LocalEarthworks(const Earthworks& works, const Rectangle& region);

    [[nodiscard]] bool empty() const { return cuts_.empty() && fills_.empty(); }

    /// As `Earthworks::carved`, for a place in the region.
    [[nodiscard]] double carved(const Vec2& place, double height) const;

private:
    using Parts = std::vector<std::pair<const Ceiling*, Ceiling::Part>>;

    Parts cuts_;
    Parts fills_;
};

class CarvedGround final : public Ground {
public:
    CarvedGround(std::shared_ptr<const Ground> old, Earthworks works)
        : Ground(old->file()), old_(std::move(old)), works_(std::move(works)) {}

    /// The ground itself if it is carved, and otherwise the same ground with no earthworks.
    [[nodiscard]] static std::shared_ptr<const CarvedGround> of(const std::shared_ptr<const Ground>& ground);

    [[nodiscard]] const Earthworks& works() const { return works_; }
    [[nodiscard]] const Ground& original() const override { return *old_; }

    /// The old ground's bounds. Earthworks may pass them in height.
    [[nodiscard]] Box bounds() const override { return old_->bounds(); }
    [[nodiscard]] const HeightGrid* grid() const override { return old_->grid(); }
    [[nodiscard]] double spacing() const override { return old_->spacing(); }

    [[nodiscard]] double height(const Vec2& place) const override { return works_.carved(place, old_->height(place)); }
    [[nodiscard]] std::optional<Spot> at(const Vec2& place) const override;
    [[nodiscard]] std::optional<Spot> nearest(const Vec2& place, double level) const override;
    [[nodiscard]] std::vector<double> decks_along(std::span<const Vec2> walk) const override;
    [[nodiscard]] bool has_decks() const override { return !works_.decks.empty(); }
    [[nodiscard]] std::vector<Vec3> vertices_in(const Rectangle& region) const override;

protected:
    void append_creases(const Vec2& from, const Vec2& way, double first, double last,
                        std::vector<double>& shares) const override;

private:
    std::shared_ptr<const Ground> old_;
    Earthworks works_;
};

}  // namespace splinecast
