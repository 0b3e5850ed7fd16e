#include "path/points/piece_shapes.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "path/curve/quadrature.hpp"

namespace splinecast {
namespace {

using Rule = PieceKey::Rule;

constexpr double degrees_per_span = 15;

/// A corkscrew's roll is known only at its points, so they are close together.
constexpr double spans_per_screw = 64;

constexpr PieceKey length_key{"length", &TrackPiece::length, Rule::above_zero};
constexpr PieceKey radius_key{"radius", &TrackPiece::radius, Rule::above_zero};
constexpr PieceKey shift_key{"shift", &TrackPiece::shift};
constexpr std::array straight_keys{length_key};
constexpr std::array turn_keys{PieceKey{"angle", &TrackPiece::angle, Rule::not_zero, true, false}, radius_key,
                               PieceKey{"rise", &TrackPiece::rise, Rule::any, false},
                               PieceKey{"bank", &TrackPiece::bank, Rule::any, false, false},
                               PieceKey{"transition", &TrackPiece::transition, Rule::zero_or_more, false}};
constexpr std::array slope_keys{length_key, PieceKey{"rise", &TrackPiece::rise}};
constexpr std::array s_bend_keys{length_key, shift_key};
constexpr std::array loop_keys{PieceKey{"height", &TrackPiece::height, Rule::above_zero}, shift_key};
constexpr std::array corkscrew_keys{length_key, radius_key,
                                    PieceKey{"turns", &TrackPiece::turns, Rule::whole_not_zero, false, false}};

/// What the rule asks for, or nothing if the value keeps it.
std::string_view breach_of(Rule rule, double value) {
    switch (rule) {
        case Rule::above_zero:
            return value > 0 ? "" : "a number above 0";
        case Rule::zero_or_more:
            return value >= 0 ? "" : "0 or more";
        case Rule::not_zero:
            return value != 0 ? "" : "a number other than 0";
        case Rule::whole_not_zero:
            return value != 0 && value == std::floor(value) ? ""
                                                            : "a whole number other than 0, so that it ends upright";
        default:
            return "";
    }
}

/// Goes from 0 to 1 at a steady rate, which it eases into and out of over the fraction `easing` at each end.
struct Ramp {
    double easing;

    [[nodiscard]] double rate(double u) const {
        return ease(std::min(1.0, std::min(u, 1 - u) / easing)) / (1 - easing);
    }

    [[nodiscard]] double at(double u) const {
        if (u > 0.5) {
            return 1 - at(1 - u);
        }
        const double eased = std::min(1.0, u / easing);
        return (easing * eased * eased * eased * (1 - eased / 2) + std::max(0.0, u - easing)) / (1 - easing);
    }
};

/// A plane curve of length 1 whose curvature rises evenly, holds, and falls evenly: clothoid, arc, clothoid.
/// A place is (aside, ahead).
class EasedArc {
public:
    EasedArc(double angle, double transition) : angle_(angle), transition_(transition), stops_{0} {
        for (const double end : {transition, 1 - transition, 1.0}) {
            const double start = stops_.back();
            const auto parts =
                static_cast<std::size_t>(std::ceil(2 * (end - start) * degrees(std::abs(angle)) / degrees_per_span));
            for (std::size_t i = 1; i <= parts; ++i) {
                const double stop = std::lerp(start, end, static_cast<double>(i) / static_cast<double>(parts));
                places_.push_back(place(stop));
                stops_.push_back(stop);
            }
        }
    }

    [[nodiscard]] double heading(double u) const {
        if (u > 0.5) {
            return angle_ - heading(1 - u);
        }
        return angle_ * (u < transition_ ? u * u / (2 * transition_) : u - transition_ / 2) / (1 - transition_);
    }

    [[nodiscard]] Vec2 direction(double u) const { return {std::sin(heading(u)), std::cos(heading(u))}; }

    [[nodiscard]] Vec2 place(double u) const {
        const auto last =
            static_cast<std::size_t>(std::upper_bound(stops_.begin() + 1, stops_.end(), u) - stops_.begin() - 1);
        return places_[last] + integrate([&](double v) { return direction(v); }, stops_[last], u);
    }

private:
    double angle_;
    double transition_;
    std::vector<double> stops_;
    std::vector<Vec2> places_{Vec2(0)};
};

PieceShape upright(Trace trace) {
    return {std::move(trace), [](double) { return y_axis; }, [](double) { return 0.0; }, {1}};
}

PieceShape eased_line(double length, const Vec3& aside) {
    return upright([=](double u) {
        return TracePoint{z_axis * length * u + aside * ease(u), z_axis * length + aside * ease_rate(u)};
    });
}

PieceShape turn(const TrackPiece& piece) {
    const double length = piece.radius * radians(std::abs(piece.angle)) + piece.transition;
    const double transition = std::min(0.5, piece.transition / length);
    const EasedArc plan(radians(piece.angle), transition);
    const Ramp climb{std::min(0.5, piece.radius * pi / 2 / length)};  // Eased over a quarter circle at most.
    PieceShape shape = upright([=](double u) {
        const Vec2 place = plan.place(u) * length;
        const Vec2 velocity = plan.direction(u) * length;
        return TracePoint{{place.x, piece.rise * climb.at(u), place.y},
                          {velocity.x, piece.rise * climb.rate(u), velocity.y}};
    });
    const double banking = transition > 0 ? transition : 1.0 / 4;
    shape.bank = [=](double u) {
        return (piece.angle > 0 ? -piece.bank : piece.bank) * ease(std::min(1.0, std::min(u, 1 - u) / banking));
    };
    shape.breaks = {banking, 1 - banking, 1};
    if (piece.rise != 0) {
        shape.breaks.insert(shape.breaks.end(), {climb.easing, 1 - climb.easing});
        std::ranges::sort(shape.breaks);
    }
    shape.heading = radians(std::remainder(piece.angle, full_turn_degrees));
    return shape;
}

PieceShape loop(const TrackPiece& piece) {
    const EasedArc side(full_turn, 0.5);
    const double length = piece.height / side.place(0.5).x;
    PieceShape shape = upright([=](double u) {
        const Vec2 place = side.place(u) * length;
        const Vec2 velocity = side.direction(u) * length;
        return TracePoint{{piece.shift * ease(u), place.x, place.y},
                          {piece.shift * ease_rate(u), velocity.x, velocity.y}};
    });
    shape.up = [=](double u) { return Vec3(0, side.direction(u).y, -side.direction(u).x); };
    shape.breaks = {0.5, 1};
    return shape;
}

PieceShape corkscrew(const TrackPiece& piece) {
    const Ramp winding{1 / (3 * std::abs(piece.turns))};
    const auto toward_axis = [=](double u) {
        const double angle = full_turn * std::remainder(piece.turns * winding.at(u), 1);
        return Vec3(-std::sin(angle), std::cos(angle), 0);
    };
    PieceShape shape = upright([=](double u) {
        const Vec3 up = toward_axis(u);
        const double speed = piece.radius * full_turn * piece.turns * winding.rate(u);
        return TracePoint{(y_axis - up) * piece.radius + z_axis * piece.length * u,
                          glm::cross(up, z_axis) * speed + z_axis * piece.length};
    });
    shape.up = toward_axis;
    shape.breaks = {winding.easing, 1 - winding.easing, 1};
    return shape;
}

}  // namespace

std::span<const PieceKey> keys_of(PieceType type) {
    return std::to_array<std::span<const PieceKey>>(
               {straight_keys, turn_keys, slope_keys, s_bend_keys, loop_keys, corkscrew_keys})
        .at(static_cast<std::size_t>(type));
}

void check_piece(const TrackPiece& piece, const Location& place) {
    const auto place_of = [&](std::string_view key) {
        return Location{place.file, 0, fmt::format("{}.{}", place.key, key)};
    };
    for (const PieceKey& key : keys_of(piece.type)) {
        const double value = piece.*key.member;
        if (!(std::abs(value) <= limits::coordinate)) {
            throw Error(place_of(key.name),
                        fmt::format("{} is past the limit of ±{:g}; check the units", value, limits::coordinate));
        }
        if (const std::string_view wanted = breach_of(key.rule, value); !wanted.empty()) {
            throw Error(place_of(key.name), fmt::format("{} will not do; give {}", value, wanted));
        }
    }
    constexpr double rounding = 1 + 1e-9;
    if (const double longest = piece.radius * radians(std::abs(piece.angle));
        piece.type == PieceType::turn && piece.transition > longest * rounding) {
        throw Error(
            place_of("transition"),
            fmt::format(
                "two transitions of {} m would turn further than the angle; give at most {:.6g}, or a larger radius",
                piece.transition, longest));
    }
}

double least_spans(const TrackPiece& piece) {
    switch (piece.type) {
        case PieceType::turn:
            return std::ceil(std::abs(piece.angle) / degrees_per_span);
        case PieceType::loop:
            return 2 * full_turn_degrees / degrees_per_span;
        case PieceType::corkscrew:
            return std::abs(piece.turns) * spans_per_screw;
        default:
            return 1;
    }
}

PieceShape shape_of(const TrackPiece& piece) {
    switch (piece.type) {
        case PieceType::turn:
            return turn(piece);
        case PieceType::slope:
            return eased_line(piece.length, y_axis * piece.rise);
        case PieceType::s_bend:
            return eased_line(piece.length, x_axis * piece.shift);
        case PieceType::loop:
            return loop(piece);
        case PieceType::corkscrew:
            return corkscrew(piece);
        default:
            return eased_line(piece.length, Vec3(0));
    }
}

}  // namespace splinecast
