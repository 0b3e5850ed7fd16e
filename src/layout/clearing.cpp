#include "layout/clearing.hpp"

#include <span>
#include <utility>

#include "core/distinct.hpp"
#include "core/job.hpp"

namespace splinecast {
namespace {

/// Metres that a chord may stray from the line. A mesh counts only from twice as far outside its own road.
constexpr double chord_sag = 0.02;

/// In multiples of a mesh's reach: how far from a corner its two legs are sure to be trimmed against each other.
constexpr double longest_trimmed = 12;

/// A cross-section of what is outside the line's own road, on one side of it.
struct Probe {
    double distance = 0;
    Vec3 position{};  // On the line, less the offset's height.
    Vec2 outward{};
    Vec2 span{};      // From the line. It may be empty.
    double edge = 0;  // Where the road's edge is, from the line.
    double kept = 1;  // The share of the mesh beyond the line that no mitre takes away.
};

/// The corners of what a convex polygon has in common with a cell.
Polygon overlap_with(const Polygon& polygon, const RoadCell& cell) {
    if (!cell.is_patch) {
        return overlap_of(polygon, cell.outline);
    }
    Polygon corners;
    for (Polygon triangle(3, cell.outline[0]); const Vec2& corner : std::span(cell.outline).subspan(1)) {
        triangle[1] = std::exchange(triangle[2], corner);
        if (area_of(triangle) > 0) {
            std::ranges::copy(overlap_of(polygon, triangle), std::back_inserter(corners));
        }
    }
    return corners;
}

class RoadSearch {
public:
    RoadSearch(const Network& network, const Line& line, const Offset& offset, const Vec2& across, double side)
        : network_(network),
          line_(line),
          offset_(offset),
          side_(side),
          is_banked_(line.path().greatest_roll() > 0 || line.path().options().bank_speed > 0) {
        span_ = side > 0 ? across : Vec2(-across.y, -across.x);
        std::vector<double> distances;
        append_step_distances(line, 0, line.length(), distances);
        distances.push_back(line.length());
        const std::vector<Kink>& kinks = line.curve().kinks();
        find_inner_corners(distances);
        probes_.push_back(probe_at(0, Approach::leaving));
        for (const double distance : distances) {
            extend_to(probe_at(distance, Approach::arriving));
            if (distance < line.length() && std::ranges::binary_search(kinks, distance, {}, &Kink::distance)) {
                probes_.push_back(probe_at(distance, Approach::leaving));
            }
        }
    }

    /// With a `factor` of 2 the mesh reaches twice as far from its road, to where another like it would meet it.
    [[nodiscard]] std::vector<Interval> hits(double factor) const {
        std::vector<Interval> found;
        for (std::size_t i = 0; i + 1 < probes_.size(); ++i) {
            stop_if_cancelled();
            if (probes_[i].distance < probes_[i + 1].distance) {
                add_hits(probes_[i], probes_[i + 1], factor, found);
            }
        }
        return found;
    }

    /// Whether the mesh is a strip along the kerb, such as a pavement, and not a thin thing such as a rail.
    [[nodiscard]] bool is_strip() const { return 2 * (span_.y - span_.x) > span_.y - probes_.front().edge; }

private:
    struct Corner {
        double distance = 0;
        double reach = 0;  // How far along each leg its mitre narrows the mesh.
    };

    /// Inside a corner the mesh ends at its mitre. Adds the distances from which it has all its width again.
    void find_inner_corners(std::vector<double>& distances) {
        const Curve& curve = line_.curve();
        for (const auto& [distance, angle] : span_.y > 0 ? curve.kinks() : std::vector<Kink>()) {
            const Vec3 turn = glm::cross(curve.tangent(curve.locate(distance, Approach::arriving)),
                                         curve.tangent(curve.locate(distance)));
            if (const double reach = span_.y * std::tan(angle / 2); turn.y * side_ > 0 && angle > pi / 3) {
                corners_.push_back({distance, std::min(reach, longest_trimmed * span_.y)});
                distances.insert(distances.end(), {curve.locate(distance - corners_.back().reach).distance,
                                                   curve.locate(distance + corners_.back().reach).distance});
            }
        }
        sort_distinct(distances);
    }

    [[nodiscard]] double share_left_by_corners(double distance) const {
        double share = 1;
        const auto next = static_cast<std::size_t>(std::ranges::lower_bound(corners_, distance, {}, &Corner::distance) -
                                                   corners_.begin());
        for (std::size_t step = 0; step < 2 && !corners_.empty(); ++step) {
            const Corner& corner = corners_[(next + corners_.size() - step) % corners_.size()];
            const double apart = distance - corner.distance;
            share = std::min(share,
                             std::abs(line_.closed() ? std::remainder(apart, line_.length()) : apart) / corner.reach);
        }
        return share;
    }

    /// How much further than it should a mesh on a banked road may seem to reach inward, in plan.
    [[nodiscard]] double bank_margin(double on_path, double lift, double edge) const {
        const double sine = is_banked_ ? line_.path().at(on_path).left.y : 0;
        return std::abs(lift * sine) + std::abs(edge) * (1 - std::sqrt(1 - sine * sine));
    }

    /// An offset is perpendicular to the path, so a line that follows a tapering edge is nearer to it than that.
    [[nodiscard]] double taper_cosine(double on_path) const {
        const Vec2 rate = line_.path().width_with_rate(on_path).value_or(Width{}).rate;
        return offset_.side == 0 ? 1 : 1 / std::hypot(1.0, side_ > 0 ? rate.x : rate.y);
    }

    [[nodiscard]] Probe probe_at(double distance, Approach approach) const {
        const Curve& curve = line_.curve();
        const CurvePlace place = curve.locate(distance, approach);
        const bool is_steady = !is_banked_ && !offset_.varying && !line_.path().width_at(0);
        const double on_path = is_steady ? 0 : line_.path_distance(distance, approach);
        const Vec2 sides = line_.path().width_at(on_path).value_or(Vec2(0));
        const Vec2 by = offset_.at(on_path);
        const double left = offset_.side == 0 ? by.x : offset_.side * (by.x + (offset_.side > 0 ? sides.x : sides.y));
        const double edge = ((side_ > 0 ? sides.x : sides.y) - side_ * left) * taper_cosine(on_path);
        const double inner = std::max(span_.x, edge + 2 * chord_sag + bank_margin(on_path, by.y, edge));
        return {distance,
                curve.position(place) - y_axis * by.y,
                in_plan(level_left(curve.tangent(place))) * side_,
                {offset_.side == 0 && edge > 0 ? infinity : inner, span_.y},
                edge,
                share_left_by_corners(distance)};
    }

    /// The line's steps are divided until their chords are near it, and joined while they stay so.
    void extend_to(const Probe& end) {
        const auto is_straight = [&](const Probe& from) {
            constexpr double widest_turn = radians(15);
            const double turn = glm::distance(from.outward, end.outward);
            return turn < widest_turn && turn * (end.distance - from.distance) < 4 * chord_sag;
        };
        if (const Probe start = probes_.back(); !is_straight(start) && end.distance - start.distance > chord_sag) {
            extend_to(probe_at((start.distance + end.distance) / 2, Approach::leaving));
            extend_to(end);
            return;
        }
        constexpr double longest_joined = 2;
        const Probe& earlier = probes_[probes_.size() - std::min<std::size_t>(probes_.size(), 2)];
        if (earlier.distance < probes_.back().distance && end.distance - earlier.distance < longest_joined &&
            is_straight(earlier)) {
            probes_.pop_back();
        }
        probes_.push_back(end);
    }

    void add_hits(const Probe& start, const Probe& end, double factor, std::vector<Interval>& found) const {
        Polygon corners;
        for (const Probe* probe : {&start, &end}) {
            if (probe->span.x > probe->span.y) {
                continue;
            }
            const double whole = probe->edge + factor * (probe->span.y - probe->edge) - chord_sag / 2;
            const double outer = std::max(probe->span.x + outline_tolerance, whole > 0 ? whole * probe->kept : whole);
            corners.insert(corners.end(), {in_plan(probe->position) + probe->outward * probe->span.x,
                                           in_plan(probe->position) + probe->outward * outer});
        }
        if (corners = convex_hull(std::move(corners)); corners.size() < 3) {
            return;
        }
        const Segment chord{in_plan(start.position), in_plan(end.position)};
        network_.map().visit(bounds_of(corners), [&](std::size_t index) {
            const RoadCell& cell = network_.map().cells()[index];
            Interval shares{1, 0};
            for (const Vec2& corner : overlap_with(corners, cell)) {
                const double share = share_nearest(corner, chord);
                const double road =
                    laid_station(network_.spine(cell.road), cell.distance_at(cell.share_at(corner)), Approach::leaving)
                        .position.y;
                if (std::abs(road - std::lerp(start.position.y, end.position.y, share)) <= greatest_step) {
                    shares = {std::min(shares.from, share), std::max(shares.to, share)};
                }
            }
            if (shares.from <= shares.to) {
                found.push_back({std::lerp(start.distance, end.distance, shares.from) - chord_sag,
                                 std::lerp(start.distance, end.distance, shares.to) + chord_sag});
            }
        });
    }

    const Network& network_;
    const Line& line_;
    const Offset& offset_;
    double side_;
    bool is_banked_;
    Vec2 span_{};  // Of the mesh, outward from the line.
    std::vector<Corner> corners_;
    std::vector<Probe> probes_;
};

}  // namespace

// A strip that must stop for another road stops where there is room for that road's strip too.
std::vector<Interval> stretches_on_roads(const Network& network, const Line& line, const Offset& offset,
                                         const Vec2& across) {
    std::vector<Interval> found;
    for (const double side : {1, -1}) {
        if (side == -offset.side) {
            continue;
        }
        const RoadSearch search(network, line, offset, across, side);
        const Stretches hits(line.curve(), search.hits(1));
        std::ranges::copy(hits.runs(), std::back_inserter(found));
        if (search.is_strip() && !hits.runs().empty()) {
            std::ranges::copy_if(Stretches(line.curve(), search.hits(2)).runs(), std::back_inserter(found),
                                 [&](const Interval& run) {
                                     return !hits.within({line.curve(), {run}}).runs().empty();
                                 });
        }
    }
    return found;
}

std::vector<Interval> carried_over(std::vector<Interval> stretches, const Line& outer, const Line& inner,
                                   double width) {
    std::ranges::copy(outer.bridges(), std::back_inserter(stretches));
    const auto carried = [&](const Interval& own) {
        const double from = outer.path_distance(own.from, Approach::arriving);
        const double to = outer.path_distance(own.to);
        return Interval{inner.line_distance(from),
                        inner.line_distance(to < from && outer.closed() ? to + outer.path().length() : to)};
    };
    std::vector<Interval> found;
    for (const Interval& own : Stretches(outer.curve(), stretches).runs()) {
        const bool is_whole = own.ring || own.length() >= outer.length();
        found.push_back(is_whole ? Interval{0, inner.length()} : carried(own));
        found.back().from = outer.closed() || own.from > 0 ? found.back().from : 0;
        found.back().to = outer.closed() || own.to < outer.length() ? found.back().to : inner.length();
    }
    for (const Kink& kink : outer.curve().kinks()) {
        if (const Interval skipped = carried({kink.distance, kink.distance});
            skipped.length() > 2 * longest_trimmed * width && skipped.length() < inner.length() - shortest_run) {
            found.push_back(skipped);
        }
    }
    return found;
}

}  // namespace splinecast
