#include "generate/sways.hpp"

#include <algorithm>

namespace splinecast {

Sways::Sways(std::span<const Mitre> greater, std::span<const Mitre> slight) {
    std::ranges::for_each(slight, [&](const Mitre& mitre) { add(greater, mitre); });
}

void Sways::add(std::span<const Mitre> greater, const Mitre& slight) {
    const auto next = std::ranges::upper_bound(greater, slight.distance, {}, &Mitre::distance);
    const double since = next == greater.begin() ? infinity : slight.distance - (next - 1)->distance;
    const double until = next == greater.end() ? infinity : next->distance - slight.distance;
    const double left_behind = since < infinity ? (next - 1)->leaving.reach - since : 0;
    const double left_ahead = until < infinity ? next->arriving.reach - until : 0;
    if (std::max(left_behind, left_ahead) <= 0) {
        return;
    }
    const Mitre& corner = left_behind > left_ahead ? *(next - 1) : *next;
    // A kink in the corner's own plane stops its lean instead, in a trimmed zone.
    constexpr double in_plane_cosine = 0.7;
    if (std::abs(glm::dot(unit_or(corner.turn, Vec3(0)), unit_or(slight.turn, Vec3(0)))) < in_plane_cosine) {
        const double depth =
            (left_behind > left_ahead ? corner.leaving : corner.arriving).reach / Mitre::reach_per_depth;
        sways_.push_back({slight.distance, slight.swerve, std::min(depth, since), std::min(depth, until)});
        longest_ = std::max(longest_, depth);
    }
}

std::span<const Sways::Sway> Sways::near(double from, double to) const {
    return {std::ranges::lower_bound(sways_, from - longest_, {}, &Sway::distance),
            std::ranges::upper_bound(sways_, std::max(from, to) + longest_, {}, &Sway::distance)};
}

Vec3 Sways::at(double distance, Approach approach) const {
    Vec3 sum(0);
    for (const Sway& sway : near(distance, distance)) {
        const double past = distance - sway.distance;
        const bool is_after = past > 0 || (past == 0 && approach == Approach::leaving);
        const double share = is_after ? std::min(0.0, past - sway.after) : std::max(0.0, past + sway.before);
        sum += sway.swerve * (share / (sway.before + sway.after));
    }
    return sum;
}

void Sways::append_ends(double from, double to, std::vector<double>& distances) const {
    for (const Sway& sway : near(from, to)) {
        std::ranges::copy_if(std::array{sway.distance - sway.before, sway.distance + sway.after},
                             std::back_inserter(distances), [=](double end) { return end > from && end < to; });
    }
}

}  // namespace splinecast
