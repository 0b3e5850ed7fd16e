#include "terrain/earthworks/breaklines.hpp"

#include "core/parallel.hpp"

namespace splinecast {
namespace {

/// An edge is hidden under a bridge, and where the cutting for a lower bed has taken it away.
bool is_on_show(const CarvedGround& ground, const std::array<Vec3, 2>& edge) {
    constexpr double same_height = 0.01;
    return std::ranges::any_of(std::array{0.5, 0.0, 1.0}, [&](double share) {
        const Vec3 point = glm::mix(edge[0], edge[1], share);
        return std::abs(ground.height(in_plan(point)) - point.y) < same_height;
    });
}

/// Where a spoke's bank meets the old ground. Nothing if it is too low to matter, or meets another bank first.
std::optional<Vec3> toe_of(const CarvedGround& ground, const Spoke& spoke, double tolerance) {
    const auto place = [&](double distance) { return in_plan(spoke.start) + spoke.way * distance; };
    const auto change = [&](double distance) {
        const double old = ground.original().height(place(distance));
        return std::isnan(old) ? 0 : ground.works().carved(place(distance), old) - old;
    };
    const double at_edge = change(0);
    double near = 0;
    double far = spoke.reach;
    if (std::abs(at_edge) <= tolerance / 2 || change(far) * at_edge > 0) {
        return std::nullopt;
    }
    constexpr double precision = 0.05;  // A fraction of the tolerance.
    for (double left = at_edge; std::abs(left) > precision * tolerance && far - near > precision * tolerance / 4;) {
        const double middle = (near + far) / 2;
        const double own = change(middle);
        (own * at_edge > 0 ? near : far) = middle;
        left = own * at_edge > 0 ? own : left;
    }
    const Vec3 toe = at_height(place(near), ground.height(place(near)));
    const Vec3 halfway = (spoke.start + toe) / 2.0;
    constexpr double most_bow = 0.05;  // A fraction of the bank's width.
    return std::abs(ground.height(in_plan(halfway)) - halfway.y) <= tolerance + most_bow * near ? std::optional(toe)
                                                                                                : std::nullopt;
}

/// Appends a line through the points, thinned as in Douglas and Peucker, 1973.
void append_thinned(std::span<const Vec3> points, double tolerance, std::vector<Segment>& lines) {
    const Vec3 way = unit_or(points.back() - points.front(), Vec3(0));
    const auto miss = [&](const Vec3& point) { return glm::length(perpendicular_to(way, point - points.front())); };
    const auto worst = static_cast<std::size_t>(std::ranges::max_element(points, {}, miss) - points.begin());
    if (miss(points[worst]) <= tolerance || worst == 0 || worst + 1 == points.size()) {
        lines.push_back({in_plan(points.front()), in_plan(points.back())});
        return;
    }
    append_thinned(points.first(worst + 1), tolerance, lines);
    append_thinned(points.subspan(worst), tolerance, lines);
}

std::vector<Segment> toes_along(const CarvedGround& ground, std::span<const Spoke> spokes, const Rectangle& region,
                                double tolerance) {
    std::vector<Segment> lines;
    std::vector<Vec3> run;
    for (std::size_t i = 0; i <= spokes.size(); ++i) {
        const bool is_near =
            i < spokes.size() &&
            region.grown(2 * spokes[i].reach).meets({in_plan(spokes[i].start), in_plan(spokes[i].start)});
        if (const std::optional<Vec3> toe = is_near ? toe_of(ground, spokes[i], tolerance) : std::nullopt) {
            run.push_back(*toe);
        } else if (!run.empty()) {
            append_thinned(run, tolerance / 4, lines);
            run.clear();
        }
    }
    return lines;
}

/// Appends the stretches of a square end across which the height does jump.
void append_walls(const CarvedGround& ground, const Segment& line, double tolerance, std::vector<Segment>& walls) {
    constexpr double nudge = 1e-6;
    constexpr double looks_across_a_bed = 16;
    constexpr double most_looks = 4096;
    const double length = glm::distance(line[0], line[1]);
    const double looks = std::min(most_looks, std::ceil(length * looks_across_a_bed / ground.works().least_width));
    const Vec2 aside = quarter_turned(line[1] - line[0]) * (nudge / length);
    const auto place = [&](int look) { return glm::mix(line[0], line[1], look / looks); };
    bool was_wall = false;
    for (int look = 0; look <= looks; ++look) {
        const bool is_wall =
            std::abs(ground.height(place(look) + aside) - ground.height(place(look) - aside)) > tolerance / 4;
        if (is_wall && !was_wall) {
            walls.push_back({place(look - 1)});
        }
        if (is_wall) {
            walls.back()[1] = place(look + 1);
        }
        was_wall = is_wall;
    }
}

}  // namespace

void append_breaklines(const CarvedGround& ground, const Rectangle& region, double tolerance, Breaklines& lines) {
    constexpr std::size_t batch = 256;
    const Earthworks& works = ground.works();
    std::vector<std::span<const Spoke>> verges;
    for (const std::vector<Spoke>& verge : works.verges) {
        for (std::size_t first = 0; first + 1 < verge.size(); first += batch) {
            verges.push_back(std::span(verge).subspan(first, std::min(batch + 1, verge.size() - first)));
        }
    }
    const std::size_t edge_batches = (works.bed_edges.size() + batch - 1) / batch;
    std::vector<std::vector<Segment>> found(edge_batches + verges.size());
    parallel_for(found.size(), [&](std::size_t item) {
        if (item >= edge_batches) {
            found[item] = toes_along(ground, verges[item - edge_batches], region, tolerance);
            return;
        }
        for (std::size_t i = item * batch; i < std::min((item + 1) * batch, works.bed_edges.size()); ++i) {
            if (is_on_show(ground, works.bed_edges[i])) {
                found[item].push_back({in_plan(works.bed_edges[i][0]), in_plan(works.bed_edges[i][1])});
            }
        }
    });
    for (const std::vector<Segment>& some : found) {
        lines.creases.insert(lines.creases.end(), some.begin(), some.end());
    }
    for (const Segment& end : works.square_ends) {
        append_walls(ground, end, tolerance, lines.cliffs);
    }
}

}  // namespace splinecast
