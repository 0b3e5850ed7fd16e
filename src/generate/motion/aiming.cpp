#include "generate/motion/aiming.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"

namespace splinecast {
namespace {

/// A stretch where the line of sight comes within the first of these angles of the up axis is eased, for as long as it
/// is within the second.
const double in_line_sine = std::sin(radians(3));
const double near_line_sine = std::sin(radians(20));

struct Aim {
    Vec3 forward{};
    Vec3 left{};
    double sine = 0;  // The sine of the angle from `forward` to up. Less where up shrinks between opposite keys.
};

constexpr double nearest_target = 1e-9;

/// An eye that passes through its target would face the other way in one frame. It turns about over half a second.
void ease_about_turns(const std::vector<Sight>& sights, double fps, std::vector<Aim>& aims) {
    const auto reach = static_cast<std::size_t>(std::max(1.0, fps / 4));
    for (std::size_t i = 1; i < aims.size(); ++i) {
        if (angle_between(aims[i - 1].forward, aims[i].forward) < sharpest_mitre) {
            continue;
        }
        const std::size_t first = i - 1 - std::min(i - 1, reach);
        const std::size_t last = std::min(aims.size() - 1, i + reach);
        const Vec3 from = aims[first].forward;
        const Vec3 across = glm::cross(from, aims[last].forward);
        const Vec3 axis = glm::length(across) > in_line_sine
                              ? glm::normalize(across)
                              : unit_or(perpendicular_to(from, sights[first].up), level_left(from));
        const double angle = std::abs(angle_about(axis, from, aims[last].forward));
        for (i = first + 1; i < last; ++i) {
            aims[i].forward = glm::normalize(turned_about(
                axis, from, angle * ease(static_cast<double>(i - first) / static_cast<double>(last - first))));
        }
    }
}

std::vector<Aim> plain_aims(const std::vector<Sight>& sights, double fps) {
    std::vector<Aim> aims;
    aims.reserve(sights.size());
    for (const Sight& sight : sights) {
        const Vec3 last = aims.empty() ? -z_axis : aims.back().forward;
        aims.push_back({glm::length(sight.toward) > nearest_target ? glm::normalize(sight.toward) : last});
    }
    ease_about_turns(sights, fps, aims);
    for (std::size_t i = 0; i < aims.size(); ++i) {
        const Vec3 left = glm::cross(sights[i].up, aims[i].forward);
        aims[i].sine = glm::length(left);
        aims[i].left = aims[i].sine > nearest_target ? left / aims[i].sine : level_left(aims[i].forward);
    }
    return aims;
}

/// Carries the first aim's left vector through the rest with no twist. Returns the angle by which it misses the last
/// aim's own.
template <typename Iterator>
double carry_left(const Iterator& first, const Iterator& end) {
    const Vec3 wanted = (end - 1)->left;
    for (Iterator aim = first + 1; aim != end; ++aim) {
        aim->left = carry_round_kink((aim - 1)->left, (aim - 1)->forward, aim->forward);
    }
    return angle_about((end - 1)->forward, (end - 1)->left, wanted);
}

/// Eases the left vectors through a stretch. `aims` also holds the frame on either side of it, where there is one.
void ease_through(std::span<Aim> aims) {
    const auto is_sound = [](const Aim& aim) { return aim.sine >= in_line_sine; };
    if (!is_sound(aims.front()) && is_sound(aims.back())) {
        carry_left(aims.rbegin(), aims.rend());
        return;
    }
    const double miss = carry_left(aims.begin(), aims.end());
    for (std::size_t i = 1; i < aims.size() && is_sound(aims.back()); ++i) {
        const double share = static_cast<double>(i) / static_cast<double>(aims.size() - 1);
        aims[i].left = turned_about(aims[i].forward, aims[i].left, miss * ease(share));
    }
}

/// Where a player puts a node at this time: between two frames on the line that joins them, and still before and after.
Vec3 position_at(const std::vector<Motion::Moment>& moments, double time) {
    const auto next = std::ranges::upper_bound(moments.begin() + 1, moments.end() - 1, time, {}, &Motion::Moment::time);
    const Motion::Moment& last = *(next - 1);
    return glm::mix(last.position, next->position, std::clamp((time - last.time) / (next->time - last.time), 0.0, 1.0));
}

}  // namespace

void aim_moments(const std::vector<Sight>& sights, const AnimateOptions& options,
                 std::vector<Motion::Moment>& moments) {
    std::vector<Aim> aims = plain_aims(sights, options.fps);
    const auto is_clear = [](const Aim& aim) { return aim.sine >= near_line_sine; };
    for (auto first = aims.begin(); first != aims.end();) {
        first = std::find_if_not(first, aims.end(), is_clear);
        const auto end = std::find_if(first, aims.end(), is_clear);
        if (std::any_of(first, end, [](const Aim& aim) { return aim.sine < in_line_sine; })) {
            ease_through({first == aims.begin() ? first : first - 1, end == aims.end() ? end : end + 1});
        }
        first = end;
    }
    for (std::size_t i = 0; i < aims.size(); ++i) {
        moments[i].rotation = rotation_facing(aims[i].forward, aims[i].left, options);
    }
}

void look_at_target(const AnimateOptions& options, std::vector<Motion::Moment>& moments) {
    const Layer* target = std::get_if<Layer>(&options.look_at);
    const Vec3* point = std::get_if<Vec3>(&options.look_at);
    if (target == nullptr && point == nullptr) {
        return;
    }
    if (target != nullptr && !target->plan().motion) {
        throw Error(fmt::format("{} does not move, so it cannot be followed; look at a point instead", target->name()));
    }
    std::vector<Sight> sights;
    for (const Motion::Moment& moment : moments) {
        const Vec3 seen = point != nullptr ? *point : position_at(target->plan().motion->moments, moment.time);
        check_finite("the point to look at", {seen.x, seen.y, seen.z});
        sights.push_back({seen - moment.position, y_axis});
    }
    aim_moments(sights, options, moments);
}

}  // namespace splinecast
