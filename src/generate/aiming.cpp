#include "generate/aiming.hpp"

namespace splinecast {
namespace {

/// A stretch that comes within the first of these angles of being in line is eased, for as long as it is within the
/// second.
const double in_line_sine = std::sin(radians(3));
const double near_line_sine = std::sin(radians(20));

struct Aim {
    Vec3 forward{};
    Vec3 left{};
    double sine = 0;  // Of the angle between `forward` and up.
};

std::vector<Aim> plain_aims(const std::vector<Sight>& sights) {
    constexpr double nearest_target = 1e-9;
    std::vector<Aim> aims;
    aims.reserve(sights.size());
    for (const auto& [toward, up] : sights) {
        const Vec3 last = aims.empty() ? -z_axis : aims.back().forward;
        const Vec3 forward = glm::length(toward) > nearest_target ? glm::normalize(toward) : last;
        const Vec3 left = glm::cross(unit_or(up, Vec3(0)), forward);
        aims.push_back({forward, glm::length(left) > nearest_target ? glm::normalize(left) : level_left(forward),
                        glm::length(left)});
    }
    return aims;
}

/// Carries the first's left through the rest with no twist. Gives the turn by which that misses the last's own.
template <typename Iterator>
double carry_left(Iterator first, Iterator end) {
    const Vec3 wanted = (end - 1)->left;
    for (Iterator aim = first + 1; aim != end; ++aim) {
        aim->left = carry_round_kink((aim - 1)->left, (aim - 1)->forward, aim->forward);
    }
    return angle_about((end - 1)->forward, (end - 1)->left, wanted);
}

/// The span holds a frame on either side of the stretch, where there is one.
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

}  // namespace

void aim_moments(const std::vector<Sight>& sights, const AnimateOptions& options,
                 std::vector<Motion::Moment>& moments) {
    std::vector<Aim> aims = plain_aims(sights);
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

}  // namespace splinecast
