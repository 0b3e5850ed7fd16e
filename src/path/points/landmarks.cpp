#include "path/points/landmarks.hpp"

#include "path/curve/nearest.hpp"

namespace splinecast {

Landmarks::Landmarks(const Knots& knots, const Curve& curve, double blur)
    : length_(curve.length()), blur_(blur), identity_(knots.given_handles) {
    for (std::size_t i = 0; i < knots.points.size(); ++i) {
        identity_.add(knots.points[i].position);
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

void Landmarks::append(const Landmarks& part, const Curve& curve, double start, double end) {
    identity_.add(part.identity_.value());
    const auto index_of = [&](double own) {
        const double distance = std::lerp(start, end, own / curve.length());
        const auto next = std::ranges::lower_bound(distances_, is_ring_ && distance == length_ ? 0 : distance);
        return static_cast<std::size_t>(next - distances_.begin());
    };
    std::vector<double> added = part.distances(curve);
    std::ranges::transform(added, added.begin(),
                           [&](double own) { return std::lerp(start, end, own / curve.length()); });
    std::ranges::sort(added);
    for (const double distance : added) {
        if ((distances_.empty() || distance > distances_.back()) && !(is_ring_ && distance == length_)) {
            distances_.push_back(distance);
        }
    }
    constexpr double rounding = 1e-6;
    for (const std::string& name : part.names()) {
        for (const double own : part.named(name, curve)) {
            const bool is_at_an_end = own == 0 || own == curve.length();
            const std::size_t index = index_of(is_at_an_end ? own : own - std::copysign(rounding, end - start));
            const auto [first, last] = names_.equal_range(name);
            if (std::none_of(first, last, [&](const auto& entry) { return entry.second == index; })) {
                names_.emplace(name, std::min(index, distances_.size() - 1));
            }
        }
    }
}

double Landmarks::distance_of(std::size_t landmark, const Curve& curve, double guess, double reach) const {
    const double before = distances_[landmark];
    if (blur_ == 0 || before == 0 || before == length_) {
        return before == length_ ? curve.length() : before;
    }
    return nearest_about(curve, positions_[landmark], guess, reach + blur_);
}

// Smoothing only shortens a path, so each landmark lies no further from the last than it did.
std::vector<double> Landmarks::distances(const Curve& curve) const {
    std::vector<double> found;
    for (std::size_t i = 0; i < distances_.size(); ++i) {
        const double half_step = i == 0 ? 0 : (distances_[i] - distances_[i - 1]) / 2;
        found.push_back(distance_of(i, curve, i == 0 ? 0 : found.back() + half_step, half_step));
    }
    std::ranges::sort(found);
    return found;
}

std::vector<double> Landmarks::named(std::string_view name, const Curve& curve) const {
    std::vector<double> found;
    for (auto [entry, end] = names_.equal_range(name); entry != end; ++entry) {
        const double distance = distance_of(entry->second, curve, distances_[entry->second] / length_ * curve.length(),
                                            std::abs(length_ - curve.length()));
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
