#include "path/spline/splicing.hpp"

#include "path/spline/shaping.hpp"

namespace splinecast {
namespace {

/// The knots of one part, in the direction of the whole, and each with its width if the part has any.
Knots knots_of(const Splice& splice) {
    const Spline& spline = *splice.spline;
    Knots knots = shaped_knots(with_options(*splice.description, spline.options()), spline.options());
    const std::vector<double> rolls = rolls_of(knots.points);
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        PathPoint& point = knots.points[i];
        point.width = spline.width_at(spline.curve().knot_distances()[i]);
        point.roll = splice.is_reversed ? -rolls[i] : rolls[i];
        if (splice.is_reversed) {
            std::swap(point.in, point.out);
            point.width = point.width ? std::optional(Vec2(point.width->y, point.width->x)) : std::nullopt;
        }
    }
    if (splice.is_reversed) {
        std::ranges::reverse(knots.points);
    }
    return knots;
}

/// Adds a point `reach` from one end of a part, with the part's own width unless another is given. The points between
/// it and that end lose theirs.
void add_width_point(std::vector<PathPoint>& points, bool at_end, double reach, const std::optional<Vec2>& width) {
    const Curve curve(spans_of({points}), false);
    const std::vector<double>& knots = curve.knot_distances();
    const double distance = at_end ? curve.length() - reach : reach;
    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(knots, distance) - knots.begin());
    const double share = (distance - knots[next - 1]) / (knots[next] - knots[next - 1]);
    PathPoint& before = points[next - 1];
    PathPoint& after = points[next];
    const bool is_straight = *before.out == Vec3(0) && *after.in == Vec3(0);
    const Cubic span = is_straight ? Cubic::line(before.position, after.position)
                                   : Cubic{before.position, *before.out, *after.in, after.position};
    constexpr double least_share = 0.01;
    const auto [first, second] = span.split(std::clamp(share, least_share, 1 - least_share));
    PathPoint added{
        .position = first.end, .in = first.in, .out = second.out, .roll = std::lerp(*before.roll, *after.roll, share)};
    if (before.scale || after.scale) {
        added.scale = glm::mix(before.scale.value_or(Vec2(1)), after.scale.value_or(Vec2(1)), share);
    }
    const Vec2 own = before.width && after.width ? glm::mix(*before.width, *after.width, share)
                                                 : before.width.value_or(after.width.value_or(Vec2(0)));
    added.width = width.value_or(own);
    before.out = first.out;
    after.in = second.in;
    for (PathPoint& point : at_end ? std::span(points).subspan(next) : std::span(points).first(next)) {
        point.width.reset();
    }
    points.insert(points.begin() + static_cast<std::ptrdiff_t>(next), added);
}

/// Metres. A shorter change of width bends the edge too tightly for a pavement.
constexpr double shortest_ease = 2;

/// How far from a joint a road of this width is sheared by the mitre there.
double mitre_length(const std::vector<PathPoint>& before, const std::vector<PathPoint>& after, double width) {
    constexpr double slightest_corner = radians(15);
    constexpr double sharpest_corner = radians(135);
    const double turn = angle_between(spans_of({before}).back().tangent(1), spans_of({after}).front().tangent(0));
    return turn > slightest_corner ? width * std::tan(std::min(turn, sharpest_corner) / 2) : 0;
}

/// A hold parts an ease in two, and a part that is both short and much the shorter is not worth its bends.
Vec2 room_beyond(const Vec2& held, const Vec2& room) {
    const Vec2 left = room - held;
    const double least = held == Vec2(0) ? 0 : std::min(shortest_ease, std::max(left.x, left.y) / 2);
    return left * Vec2(glm::greaterThanEqual(left, Vec2(least)));
}

/// Shares a length between the two sides of a joint: half each, and what one has no room for to the other.
Vec2 shared_between(double length, const Vec2& room) {
    const Vec2 half = glm::min(room, length / 2);
    return glm::min(room, length - Vec2(half.y, half.x));
}

/// How a width eases on each side of a joint, at one slope. A mitre is only true where the width is steady, so round a
/// corner it is held.
class WidthEase {
public:
    WidthEase(const std::vector<PathPoint>& before, const std::vector<PathPoint>& after, const Vec2& part_lengths) {
        constexpr double length_per_step = 10;  // For each metre that an edge moves.
        constexpr double least_step = 1e-3;
        constexpr double most_of_part = 0.45;
        constexpr double most_held = 2.0 / 3;
        const std::optional<Vec2>& first = before.back().width;
        const std::optional<Vec2>& second = after.front().width;
        if (!first || !second) {
            return;
        }
        const double step = std::max(std::abs(first->x - second->x), std::abs(first->y - second->y));
        if (step <= least_step) {
            return;
        }
        const Vec2 room = most_of_part * part_lengths;
        const Vec2 mean = (*first + *second) / 2.0;
        const double mitre = mitre_length(before, after, mean.x + mean.y);
        held_ = glm::min(room, std::min(mitre, most_held * std::max(room.x, room.y)));
        eased_ = shared_between(std::max(shortest_ease, length_per_step * step), room_beyond(held_, room));
        at_joint_ = glm::mix(*first, *second, eased_.x / (eased_.x + eased_.y));
    }

    void apply(std::vector<PathPoint>& points, bool at_end) const {
        const int side = at_end ? 0 : 1;
        if (eased_[side] > 0) {
            add_width_point(points, at_end, held_[side] + eased_[side], std::nullopt);
        }
        if (held_[side] > 0) {
            add_width_point(points, at_end, held_[side], at_joint_);
        }
    }

private:
    Vec2 at_joint_{};
    Vec2 held_{};   // Lengths before and after the joint.
    Vec2 eased_{};  // Lengths beyond those.
};

void ease_widths(std::vector<Knots>& parts, std::span<const Splice> splices, bool is_ring) {
    std::vector<WidthEase> eases;
    for (std::size_t i = 0; i + (is_ring ? 0 : 1) < parts.size(); ++i) {
        const std::size_t next = (i + 1) % parts.size();
        eases.emplace_back(parts[i].points, parts[next].points,
                           Vec2(splices[i].spline->length(), splices[next].spline->length()));
    }
    for (std::size_t i = 0; i < eases.size(); ++i) {
        eases[i].apply(parts[i].points, true);
        eases[i].apply(parts[(i + 1) % parts.size()].points, false);
    }
}

PathPoint joint_of(const PathPoint& arriving, PathPoint leaving) {
    leaving.position = (arriving.position + leaving.position) / 2.0;
    leaving.in = arriving.in;
    leaving.corner = leaving.corner || arriving.corner;
    leaving.roll = *arriving.roll + std::remainder(*leaving.roll - *arriving.roll, full_turn_degrees) / 2;
    leaving.width = leaving.width ? leaving.width : arriving.width;
    leaving.scale = leaving.scale ? leaving.scale : arriving.scale;
    leaving.up = leaving.up ? leaving.up : arriving.up;
    return leaving;
}

}  // namespace

Path spliced_path(std::span<const Splice> splices, bool is_ring, const Spline& leader) {
    std::vector<Knots> parts;
    std::ranges::transform(splices, std::back_inserter(parts), knots_of);
    ease_widths(parts, splices, is_ring);
    Knots whole{.points = {parts.front().points.front()}, .closed = is_ring, .linear_roll = parts.front().linear_roll};
    std::vector<std::size_t> joints{0};
    for (const Knots& part : parts) {
        whole.points.back() = joint_of(whole.points.back(), part.points.front());
        whole.points.insert(whole.points.end(), part.points.begin() + 1, part.points.end());
        joints.push_back(whole.points.size() - 1);
    }
    if (is_ring) {
        whole.points.front() = joint_of(whole.points.back(), whole.points.front());
        whole.points.pop_back();
    }
    const std::string& file = splices.front().description->file;
    const Curve curve = curve_through(whole, file);
    const auto landmarks = std::make_shared<Landmarks>(curve);
    std::vector<PathPart> listed;
    for (std::size_t i = 0; i < splices.size(); ++i) {
        const Spline& own = *splices[i].spline;
        const double from = curve.knot_distances()[joints[i]];
        const double to = curve.knot_distances()[joints[i + 1]];
        splices[i].is_reversed ? landmarks->append(own.landmarks(), own.curve(), to, from)
                               : landmarks->append(own.landmarks(), own.curve(), from, to);
        listed.emplace_back(own.parts().front()).from = from;
    }
    whole.landmarks = landmarks;
    return Path(std::make_shared<const Spline>(whole, leader.frame_mode(), leader.options(), file, leader.name(),
                                               std::move(listed)));
}

}  // namespace splinecast
