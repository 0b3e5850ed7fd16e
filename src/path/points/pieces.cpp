#include "path/points/pieces.hpp"

#include <glm/mat3x3.hpp>

#include "path/frames/frames.hpp"
#include "path/points/landmarks.hpp"
#include "path/points/piece_shapes.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

/// Metres: a tenth of the accuracy that track pieces are given to.
constexpr double fit_tolerance = 1e-6;

/// Fractions of a closed track's length. A track that misses its start by less than the first was meant to meet it, and
/// its numbers were rounded. Up to the second, a closing span would be a tight tangle unless the start lies straight
/// ahead.
constexpr double rounding_share = 2e-4;
constexpr double knotting_share = 5e-3;

/// Headings that differ by less are taken as one.
constexpr double straight_ahead = radians(5);

/// How a knot should stand, which is turned into roll once the whole curve is known.
struct Stance {
    Vec3 up{};
    double bank = 0;
    double share = 0;  // The fraction of the way through the knot's track piece.
};

Vec3 level_heading(const Vec3& direction) {
    return unit_or({direction.x, 0, direction.z}, z_axis);
}

class Track {
public:
    Track(Knots knots, const PathDescription& description) : knots_(std::move(knots)), file_(description.file) {
        if (knots_.points.empty()) {
            knots_.points.emplace_back();
        }
        first_ = knots_.points.size() - 1;
        knots_.fitted.resize(knots_.points.size());
        if (!description.points.empty()) {
            take_heading(description.points.back(), description.interpolation);
        }
    }

    void add(const TrackPiece& piece) {
        const PieceShape shape = shape_of(piece);
        const std::size_t first = knots_.points.size() - 1;
        const Vec3 start = knots_.points.back().position;
        const glm::dmat3 axes(glm::cross(y_axis, heading_), y_axis, heading_);
        for (const auto& [to, cubic] : fitted(shape, least_spans(piece))) {
            knots_.points.back().out = axes * cubic.out;
            knots_.points.push_back({.position = start + axes * cubic.end,
                                     .in = axes * cubic.in,
                                     .out = axes * -cubic.in,
                                     .scale = knots_.points.back().scale});
            stances_.push_back({axes * shape.up(to), shape.bank(to), to});
        }
        if (!piece.name.empty()) {
            add_names(knots_.points[first], {piece.name});
            add_names(knots_.points.back(), {piece.name + std::string(end_suffix)});
        }
        knots_.fitted.resize(knots_.points.size(), true);
        knots_.fitted.back() = false;
        pieces_.push_back({piece.type, stances_.size()});
        heading_ = level_heading(turned_about(y_axis, heading_, shape.heading));
    }

    Knots finish(bool closed, bool may_close, bool keeps_first_handle) && {
        const bool meets =
            may_close &&
            (closed ? bend_to_start() : same_place(knots_.points.back().position, knots_.points.front().position));
        if (meets) {
            knots_.points.back().position = knots_.points.front().position;
            knots_.points.front().in = knots_.points.back().in;
            add_names(knots_.points.front(), knots_.points.back().names);
            knots_.points.pop_back();
        } else if (closed) {
            join_end_to_start(keeps_first_handle);
        }
        knots_.fitted.resize(knots_.points.size(), true);
        knots_.closed = closed || meets;
        set_rolls();
        return std::move(knots_);
    }

private:
    struct Laid {
        PieceType type;
        std::size_t end;  // The index just past its last entry in `stances_`.
    };

    /// Track pieces start level, so an automatic handle at the last point is levelled to meet them with no kink.
    void take_heading(const PathPoint& given, Interpolation interpolation) {
        PathPoint& last = knots_.points.back();
        const Vec3 out = given.out.value_or(-given.in.value_or(Vec3(0)));
        heading_ = level_heading(out != Vec3(0) || first_ == 0 ? out : spans_of(knots_).back().tangent(1));
        if (!given.in && !given.out && interpolation != Interpolation::bezier) {
            last.in = heading_ * -glm::length(last.in.value_or(Vec3(0)));
        }
    }

    [[nodiscard]] std::vector<FittedSpan> fitted(const PieceShape& shape, double least) const {
        constexpr double same_break = 1e-9;
        std::vector<FittedSpan> spans;
        double from = 0;
        for (const double to : shape.breaks) {
            const auto parts = static_cast<std::size_t>(to - from > same_break ? std::ceil((to - from) * least) : 0);
            const auto stop = [&](std::size_t i) {
                return std::lerp(from, to, static_cast<double>(i) / static_cast<double>(parts));
            };
            for (std::size_t i = 0; i < parts; ++i) {
                fit_spans(shape.trace, stop(i), stop(i + 1), fit_tolerance, spans);
                check_point_count(static_cast<double>(knots_.points.size() + spans.size()), file_);
            }
            from = parts > 0 ? to : from;
        }
        return spans;
    }

    /// If the end only just misses the start, the miss is spread along the track pieces. True if it was.
    bool bend_to_start() {
        const std::span<PathPoint> points = std::span(knots_.points).subspan(first_);
        std::vector<double> along{0};
        for (std::size_t i = 1; i < points.size(); ++i) {
            along.push_back(along.back() + glm::distance(points[i - 1].position, points[i].position));
        }
        const Vec3 miss = knots_.points.front().position - points.back().position;
        const Vec3 first_direction = spans_of(knots_).front().tangent(0);
        const bool is_ahead =
            std::max(angle_between(heading_, miss), angle_between(miss, first_direction)) < straight_ahead;
        if (glm::length(miss) > along.back() * (is_ahead ? rounding_share : knotting_share)) {
            return false;
        }
        for (std::size_t i = 1; i < points.size(); ++i) {
            const Vec3 drift = miss * ease_rate(along[i] / along.back()) / along.back();
            const Vec3 in = points[i].in.value_or(Vec3(0));
            const Vec3 out = points[i].out.value_or(Vec3(0));
            points[i].position += miss * ease(along[i] / along.back());
            points[i].in = in - drift * glm::length(in);
            points[i].out = out + drift * glm::length(out);
        }
        if (angle_between(heading_, first_direction) < straight_ahead) {
            points.back().in = first_direction * -glm::length(points.back().in.value_or(Vec3(0)));
        }
        return true;
    }

    void join_end_to_start(bool keeps_first_handle) {
        const Vec3 start = knots_.points.front().position;
        const Vec3 arriving = spans_of(knots_).front().tangent(0);
        const Vec3 chord = start - knots_.points.back().position;
        const Vec3 along = glm::normalize(chord);
        constexpr double in_line = 0.9;
        const Vec2 cosines(glm::dot(heading_, along), glm::dot(arriving, along));
        if (std::min(cosines.x, cosines.y) < -in_line && std::min(std::abs(cosines.x), std::abs(cosines.y)) > in_line) {
            // One span would double back on itself, so the track goes round by a point to the side.
            const Vec3 aside = start - chord / 2.0 + glm::cross(y_axis, heading_) * glm::length(chord) / 2.0;
            const Cubic span = arc_like_span(knots_.points.back().position, heading_, aside, along);
            knots_.points.back().out = span.out;
            knots_.points.push_back({.position = aside, .in = span.in, .scale = knots_.points.back().scale});
            heading_ = along;
        }
        const Cubic span = arc_like_span(knots_.points.back().position, heading_, start, arriving);
        knots_.points.back().out = span.out;
        if (!keeps_first_handle) {
            knots_.points.front().in = span.in;
        }
    }

    /// Degrees from the level frame to each stance, each the short way round from the last. The first is the start's.
    [[nodiscard]] std::vector<double> turns_from_level() const {
        constexpr double rounding = 1e-7;
        const Curve curve = curve_through(knots_, file_);
        const Frames frames(curve, FrameMode::level, up_keys(knots_, curve, file_));
        std::vector<double> turns;
        for (std::size_t i = 0; i <= stances_.size(); ++i) {
            const CurvePlace place =
                curve.locate(curve.knot_distances()[first_ + i], i == 0 ? Approach::leaving : Approach::arriving);
            const Vec3 forward = curve.tangent(place);
            const Vec3 wanted = glm::cross(i == 0 ? y_axis : stances_[i - 1].up, forward);
            const double turn = degrees(angle_about(forward, frames.at(curve, place, forward, Vec3(0)).left, wanted));
            const double previous = i == 0 ? 0 : turns.back();
            const double unwrapped = turn + whole_turns(previous - turn);
            turns.push_back(std::abs(unwrapped - whole_turns(unwrapped)) < rounding ? whole_turns(unwrapped)
                                                                                    : unwrapped);
        }
        return turns;
    }

    void set_rolls() {
        constexpr double near_enough = 45;
        std::vector<double> turns = turns_from_level();
        const double start_roll = rolls_of(knots_.points)[first_];
        const double laps = whole_turns(start_roll - turns[0]);
        // The last given point's own lean, which fades over the first track piece.
        const double left_over = start_roll - turns[0] - laps;
        std::size_t first = 0;
        for (const auto& [type, end] : pieces_) {
            // The level frame goes through an ordinary loop by itself, and stays exactly level at its foot and top.
            const auto own = std::span(turns).subspan(first + 1, end - first);
            if (type == PieceType::loop &&
                std::ranges::all_of(own, [&](double turn) { return std::abs(turn - turns[first]) < near_enough; })) {
                std::ranges::fill(own, turns[first]);
            }
            for (std::size_t i = first; i < end; ++i) {
                const double roll = turns[i + 1] + laps + stances_[i].bank +
                                    (first == 0 ? left_over * (1 - ease(stances_[i].share)) : 0);
                (first_ + 1 + i < knots_.points.size() ? knots_.points[first_ + 1 + i].roll : knots_.closing_roll) =
                    roll;
            }
            first = end;
        }
    }

    Knots knots_;
    std::string file_;
    std::size_t first_ = 0;  // The index of the knot that the track pieces start at.
    Vec3 heading_ = z_axis;
    std::vector<Stance> stances_;  // One for each knot after `first_`.
    std::vector<Laid> pieces_;
};

}  // namespace

Knots with_pieces(Knots knots, const PathDescription& description, std::optional<bool> closed) {
    auto least_points = static_cast<double>(knots.points.size());
    for (const TrackPiece& piece : description.pieces) {
        least_points += least_spans(piece);
    }
    check_point_count(least_points, description.file);
    Track track(std::move(knots), description);
    for (const TrackPiece& piece : description.pieces) {
        track.add(piece);
    }
    return std::move(track).finish(closed.value_or(description.closed), closed.value_or(true),
                                   !description.points.empty() && description.points.front().in);
}

}  // namespace splinecast
