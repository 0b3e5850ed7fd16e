#include "network/shape/junction_shape.hpp"

#include <map>

namespace splinecast {
namespace {

/// Metres. A shorter edge of an outline has no direction worth having.
constexpr double shortest_edge = 0.02;

/// A stretch's end rung, the way that an outline runs along it.
Segment end_of(const Roadmap& map, const RoadStretch& stretch, bool is_far) {
    const PlanRung rung = map.rung_at({stretch.road, is_far ? stretch.along.to : stretch.along.from},
                                      is_far ? Approach::arriving : Approach::leaving);
    return is_far ? Segment{rung.left, rung.right} : Segment{rung.right, rung.left};
}

bool lies_on(const Segment& part, const Segment& whole) {
    return glm::dot(part[1] - part[0], whole[1] - whole[0]) > 0 &&
           std::max(distance_to_segment(part[0], whole), distance_to_segment(part[1], whole)) < outline_tolerance;
}

/// Keeps the ends of mouths, and where it can, of arcs.
void drop_short_edges(Outline& outline) {
    Outline kept;
    const auto is_short = [](const OutlinePoint& from, const OutlinePoint& to) {
        return from.is_kerb() && glm::distance(from.place, to.place) < shortest_edge;
    };
    for (std::size_t i = 0; i < outline.size(); ++i) {
        const OutlinePoint& point = outline[i];
        const bool is_held = kept.size() > 1 ? !kept[kept.size() - 2].is_kerb() : !outline.back().is_kerb();
        if (kept.empty() || !is_short(kept.back(), point) || (is_held && !point.is_kerb())) {
            kept.push_back(point);
        } else {
            const Vec2 place = point.is_kerb() ? kept.back().place : point.place;
            (kept.back() = point).place = place;
        }
    }
    if (kept.size() > 3 && is_short(kept.back(), kept.front()) && kept[kept.size() - 2].is_kerb()) {
        kept.pop_back();
    }
    outline = std::move(kept);
}

class JunctionShaper {
public:
    JunctionShaper(const std::vector<JunctionClaim>& claims, const ShapeRules& rules)
        : claims_(claims), rules_(rules), map_(rules.map) {
        for (std::size_t i = 0; i < claims.size(); ++i) {
            on_road_.emplace(claims[i].road, i);
        }
    }

    [[nodiscard]] JunctionShape shape() && {
        if (!try_with_corners()) {
            shape_ = {.is_simplified = true};
            take_cores();
            unite(shape_.stretches);
            static_cast<void>(mark_ends(shape_.stretches));
        }
        for (Outline& outline : shape_.outlines) {
            drop_short_edges(outline);
            outline = with_roads_beside(outline);
        }
        return std::move(shape_);
    }

private:
    [[nodiscard]] bool try_with_corners() {
        std::vector<RoadStretch> windows;
        windows.reserve(claims_.size());
        for (const JunctionClaim& claim : claims_) {
            windows.push_back({claim.road, claim.window});
        }
        unite(windows);
        if (!mark_ends(windows)) {
            return false;
        }
        shape_.fillets = round_corners(
            shape_.outlines, {map_, edges_, rules_.corner_radius, std::bind_front(&JunctionShaper::is_taken, this)});
        take_cores();
        return !shape_.fits || std::ranges::all_of(shape_.outlines, [&](Outline& own) { return cut_arms(own); });
    }

    /// The claim whose window holds a place, if any does.
    [[nodiscard]] bool is_claimed(std::size_t road, const Interval& along) const {
        const auto [first, end] = on_road_.equal_range(road);
        const double lap = map_.path(road).closed() ? map_.path(road).length() : 0;
        return std::any_of(first, end, [&](const auto& entry) {
            const Interval& window = claims_[entry.second].window;
            return std::ranges::any_of(std::array{0.0, lap, -lap}, [&](double shift) {
                return along.from + shift <= window.to && along.to + shift >= window.from;
            });
        });
    }

    [[nodiscard]] bool is_taken(const Segment& chord, const RoadPlace& near) const {
        bool taken = false;
        map_.visit(bounds_of_segment(chord), [&](std::size_t index) {
            const RoadCell& cell = map_.cells()[index];
            if (taken || is_claimed(cell.road, cell.along) || !map_.share_level(near, {cell.road, cell.along.from})) {
                return;
            }
            const Vec2 aside = glm::normalize(quarter_turned(chord[1] - chord[0])) * outline_tolerance;
            const double step = map_.step_between(map_.rung_at(near, Approach::leaving).height,
                                                  cell.height_at(cell.share_at(chord[0])));
            taken = std::abs(step) <= greatest_step &&
                    !overlap_of({chord[0], chord[1], chord[1] + aside, chord[0] + aside}, cell.outline).empty();
        });
        return taken;
    }

    void unite(const std::vector<RoadStretch>& stretches) {
        std::vector<Polygon> polygons;
        Rectangle bounds;
        edges_ = {};
        for (std::size_t i = 0; i < stretches.size(); ++i) {
            const std::vector<PlanRung> rungs = map_.rungs_over(stretches[i]);
            edges_.add(i, stretches[i].road, rungs);
            std::ranges::move(outline_of(rungs, stretches[i].along.ring), std::back_inserter(polygons));
            for (const PlanRung& rung : rungs) {
                bounds.add(rung.left);
                bounds.add(rung.right);
            }
        }
        map_.visit(bounds, [&](std::size_t index) {
            if (const RoadCell& cell = map_.cells()[index]; cell.is_patch && is_in_a_core(cell)) {
                polygons.push_back(cell.outline);
            }
        });
        edges_.plant_tree();
        shape_.outlines = union_of(polygons);
    }

    [[nodiscard]] bool is_in_a_core(const RoadCell& patch) const {
        const auto [first, end] = on_road_.equal_range(patch.road);
        return std::any_of(first, end, [&](const auto& entry) {
            return Stretches(map_.path(patch.road).curve(), {claims_[entry.second].core}).holds(patch.along.from);
        });
    }

    /// The end of a stretch that an edge lies along, if any. Several roads may end side by side, on one edge.
    [[nodiscard]] static std::optional<std::size_t> end_under(const Segment& edge, const std::vector<Segment>& rungs,
                                                              const PlanTree& tree) {
        std::array<std::optional<std::size_t>, 2> found;
        const Vec2 nudge = glm::normalize(edge[1] - edge[0]) * shortest_edge;
        for (std::size_t i = 0;
             const Segment& part : {Segment{edge[0], edge[0] + nudge}, Segment{edge[1] - nudge, edge[1]}}) {
            tree.visit(bounds_of_segment(part).grown(outline_tolerance),
                       [&](std::size_t end) { found.at(i) = lies_on(part, rungs[end]) ? end : found.at(i); });
            ++i;
        }
        return found[1] ? found[0] : std::nullopt;
    }

    /// Gives whether every mouth is a whole edge of an outline. Of an end that meets other roads, a part that shows is
    /// only a step in the kerb.
    [[nodiscard]] bool mark_ends(const std::vector<RoadStretch>& stretches) {
        constexpr double whole_share = 0.9;
        std::vector<Segment> rungs;
        std::vector<Rectangle> bounds;
        std::size_t missing = 0;
        for (std::size_t end = 0; end < 2 * stretches.size(); ++end) {
            rungs.push_back(end_of(map_, stretches[end / 2], end % 2 == 1));
            bounds.push_back(stretches[end / 2].along.ring ? Rectangle() : bounds_of_segment(rungs.back()));
            missing += has_mouth(map_, stretches[end / 2], end % 2 == 1) ? 1U : 0U;
        }
        const PlanTree tree(bounds);
        for (Outline& outline : shape_.outlines) {
            for (std::size_t i = 0; i < outline.size(); ++i) {
                const Segment edge = edge_of(outline, i);
                const std::optional<std::size_t> end = end_under(edge, rungs, tree);
                if (!end) {
                    continue;
                }
                const Segment& rung = rungs[*end];
                const bool has_arm = has_mouth(map_, stretches[*end / 2], *end % 2 == 1);
                const bool is_mouth = has_arm && lies_on(rung, edge) && lies_on(edge, rung);
                if (has_arm || !rules_.met[stretches[*end / 2].road].at(*end % 2) ||
                    glm::distance(edge[0], edge[1]) > whole_share * glm::distance(rung[0], rung[1])) {
                    outline[i] = {edge[0], is_mouth ? Border::mouth : Border::dead_end, *end};
                    missing -= is_mouth ? 1 : 0;
                }
            }
        }
        return missing == 0;
    }

    [[nodiscard]] double past_folds(std::size_t road, double distance, double direction) const {
        const double on_lap = map_.path(road).wrapped(distance);
        const std::optional<Interval> fold = rules_.folds[road].run_at(on_lap);
        return fold ? distance + (direction > 0 ? fold->to : fold->from) - on_lap : distance;
    }

    /// Sets each stretch: its core, with room for its slope to change and for its arcs, and clear of folds.
    void take_cores() {
        for (const auto& [road, core, window] : claims_) {
            constexpr double side_road_share = 0.75;  // Of its width. A road that ends has more to change.
            const double share = goes_through(map_, {road, core}) ? 0.5 : side_road_share;
            const auto margin = [&, own = road](double distance) {
                return rules_.is_level || shape_.is_simplified ? 0 : share * map_.width_at({own, distance});
            };
            shape_.stretches.push_back({road,
                                        {std::max(window.from, core.from - margin(core.from)),
                                         std::min(window.to, core.to + margin(core.to)), core.ring}});
        }
        for (const Fillet& fillet : shape_.fillets) {
            for (const auto& [stretch, place, gap] : fillet.tangents) {
                Interval& along = shape_.stretches[stretch].along;
                along = {std::min(along.from, place.distance), std::max(along.to, place.distance), along.ring};
            }
        }
        for (std::size_t i = 0; i < claims_.size(); ++i) {
            const RoadStretch stretch = shape_.stretches[i];
            Interval& along = shape_.stretches[i].along;
            along.from = has_mouth(map_, stretch, false) ? past_folds(stretch.road, along.from, -1) : along.from;
            along.to = has_mouth(map_, stretch, true) ? past_folds(stretch.road, along.to, 1) : along.to;
            shape_.fits = shape_.fits && along.from >= claims_[i].window.from && along.to <= claims_[i].window.to;
        }
    }

    /// Walks from a corner of a window's mouth along the kerb, in a direction of 1 or -1, to where that corner is to
    /// be. Gives the index of the last point that it leaves behind.
    [[nodiscard]] static std::optional<std::size_t> walk_to(const Vec2& corner, const Outline& outline,
                                                            std::size_t from, std::ptrdiff_t direction) {
        const std::size_t step = direction > 0 ? 1 : outline.size() - 1;
        for (std::size_t own = from;; own = (own + step) % outline.size()) {
            const std::size_t next = (own + step) % outline.size();
            const std::size_t edge = direction > 0 ? own : next;
            if (!outline[edge].is_kerb()) {
                return std::nullopt;
            }
            const Segment line{outline[own].place, outline[next].place};
            if (distance_to_segment(corner, line) < 4 * outline_tolerance &&
                (share_nearest(corner, line) < 1 ||
                 !outline[direction > 0 ? next : (next + step) % outline.size()].is_kerb())) {
                return own;
            }
        }
    }

    /// Gives false if an arm's kerbs are not its road's edges all the way back.
    [[nodiscard]] bool cut_arms(Outline& outline) const {
        const std::size_t count = outline.size();
        std::vector<bool> is_cut(count);
        Outline cut = outline;
        for (std::size_t i = 0; i < count; ++i) {
            if (outline[i].border != Border::mouth) {
                continue;
            }
            const Segment rung = end_of(map_, shape_.stretches[outline[i].end / 2], outline[i].end % 2 == 1);
            const std::optional<std::size_t> first = walk_to(rung[0], outline, i, -1);
            const std::optional<std::size_t> last = walk_to(rung[1], outline, (i + 1) % count, 1);
            if (!first || !last) {
                return false;
            }
            cut[*first] = {rung[0], Border::mouth, outline[i].end};
            cut[*last].place = rung[1];
            for (std::size_t own = (*first + 1) % count; own != *last; own = (own + 1) % count) {
                is_cut[own] = true;
            }
        }
        outline.clear();
        for (std::size_t i = 0; i < count; ++i) {
            if (!is_cut[i]) {
                outline.push_back(cut[i]);
            }
        }
        return true;
    }

    /// A long edge is divided, since it may run along several roads in line.
    [[nodiscard]] Outline with_roads_beside(const Outline& outline) const {
        constexpr double longest_kerb = 8;
        Outline divided;
        for (std::size_t i = 0; i < outline.size(); ++i) {
            if (outline[i].border != Border::kerb) {
                divided.push_back(outline[i]);
                continue;
            }
            const auto [from, to] = edge_of(outline, i);
            const double parts = std::max(1.0, std::ceil(glm::distance(from, to) / longest_kerb - outline_tolerance));
            for (int part = 0; part < parts; ++part) {
                const Segment edge{from + (to - from) * (part / parts), from + (to - from) * ((part + 1) / parts)};
                const auto [start, end] = edges_.beside(edge);
                EdgePlace last = end.place;
                if (const Spline& road = map_.path(last.road); road.closed()) {  // The edge may pass the road's start.
                    last.distance =
                        start.place.distance + std::remainder(last.distance - start.place.distance, road.length());
                }
                divided.push_back({edge[0], Border::kerb, 0, {start.place, last}});
            }
        }
        return divided;
    }

    const std::vector<JunctionClaim>& claims_;
    const ShapeRules& rules_;
    const Roadmap& map_;
    std::multimap<std::size_t, std::size_t> on_road_;  // The claims on each road.
    RoadEdges edges_;
    JunctionShape shape_;
};

}  // namespace

bool has_mouth(const Roadmap& map, const RoadStretch& stretch, bool is_far_end) {
    const Spline& path = map.path(stretch.road);
    if (path.closed()) {
        return !stretch.along.ring;
    }
    return is_far_end ? stretch.along.to < path.length() : stretch.along.from > 0;
}

JunctionShape shape_junction(const std::vector<JunctionClaim>& claims, const ShapeRules& rules) {
    return JunctionShaper(claims, rules).shape();
}

}  // namespace splinecast
