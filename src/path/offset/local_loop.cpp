#include "path/offset/local_loop.hpp"

namespace splinecast {
namespace {

/// A factor on a claim's radius, since the path is only sampled and a leg's chord sags.
constexpr double room_margin = 1.05;

/// The spacing of claims along a leg, as a fraction of their radius, and the most that one leg gets.
constexpr double claim_spacing = 0.25;
constexpr double most_claims = 400;

/// A disc in which the line has no room: a point of the path, and the line's distance from it as seen along the axis.
struct Claim {
    Vec3 centre{};
    double radius = 0;
    std::size_t leg = 0;
};

std::vector<Claim> claims_beside(const OffsetTrace& trace, std::span<const Leg> loop, const Vec3& axis) {
    std::vector<Claim> claims;
    for (std::size_t i = 0; i < loop.size(); ++i) {
        if (loop[i].kind == Leg::Kind::beyond) {
            continue;
        }
        const auto claim_at = [&](double share) {
            const Vec3 centre = trace.path().at(std::lerp(loop[i].from, loop[i].to, share)).position;
            return Claim{centre,
                         glm::length(perpendicular_to(axis, glm::mix(loop[i].start, loop[i].end, share) - centre)), i};
        };
        const double length = loop[i].to - loop[i].from;
        const double strides =
            std::min(most_claims, std::floor(length / (claim_spacing * claim_at(0).radius + slightest_offset_gap)) + 1);
        for (int stride = 0; stride <= strides; ++stride) {
            claims.push_back(claim_at(stride / strides));
        }
    }
    return claims;
}

/// Whether the legs from `first` up to `end` lie wholly within other legs' claims. They run forward, with a backward
/// leg or an end of the loop on either side.
bool has_no_room(std::span<const Leg> loop, std::size_t first, std::size_t end, const std::vector<Claim>& claims,
                 const Vec3& axis) {
    const auto is_claimed = [&](const Vec3& point) {
        return std::ranges::any_of(claims, [&](const Claim& claim) {
            return (claim.leg < first || claim.leg >= end) &&
                   glm::length(perpendicular_to(axis, point - claim.centre)) <=
                       room_margin * claim.radius + slightest_offset_gap;
        });
    };
    return std::ranges::all_of(loop.subspan(first, end - first), [&](const Leg& leg) {
        return leg.kind != Leg::Kind::follows || std::ranges::all_of(std::array{0.0, 0.5, 1.0}, [&](double share) {
                   return is_claimed(glm::mix(leg.start, leg.end, share));
               });
    });
}

}  // namespace

bool is_local_loop(const OffsetTrace& trace, std::span<const Leg> loop, const Vec3& axis) {
    double backward = 0;
    double forward = 0;
    for (const Leg& leg : loop) {
        (leg.kind == Leg::Kind::backward ? backward : forward) += leg.length();
    }
    // In the loop inside a turn of up to 150°, the forward legs are at most this many times as long as the backward.
    constexpr double forward_per_backward = 4;
    if (forward <= forward_per_backward * backward) {
        return true;
    }
    // From the side, any two stretches at one height seem to cross.
    if (std::abs(axis.y) < 1 && glm::distance(loop.front().start, loop.back().end) > backward) {
        return false;
    }
    const std::vector<Claim> claims = claims_beside(trace, loop, axis);
    std::size_t first = 0;
    for (std::size_t end = 0; end <= loop.size(); ++end) {
        if (end == loop.size() || loop[end].kind == Leg::Kind::backward) {
            if (!has_no_room(loop, first, end, claims, axis)) {
                return false;
            }
            first = end + 1;
        }
    }
    return true;
}

}  // namespace splinecast
