#include "path/curve/stretches.hpp"

namespace splinecast {

Stretches::Stretches(double lap, bool closed, const std::vector<Interval>& intervals) : lap_(lap), closed_(closed) {
    std::vector<Interval> on_lap;
    on_lap.reserve(intervals.size());
    for (const Interval& interval : intervals) {
        const double start = closed ? std::floor(interval.from / lap) * lap : 0;
        on_lap.push_back({std::clamp(interval.from - start, 0.0, lap), std::clamp(interval.to - start, 0.0, lap)});
        if (closed && interval.to - start > lap) {
            on_lap.push_back({0, std::min(interval.to - start - lap, lap)});
        }
    }
    parts_ = merged_intervals(std::move(on_lap), shortest_run);
}

Stretches Stretches::complement() const {
    std::vector<Interval> rest{{0, lap_}};
    for (const Interval& part : parts_) {
        rest.back().to = part.from;
        rest.push_back({part.to, lap_});
    }
    std::erase_if(rest, [](const Interval& part) { return part.length() <= 0; });
    return {lap_, closed_, rest};
}

Stretches Stretches::within(const Stretches& other) const {
    std::vector<Interval> both;
    auto own = parts_.begin();
    for (auto theirs = other.parts_.begin(); own != parts_.end() && theirs != other.parts_.end();) {
        if (const Interval part{std::max(own->from, theirs->from), std::min(own->to, theirs->to)}; part.length() > 0) {
            both.push_back(part);
        }
        ++(own->to < theirs->to ? own : theirs);
    }
    return {lap_, closed_, both};
}

Stretches Stretches::no_shorter_than(double length) const {
    std::vector<Interval> kept = joined_at_start();
    std::erase_if(kept, [&](const Interval& part) { return part.length() < length - shortest_run; });
    return {lap_, closed_, kept};
}

Stretches Stretches::padded(double by) const {
    std::vector<Interval> longer = parts_;
    for (Interval& part : longer) {
        part = {part.from - by, part.to + by};
    }
    return {lap_, closed_, longer};
}

bool Stretches::holds(double distance, double slack) const {
    const auto meets = [&](double place) {
        const auto part = std::ranges::lower_bound(parts_, place - slack, {}, &Interval::to);
        return part != parts_.end() && part->from <= place + slack;
    };
    return meets(distance) || (closed_ && (meets(distance + lap_) || meets(distance - lap_)));
}

std::optional<Interval> Stretches::run_at(double distance) const {
    const auto part = std::ranges::lower_bound(parts_, distance, {}, &Interval::to);
    if (part == parts_.end()) {
        return std::nullopt;
    }
    Interval run = *part;
    if (closed_ && parts_.front().from == 0 && parts_.back().to == lap_) {
        run = {run.from == 0 ? parts_.back().from - lap_ : run.from,
               run.to == lap_ ? parts_.front().to + lap_ : run.to};
    }
    return run.from + shortest_run < distance && distance < run.to - shortest_run ? std::optional(run) : std::nullopt;
}

std::vector<Interval> Stretches::parts_of(const Interval& interval) const {
    std::vector<Interval> common;
    for (auto part = std::ranges::lower_bound(parts_, interval.from, {}, &Interval::to);
         part != parts_.end() && part->from <= interval.to; ++part) {
        common.push_back({std::max(part->from, interval.from), std::min(part->to, interval.to)});
    }
    return common;
}

std::vector<Interval> Stretches::joined_at_start() const {
    std::vector<Interval> joined = parts_;
    if (!closed_ || joined.empty() || joined.front().from + lap_ > joined.back().to + shortest_run) {
        return joined;
    }
    if (joined.size() == 1) {
        return {{0, lap_, true}};
    }
    joined.back().to = joined.front().to + lap_;
    joined.erase(joined.begin());
    return joined;
}

std::vector<Interval> Stretches::runs() const {
    std::vector<Interval> runs = joined_at_start();
    std::erase_if(runs, [](const Interval& run) { return run.length() <= shortest_run; });
    return runs;
}

}  // namespace splinecast
