#include "generate/rigid/track_space.hpp"

namespace splinecast {

TrackSpace::TrackSpace(const std::vector<Spine>& tracks, const Vec2& envelope, double tolerance)
    : envelope_(envelope), tolerance_(tolerance) {
    if (!(envelope.x > 0 && envelope.y > 0) || std::isinf(envelope.x + envelope.y)) {
        throw Error("an envelope's width and height must be finite, and above 0");
    }
    std::vector<BoxTree::Item> items;
    for (const Spine& spine : tracks) {
        const Line& track = tracks_.emplace_back(spine, Offset{});
        const double beyond = track.closed() ? 0 : 2 * tolerance;  // A support may stand just at an open end.
        const Envelope swept = envelope_along(track, {-beyond, track.length() + beyond, track.closed()},
                                              {.envelope = envelope, .tolerance = tolerance});
        for (const Cell& cell : swept.cells) {
            const Box box = CellSolid(cell, envelope, 0).bounds();
            items.push_back({cells_.size(), {box.min, box.max}});
            cells_.push_back({cell, tracks_.size() - 1});
        }
    }
    tree_ = BoxTree(std::move(items));
}

// A floor that is very steep has the whole side of the support against it, and not just its top.
bool TrackSpace::is_own_floor(const TrackCell& own, const Spline& own_path, double distance, double reach) const {
    constexpr double least_level = 0.5;  // The cosine of the floor's tilt.
    const Line& track = tracks_[own.track];
    if (&track.path() != &own_path || own.cell.up.y <= least_level) {
        return false;
    }
    const Interval& stretch = own.cell.stretch;
    const double apart = track.line_distance(distance) - (stretch.from + stretch.to) / 2;
    return std::abs(track.closed() ? std::remainder(apart, track.length()) : apart) <= reach + stretch.length() / 2;
}

Intrusion TrackSpace::intrusion_of(const Instance& support, const Box& bounds, const Spline& own_path) const {
    const Matrix matrix = support.matrix();
    const auto upright_at = [&](const Vec2& place) {
        return std::array<Vec3, 2>{matrix * glm::dvec4(at_height(place, bounds.min.y), 1),
                                   matrix * glm::dvec4(at_height(place, bounds.max.y), 1)};
    };
    const std::array edges{upright_at(in_plan(bounds.min)), upright_at({bounds.min.x, bounds.max.z}),
                           upright_at(in_plan(bounds.max)), upright_at({bounds.max.x, bounds.min.z})};
    const std::array axis = upright_at(glm::clamp(Vec2(0), in_plan(bounds.min), in_plan(bounds.max)));
    Box box;
    for (const std::array<Vec3, 2>& edge : edges) {
        box.add(Box{edge[0], edge[1]});
    }
    const double own_reach = glm::length(in_plan(box.size())) + envelope_.x;
    Intrusion worst = Intrusion::none;
    tree_.query({box.min, box.max}, [&](const BoxTree::Item& item) {
        const CellSolid solid(cells_[item.id].cell, envelope_, tolerance_);
        worst = solid.clip(axis).empty() ? worst : Intrusion::piercing;
        for (std::size_t i = 0; i < edges.size() && worst != Intrusion::piercing; ++i) {
            const std::array<Vec3, 2>& next = edges.at((i + 1) % edges.size());
            if (!solid.clip(std::array{edges.at(i)[0], edges.at(i)[1], next[1], next[0]}).empty()) {
                worst = is_own_floor(cells_[item.id], own_path, support.distance, own_reach) ? Intrusion::own_floor
                                                                                             : Intrusion::piercing;
            }
        }
    });
    return worst;
}

}  // namespace splinecast
