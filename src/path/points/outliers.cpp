#include "path/points/outliers.hpp"

#include <algorithm>
#include <cmath>

namespace splinecast {
namespace {

/// The most distinct values in a burst of outliers. More in a row are a true stretch of the recording, wherever they
/// are.
constexpr std::size_t longest_burst = 20;

/// However many fillers come in a row, they outweigh only a stray value or two.
constexpr std::size_t most_fillers = 3;

struct Anchor {
    std::size_t first = 0;
    std::size_t size = 0;
};

/// The longest stretch that has no jump, which is taken to be true.
Anchor find_anchor(const Recording& recording) {
    Anchor best;
    Anchor current;
    for (std::size_t i = 0; i < recording.count; ++i) {
        if (i > 0 && recording.gap(i - 1, i) > recording.widest_gap(i - 1, i)) {
            current = {i};
        }
        const Standing standing = recording.standing(i);
        const bool counts =
            standing == Standing::ordinary || (standing == Standing::filler && current.size < most_fillers);
        current.size += counts ? 1 : 0;
        best = current.size > best.size ? current : best;
    }
    return best;
}

/// How many outliers follow a true value, in a direction of 1 or -1.
std::size_t burst_after(const Recording& recording, std::size_t good, std::ptrdiff_t direction,
                        std::size_t true_count) {
    const auto nth = [&](std::size_t away) { return good + static_cast<std::size_t>(direction) * away; };
    double nearest = INFINITY;
    bool ends_far_away = true;
    std::size_t different = 0;
    // The recording may have moved on meanwhile, but a value that comes right back is surer.
    std::size_t likeliest = 0;
    for (std::size_t away = 1; different <= longest_burst; ++away) {
        if (nth(away) >= recording.count) {
            return ends_far_away && different < true_count ? away - 1 : likeliest;
        }
        const double gap = recording.gap(good, nth(away));
        const bool is_back = away == 1 || gap * recording.ratio <= nearest;
        if (is_back && gap <= recording.widest_gap(good, nth(away))) {
            return away - 1;
        }
        likeliest = is_back && likeliest == 0 ? away - 1 : likeliest;
        nearest = std::min(nearest, gap);
        const bool is_new = recording.gap(nth(away - 1), nth(away)) > 0;
        ends_far_away = ends_far_away && (!is_new || gap > recording.widest_end_gap(good, nth(away)));
        different += is_new ? 1 : 0;
    }
    return likeliest;
}

}  // namespace

std::vector<bool> find_outliers(const Recording& recording) {
    std::vector<bool> is_outlier(recording.count);
    const Anchor anchor = find_anchor(recording);
    std::size_t steps = 0;  // How many steps have been taken from one true value to the next.
    for (const std::ptrdiff_t direction : {1, -1}) {
        const auto step = static_cast<std::size_t>(direction);  // Stepping below 0 wraps round to past the count.
        for (std::size_t good = anchor.first; good < recording.count; good += step, ++steps) {
            const std::size_t true_count = std::max(anchor.size, steps);
            for (std::size_t left = burst_after(recording, good, direction, true_count); left > 0; --left) {
                is_outlier[good += step] = true;
            }
        }
    }
    return is_outlier;
}

}  // namespace splinecast
