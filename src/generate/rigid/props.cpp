#include "generate/rigid/props.hpp"

#include <utility>

#include "layout/posture.hpp"
#include "layout/variety/stance.hpp"

namespace splinecast {

Instance LaidProps::at(const Spot& spot) const {
    const PosedStation station = posed_station(line, {upright}, spot.distance, spot.approach);
    const Dice dice = picker.dice(spot.number);
    const double lift = ground ? line.lift_at(spot.distance) : 0;
    Vec3 position = station.position + y_axis * station.ground_level;
    if (variety.jitter_across != 0) {
        const double across = thrown(dice, Throw::across).within(variety.jitter_across);
        position += (ground ? level_left(station.forward) : station.left) * across;
        if (const auto under = ground ? ground->nearest(in_plan(position), position.y - lift) : std::nullopt) {
            position.y = under->height + lift;
        }
    }
    const double facing = line.is_turned() ? -1 : 1;
    return {line.path_distance(spot.distance, spot.approach),
            prop_pose(position, {station.left * facing, station.up, station.forward * facing}, meshes[spot.pick].get(),
                      variety, dice),
            0, lift};
}

std::vector<Interval> LaidProps::stretches_of(const std::function<bool(std::size_t)>& test) const {
    std::vector<Interval> stretches;
    bool is_within = false;
    for (std::size_t i = 0; i < spots.size(); ++i) {
        const bool was_within = std::exchange(is_within, test(i));
        if (is_within) {
            const double distance = line.path_distance(spots[i].distance, spots[i].approach);
            (was_within ? stretches.back() : stretches.emplace_back(Interval{distance})).to = distance;
        }
    }
    return stretches;
}

InstanceSet set_for(const LaidProps& props, const Chunking& chunking) {
    InstanceSet set{.part = Part::prop, .meshes = props.meshes, .count = props.spots.size(), .chunking = chunking};
    if (props.meshes.size() > 1) {
        std::ranges::transform(props.spots, std::back_inserter(set.picks), &Spot::pick);
    }
    return set;
}

}  // namespace splinecast
