#include "path/points/landmarks.hpp"

#include "core/roots.hpp"

namespace splinecast {

Landmarks::Landmarks(const Knots& knots, const Curve& curve, double blur) : length_(curve.length()), blur_(blur) {
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        if (!knots.fitted.empty() && knots.fitted[i]) {
            continue;
        }
        for (const std::string& name : knots.points[i].names) {
            names_.emplace(name, distances_.size());
        }
        distances_.push_back(curve.knot_distances()[i]);
        if (blur > 0) {
            positions_.push_back(knots.points[i].position);
        }
    }
}

// Smoothing moves a place along the path by no more than the length that it takes away, so the nearest place is looked
// for only that far from the same fraction of the way. Elsewhere the path may come nearer, as where it crosses itself.
double Landmarks::distance_of(std::size_t landmark, const Curve& curve) const {
    const double before = distances_[landmark];
    if (blur_ == 0 || before == 0 || before == length_) {
        return before == length_ ? curve.length() : before;
    }
    const double guess = before / length_ * curve.length();
    const double reach = std::abs(length_ - curve.length()) + blur_;
    const auto nearness = [&](const CurvePlace& place) {
        return -glm::distance(curve.position(place), positions_[landmark]);
    };
    const auto step_at = [&](double distance) {
        return curve
            .locate(std::clamp(distance, 0.0, curve.length()), distance > 0 ? Approach::arriving : Approach::leaving)
            .step;
    };
    std::size_t best = step_at(guess - reach);
    double best_score = -infinity;
    for (std::size_t step = best, last = step_at(guess + reach); step <= last; ++step) {
        // Where laps lie on each other, this slight pull toward the guess chooses the right one.
        constexpr double pull = 1e-3;
        const CurvePlace start = curve.step_start(step);
        if (const double score = nearness(start) - pull * std::abs(start.distance - guess); score > best_score) {
            best = step;
            best_score = score;
        }
    }
    const std::vector<double>& steps = curve.step_distances();
    return find_peak([&](double distance) { return nearness(curve.locate(distance)); },
                     steps[best - std::min<std::size_t>(best, 1)], steps[best + 1]);
}

std::vector<double> Landmarks::distances(const Curve& curve) const {
    std::vector<double> found(distances_.size());
    for (std::size_t i = 0; i < found.size(); ++i) {
        found[i] = distance_of(i, curve);
    }
    std::ranges::sort(found);
    return found;
}

std::vector<double> Landmarks::named(std::string_view name, const Curve& curve) const {
    std::vector<double> found;
    for (auto [entry, end] = names_.equal_range(name); entry != end; ++entry) {
        const double distance = distance_of(entry->second, curve);
        found.push_back(curve.closed() && distance == 0 && name.ends_with(end_suffix) ? curve.length() : distance);
    }
    return found;
}

std::vector<std::string> Landmarks::names() const {
    std::vector<std::string> all;
    for (auto entry = names_.begin(); entry != names_.end(); entry = names_.upper_bound(entry->first)) {
        all.push_back(entry->first);
    }
    return all;
}

void add_names(PathPoint& point, const std::vector<std::string>& names) {
    for (const std::string& name : names) {
        if (std::ranges::count(point.names, name) == 0) {
            point.names.push_back(name);
        }
    }
}

}  // namespace splinecast
