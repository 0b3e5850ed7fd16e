#include "path/curve/channel.hpp"

#include <algorithm>

#include "core/geometry.hpp"

namespace splinecast {

Channel::Channel(const std::vector<Key>& keys) {
    const bool constant = std::ranges::all_of(keys, [&](const Key& key) { return key.value == keys.front().value; });
    for (const Key& key : keys) {
        if (!knots_.empty() && (constant || key.distance <= knots_.back().distance)) {
            knots_.back().value = key.value;
        } else {
            knots_.push_back({key.distance, key.value, 0});
        }
    }
    for (std::size_t i = 1; i + 1 < knots_.size(); ++i) {
        const double run_before = knots_[i].distance - knots_[i - 1].distance;
        const double run_after = knots_[i + 1].distance - knots_[i].distance;
        const double before = (knots_[i].value - knots_[i - 1].value) / run_before;
        const double after = (knots_[i + 1].value - knots_[i].value) / run_after;
        const bool rests = std::ranges::lower_bound(keys, knots_[i].distance, {}, &Key::distance)->rests;
        if (before * after > 0 && !rests) {
            const double weight_before = run_before + 2 * run_after;
            const double weight_after = 2 * run_before + run_after;
            knots_[i].rate = (weight_before + weight_after) / (weight_before / before + weight_after / after);
        }
    }
}

Channel Channel::running(const std::vector<Key>& keys) {
    Channel channel(keys);
    if (std::vector<Knot>& knots = channel.knots_; knots.size() > 1) {
        const auto pace = [](const Knot& a, const Knot& b) { return (b.value - a.value) / (b.distance - a.distance); };
        knots.front().rate = pace(knots[0], knots[1]);
        knots.back().rate = pace(knots[knots.size() - 2], knots.back());
    }
    return channel;
}

Channel Channel::periodic(std::vector<Key> keys, double length, double gain) {
    // Two keys from each neighbouring lap settle the value and the rate all the way to the join.
    const std::size_t count = keys.size();
    for (std::size_t i = 0; i < 2; ++i) {
        keys.push_back({keys[i].distance + length, keys[i].value + gain, keys[i].rests});
    }
    for (std::size_t i = 0; i < 2; ++i) {
        const Key earlier{keys[count - 1].distance - length, keys[count - 1].value - gain, keys[count - 1].rests};
        keys.insert(keys.begin(), earlier);
    }
    return Channel(keys);
}

Channel::Sample Channel::at(double distance) const {
    // Calls come close together, and a path's channels mostly have keys at the same points, so this saves a search.
    thread_local std::size_t last_span = 0;
    if (const std::size_t span = last_span;
        span + 1 < knots_.size() && knots_[span].distance <= distance && distance < knots_[span + 1].distance) {
        return in_span(span, distance);
    }
    const auto next = std::ranges::upper_bound(knots_, distance, {}, &Knot::distance);
    if (next == knots_.begin() || next == knots_.end()) {
        return {next == knots_.begin() ? knots_.front().value : knots_.back().value, 0};
    }
    last_span = static_cast<std::size_t>(next - knots_.begin()) - 1;
    return in_span(last_span, distance);
}

Channel::Sample Channel::in_span(std::size_t span, double distance) const {
    const Knot& a = knots_[span];
    const Knot& b = knots_[span + 1];
    if (!is_linear_) {
        return between(a, b, distance);
    }
    const double rate = (b.value - a.value) / (b.distance - a.distance);
    return {a.value + rate * (distance - a.distance), rate};
}

Channel::Sample Channel::between(const Knot& a, const Knot& b, double distance) {
    const double run = b.distance - a.distance;
    const double rise = b.value - a.value;
    const double u = (distance - a.distance) / run;
    const double v = 1 - u;
    return {a.value + rise * ease(u) + run * u * v * (a.rate * v - b.rate * u),
            rise * ease_rate(u) / run + a.rate * v * (1 - 3 * u) + b.rate * u * (1 - 3 * v)};
}

}  // namespace splinecast
