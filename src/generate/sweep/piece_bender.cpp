#include "generate/sweep/piece_bender.hpp"

#include "generate/bend/slice_map_span.hpp"
#include "mesh/grounding.hpp"

namespace splinecast {
namespace {

/// With fewer slices, a span's own exact maps would save too little.
constexpr std::size_t fewest_in_span = SliceMapSpan::node_count + 3;

/// A small step into the piece from either of its ends, in metres along the line, and 0 elsewhere. A piece often ends
/// on a crease in the ground, and is shaded by the ground on its own side.
double inward(const Piece& piece, double distance) {
    constexpr double step = 1e-3;
    return (distance == piece.from ? step : 0) - (distance == piece.to ? step : 0);
}

}  // namespace

void PieceBender::bend(std::span<const Counts> done, std::span<Geometry> parts) {
    done_ = done;
    parts_ = parts;
    const std::size_t count = sliced_.groups.size();
    if (count < fewest_in_span || !tile_.partings.empty() || piece_.bevel || bend_.line().footing().ground) {
        bend_exactly(0, count);
        return;
    }
    thread_local std::vector<double> breaks;  // Between these the line does nothing sudden.
    breaks.clear();
    append_step_distances(bend_.line(), piece_.from, piece_.to, breaks);
    bend_.append_creases(piece_.from, piece_.to, breaks);
    std::ranges::sort(breaks);
    std::size_t first = 0;
    for (const double distance : breaks) {
        std::size_t end = first;
        while (end < count && distance_of(end) < distance) {
            ++end;
        }
        bend_stretch(std::exchange(first, end), end);
    }
    bend_stretch(first, count);
}

SliceMap PieceBender::map_at(std::size_t group) const {
    const double distance = distance_of(group);
    return {bend_.section(distance, piece_.approach_at(sliced_.groups[group].first, distance)), stretch_, origin_};
}

void PieceBender::bend_group(std::size_t group, const SliceMap& map) const {
    for (std::size_t i = 0; i < parts_.size(); ++i) {
        bend_slice(map, sliced_.primitives[i], group, parts_[i], done_[i].vertices);
    }
}

/// The two ends get their exact maps, so pieces still meet bit for bit.
void PieceBender::bend_stretch(std::size_t first, std::size_t end) const {
    if (end - first < fewest_in_span || distance_of(first) == distance_of(end - 1)) {
        bend_exactly(first, end);
        return;
    }
    const Interval stretch{distance_of(first), distance_of(end - 1)};
    const auto inner = [&](int quarters) {
        const double distance = stretch.from + stretch.length() * quarters / 4;
        return SliceMap(bend_.section(distance, Approach::leaving), stretch_, origin_);
    };
    const std::array nodes{map_at(first), inner(1), inner(2), inner(3), map_at(end - 1)};
    const SliceMapSpan span(nodes);
    bend_group(first, nodes.front());
    if (span.is_smooth(static_cast<float>(tile_.reach))) {
        for (std::size_t group = first + 1; group + 1 < end; ++group) {
            bend_group(group, span.at((distance_of(group) - stretch.from) / stretch.length()));
        }
    } else {
        bend_exactly(first + 1, end - 1);
    }
    bend_group(end - 1, nodes.back());
}

void PieceBender::bend_exactly(std::size_t first, std::size_t end) const {
    const Ground* ground = bend_.line().footing().ground.get();
    for (std::size_t group = first; group < end;) {
        const float z = sliced_.groups[group].first;
        const double distance = distance_of(group);
        const Bend::Placing placing = bend_.placing(distance, piece_.approach_at(z, distance));
        for (; group < end && sliced_.groups[group].first == z; ++group) {
            const Strip strip =
                tile_.partings.empty() ? Strip::whole : static_cast<Strip>(sliced_.groups[group].second);
            Section section = bend_.section(placing, strip);
            if (piece_.bevel) {
                section = bend_.as_bevel(section, distance);
            }
            bend_group(group, {section, stretch_, origin_});
            for (std::size_t i = 0; ground != nullptr && i < parts_.size(); ++i) {
                const std::vector<Index>& starts = sliced_.primitives[i].group_starts;
                ground_vertices(
                    parts_[i], done_[i].vertices + starts[group], done_[i].vertices + starts[group + 1],
                    {*ground, origin_, section.ground_level, in_plan(section.heading) * inward(piece_, distance)});
            }
        }
    }
}

}  // namespace splinecast
