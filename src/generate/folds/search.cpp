#include "generate/folds/search.hpp"

#include <algorithm>

#include "core/distinct.hpp"
#include "core/parallel.hpp"
#include "generate/bend/deviation.hpp"

namespace splinecast {
namespace {

/// A step whose inner side advances by less than this fraction of its length may run backward for a part of it.
constexpr double doubtful_advance = 0.25;
constexpr int most_halvings = 3;

/// Metres. Less is rounding.
constexpr double least_depth = 1e-7;

/// A frame whose up is this near to vertical is a road's, which may not fold in plan either.
constexpr double upright_cosine = 0.7;

/// Steps are searched in parallel in batches of this many.
constexpr std::size_t search_batch = 1024;

/// The distances at which to sample a run. Between two, the section moves simply enough to be judged by its ends.
std::vector<double> sample_distances(const Bend& bend, const Interval& run) {
    std::vector<double> distances{run.from, run.to};
    append_step_distances(bend.line(), run.from, run.to, distances);
    bend.append_creases(run.from, run.to, distances);
    sort_distinct(distances);
    return distances;
}

/// The least that any point of the outline moves along `forward` between two sections.
double least_advance(const Section& start, const Section& end, const std::vector<Vec2>& outline, const Vec3& forward) {
    const Vec2 per_point(glm::dot(end.across - start.across, forward), glm::dot(end.up - start.up, forward));
    double least = infinity;
    for (const Vec2& point : outline) {
        least = std::min(least, glm::dot(per_point, point));
    }
    return glm::dot(end.origin - start.origin, forward) + least;
}

/// The unit axis of the line's turn between two sections, or of the sharpest of `mitres` if that is sharper.
Vec3 turning_axis(const Section& start, const Section& end, std::span<const Mitre> mitres = {}) {
    Vec3 turn = glm::cross(start.heading, end.heading);
    for (const Mitre& mitre : mitres) {
        turn = squared_length(mitre.turn) > squared_length(turn) ? mitre.turn : turn;
    }
    constexpr double least_sine = 1e-9;
    return glm::normalize(glm::length(turn) > least_sine ? turn : start.unit_up);
}

struct FoldFinder {
    const Bend& bend;
    const std::vector<Vec2>& outline;
    std::vector<Vec2> sides;  // The outline's least and greatest x, at the height of the line.

    [[nodiscard]] double advance(const Section& start, const Section& end) const {
        // A road's frame turns about at once where the path passes through the vertical.
        if (bend.line().path().frame_mode() == FrameMode::road && glm::dot(start.unit_across, end.unit_across) < 0 &&
            glm::dot(start.heading, end.heading) > 0 && glm::dot(start.unit_up, end.unit_up) < 0) {
            return std::min(least_advance(start, end, outline, glm::normalize(start.unit_across)),
                            least_advance(start, end, outline, glm::normalize(end.unit_across)));
        }
        return least_advance(start, end, outline, unit_or(start.heading + end.heading, Vec3(0)));
    }

    /// The inner side of a climbing bend may still go forward, and yet overhang itself.
    [[nodiscard]] double advance_in_plan(const Section& start, const Section& end) const {
        const bool is_upright = bend.line().path().frame_mode() == FrameMode::road ||
                                glm::normalize(start.unit_up + end.unit_up).y > upright_cosine;
        const Vec3 forward = unit_or(perpendicular_to(y_axis, start.heading + end.heading), Vec3(0));
        return is_upright && forward != Vec3(0) ? least_advance(start, end, sides, forward) : infinity;
    }

    /// A straight leg folds because of the mitres that lean over it.
    [[nodiscard]] std::span<const Mitre> mitres_near(const Interval& step, const Vec2& scale) const {
        double radius = 0;
        for (const Vec2& point : outline) {
            radius = std::max(radius, glm::length(point * scale));
        }
        return bend.mitres_on({step.from - radius, step.to + radius});
    }

    void add_step(const Interval& step, const Section& start, const Section& end, int halvings,
                  std::vector<Fold>& folds) const {
        const double own = advance(start, end);
        const double least = std::min(own, advance_in_plan(start, end));
        if (least < -least_depth) {
            const Vec3 axis = turning_axis(start, end, mitres_near(step, start.scale));
            folds.push_back({step.from, step.to, std::max(0.0, -own), {-least, step.from, axis}});
        } else if (least < doubtful_advance * step.length() && halvings < most_halvings) {
            const double halfway = (step.from + step.to) / 2;
            const Section middle = bend.section(halfway, Approach::leaving);
            add_step({step.from, halfway}, start, middle, halvings + 1, folds);
            add_step({halfway, step.to}, middle, end, halvings + 1, folds);
        }
    }

    /// The legs of a bevel overlap on its inner side, and corners that lie close together have no room to lean.
    void add_corner(const Mitre& mitre, std::vector<Fold>& folds) const {
        if (mitre.bevelled) {
            const Section start = bend.section(mitre.distance, Approach::arriving);
            const Section end = bend.section(mitre.distance, Approach::leaving);
            const double overlap = -least_advance(start, end, outline, start.heading);
            folds.push_back({mitre.distance, mitre.distance, 0, {overlap, mitre.distance, turning_axis(start, end)}});
        } else if (const std::optional<double> greater = mitre.leaned_on_by) {
            const Vec3 axis =
                turning_axis(bend.section(*greater, Approach::arriving), bend.section(*greater, Approach::leaving));
            const auto [from, to] = std::minmax(mitre.distance, *greater);
            folds.push_back({from, to, 0, {least_depth, *greater, axis}});
        }
    }
};

std::vector<Fold> merged(std::vector<Fold> steps, double apart) {
    std::ranges::stable_sort(steps, {}, &Fold::from);
    std::vector<Fold> folds;
    for (const Fold& step : steps) {
        if (folds.empty() || step.from - folds.back().to > apart) {
            folds.push_back(step);
            continue;
        }
        Fold& fold = folds.back();
        fold.to = std::max(fold.to, step.to);
        fold.depth += step.depth;
        fold.sharpest = std::ranges::max(fold.sharpest, step.sharpest, {}, &Fold::Turn::depth);
    }
    return folds;
}

}  // namespace

std::vector<Fold> find_folds(const Bend& bend, const std::vector<Vec2>& outline, const Interval& run, double apart) {
    const auto [right, left] = std::ranges::minmax(outline, {}, [](const Vec2& point) { return point.x; });
    const FoldFinder finder{bend, outline, {{right.x, 0}, {left.x, 0}}};
    const std::vector<double> distances = sample_distances(bend, run);
    std::vector<std::vector<Fold>> batches(distances.size() / search_batch + 1);
    parallel_for(batches.size(), [&](std::size_t batch) {
        for (std::size_t i = batch * search_batch; i + 1 < distances.size() && i / search_batch == batch; ++i) {
            finder.add_step({distances[i], distances[i + 1]}, bend.section(distances[i], Approach::leaving),
                            bend.section(distances[i + 1], Approach::arriving), 0, batches[batch]);
        }
    });
    std::vector<Fold> steps;
    for (const std::vector<Fold>& batch : batches) {
        steps.insert(steps.end(), batch.begin(), batch.end());
    }
    for (const Mitre& mitre : bend.mitres_on(run)) {
        finder.add_corner(mitre, steps);
    }
    return merged(std::move(steps), apart);
}

}  // namespace splinecast
