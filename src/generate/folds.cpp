#include "generate/folds.hpp"

#include <algorithm>

#include "generate/deviation.hpp"

namespace splinecast {
namespace {

/// Between two of these, the section moves simply enough to be judged by its ends.
std::vector<double> sample_distances(const Bend& bend, const Run& run) {
    std::vector<double> distances{run.from, run.to};
    append_step_distances(bend.line(), run.from, run.to, distances);
    bend.append_creases(run.from, run.to, distances);
    std::ranges::sort(distances);
    distances.erase(std::unique(distances.begin(), distances.end()), distances.end());
    return distances;
}

double backward_travel(const Section& start, const Section& end, const std::vector<Vec2>& outline) {
    const Vec3 forward = unit_or(start.heading + end.heading, Vec3(0));
    const Vec2 per_point(glm::dot(end.across - start.across, forward), glm::dot(end.up - start.up, forward));
    double least = infinity;
    for (const Vec2& point : outline) {
        least = std::min(least, glm::dot(per_point, point));
    }
    return -(glm::dot(end.origin - start.origin, forward) + least);
}

}  // namespace

std::vector<Fold> find_folds(const Bend& bend, const std::vector<Vec2>& outline, const Run& run, double apart) {
    const std::vector<double> distances = sample_distances(bend, run);
    std::vector<Fold> folds;
    for (std::size_t i = 0; i + 1 < distances.size(); ++i) {
        const double from = distances[i];
        const double to = distances[i + 1];
        const double depth =
            backward_travel(bend.section(from, Approach::leaving), bend.section(to, Approach::arriving), outline);
        if (depth <= 0) {
            continue;
        }
        if (folds.empty() || from - folds.back().to > apart) {
            folds.push_back({.from = from});
        }
        folds.back().to = to;
        folds.back().depth += depth;
    }
    return folds;
}

}  // namespace splinecast
