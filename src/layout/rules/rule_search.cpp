#include "layout/rules/rule_search.hpp"

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "layout/rules/judge.hpp"

namespace splinecast {
namespace {

/// Metres. Within a step the path's own measures change smoothly, but the ground may have a ditch anywhere.
constexpr double stride_on_path = 1;
constexpr double stride_on_ground = 0.5;
constexpr std::size_t places_in_a_batch = 4096;

/// Metres. A shorter stretch, or a shorter break in one, is taken for noise.
constexpr double shortest_stretch = 0.01;

/// Ends are given to a whole number of these in a metre, so that `distance > 10` starts at just 10.
constexpr double ends_per_metre = 1e6;

std::vector<double> places_to_try(const Curve& curve, double longest_stride) {
    check_piece_count(std::ceil(curve.length() / longest_stride), "tests of the rule", "use a shorter path");
    const std::vector<double>& steps = curve.step_distances();
    std::vector<double> places{0};
    for (std::size_t i = 0; i + 1 < steps.size(); ++i) {
        const double parts = std::ceil((steps[i + 1] - steps[i]) / longest_stride);
        for (int part = 1; part <= parts; ++part) {
            places.push_back(std::lerp(steps[i], steps[i + 1], part / parts));
        }
    }
    return places;
}

class ChangeFinder {
public:
    ChangeFinder(const Rule& rule, const Measurer& measurer) : judge_(rule), measurer_(&measurer) {}

    /// The distances at which the rule starts or stops holding. It is taken not to hold before the path's start.
    std::vector<double> changes_among(std::span<const double> places) && {
        Trial last = tried(places.front());
        if (last.distance == 0 && last.verdict.holds) {
            changes_.push_back(0);
        }
        for (const double place : places.subspan(1)) {
            const Trial next = tried(place);
            search(last, next);
            last = next;
        }
        return std::move(changes_);
    }

private:
    struct Trial {
        double distance = 0;
        Ruling verdict;
    };

    Trial tried(double distance) {
        measurer_->read(distance, distance < measurer_->path().length() ? Approach::leaving : Approach::arriving,
                        judge_.readings);
        return {distance, judge_.verdict()};
    }

    void search(const Trial& low, const Trial& high) {
        const double width = high.distance - low.distance;
        if (low.verdict == high.verdict || (low.verdict.holds == high.verdict.holds && width < shortest_stretch)) {
            return;
        }
        if (width * ends_per_metre < 0.5) {
            changes_.push_back(std::round(high.distance * ends_per_metre) / ends_per_metre);
            return;
        }
        const Trial middle = tried(low.distance + width / 2);
        search(low, middle);
        search(middle, high);
    }

    Judge judge_;
    const Measurer* measurer_;
    std::vector<double> changes_;
};

/// Pairs the changes into stretches. Two that nearly coincide undo each other.
std::vector<Interval> stretches_between(const std::vector<std::vector<double>>& batches, double length) {
    const double noise = std::min(shortest_stretch, length / 4);
    std::vector<double> changes;
    for (const std::vector<double>& batch : batches) {
        for (const double change : batch) {
            if (!changes.empty() && change - changes.back() < noise) {
                changes.pop_back();
            } else {
                changes.push_back(change < noise ? 0 : change);
            }
        }
    }
    if (!changes.empty() && changes.back() > length - noise) {
        changes.pop_back();
    }
    changes.push_back(length);
    std::vector<Interval> stretches;
    for (std::size_t i = 0; i + 1 < changes.size(); i += 2) {
        stretches.push_back({changes[i], changes[i + 1]});
    }
    return stretches;
}

}  // namespace

Stretches stretches_where(const Rule& rule, const Measurer& measurer) {
    const Spline& path = measurer.path();
    const std::vector<double> places =
        places_to_try(path.curve(), rule.measures.meets(ground_measures) ? stride_on_ground : stride_on_path);
    std::vector<std::vector<double>> changes((places.size() - 2) / places_in_a_batch + 1);
    parallel_for(changes.size(), [&](std::size_t batch) {
        const auto rest = std::span(places).subspan(batch * places_in_a_batch);
        changes[batch] =
            ChangeFinder(rule, measurer).changes_among(rest.first(std::min(rest.size(), places_in_a_batch + 1)));
    });
    std::vector<Interval> stretches = stretches_between(changes, path.length());
    if (rule.measures.meets(bend_measures) && !path.corners().empty()) {
        Judge judge(rule);
        for (const double corner : path.corners()) {
            measurer.read_corner(corner, judge.readings);
            if (judge.verdict().holds) {
                stretches.push_back({corner, corner});
            }
        }
    }
    return {path.curve(), stretches};
}

}  // namespace splinecast
