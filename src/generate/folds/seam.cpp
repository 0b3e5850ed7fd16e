// A trapezoidal decomposition: every edge is split at every post, so that between two posts the edges lie one above
// another, and the winding number says which of the gaps between them are inside just one of the cross-sections.
#include "generate/folds/seam.hpp"

#include "core/clusters.hpp"

namespace splinecast {
namespace {

/// The point with the lower-numbered node first, so that both sides of a crease measure from the same end.
SeamPoint in_order(const SeamPoint& point) {
    return point.from <= point.to ? point : SeamPoint{point.to, point.from, 1 - point.fraction, point.rise};
}

std::size_t cluster_of(const std::vector<double>& thinned, double value) {
    return static_cast<std::size_t>(std::upper_bound(thinned.begin() + 1, thinned.end(), value) - thinned.begin()) - 1;
}

std::size_t step_toward(std::size_t from, std::size_t to) {
    return from < to ? from + 1 : from - 1;
}

}  // namespace

Seam::Seam(const std::vector<CreaseNode>& nodes, double grain) : grain_(grain) {
    for (const CreaseNode& node : nodes) {
        posts_.push_back({node});
    }
}

void Seam::add_point(const SeamPoint& point) {
    points_.push_back(in_order(point));
    if (point.from != point.to) {
        rows_[{points_.back().from, points_.back().to}].fractions.push_back(points_.back().fraction);
    }
}

void Seam::add_edge(const SeamPoint& start, const SeamPoint& end, bool runs_lengthwise) {
    edges_.push_back({in_order(start), in_order(end)});
    if (runs_lengthwise && start.from == start.to) {
        posts_[start.from].merged.emplace_back(std::minmax(start.rise, end.rise));
    }
}

void Seam::set_posts(const std::pair<std::size_t, std::size_t>& nodes, Row& row) {
    const CreaseNode first = posts_[nodes.first];
    const CreaseNode last = posts_[nodes.second];
    const double least_gap = std::min(0.25, 2 * grain_ / glm::distance(first.position, last.position));
    row.fractions.push_back(0);
    std::erase_if(row.fractions, [&](double fraction) { return fraction >= 1 - least_gap; });
    thin_out(row.fractions, least_gap);
    row.posts = {nodes.first};
    for (const double fraction : std::span(row.fractions).subspan(1)) {
        row.posts.push_back(posts_.size());
        posts_.push_back(
            {{glm::mix(first.position, last.position, fraction), glm::mix(first.riser, last.riser, fraction)}});
    }
    row.posts.push_back(nodes.second);
    row.fractions.push_back(1 - least_gap);
}

std::size_t Seam::place_in_row(const SeamPoint& point) const {
    return cluster_of(rows_.at({point.from, point.to}).fractions, point.fraction);
}

std::size_t Seam::post_of(const SeamPoint& point) const {
    return point.from == point.to ? point.from : rows_.at({point.from, point.to}).posts[place_in_row(point)];
}

void Seam::stitch(Edge& edge) {
    edge.stitches = {{post_of(edge.start), edge.start.rise}};
    if (post_of(edge.start) != post_of(edge.end)) {
        const Row& row = rows_.at({edge.start.from, edge.start.to});
        const std::size_t last = place_in_row(edge.end);
        for (std::size_t i = step_toward(place_in_row(edge.start), last); i != last; i = step_toward(i, last)) {
            // Interpolated from the end that is first in the row, so that the faces on both sides of the edge get the
            // same bits.
            const auto& [low, high] = std::minmax(
                edge.start, edge.end, [](const SeamPoint& a, const SeamPoint& b) { return a.fraction < b.fraction; });
            const double rise =
                std::lerp(low.rise, high.rise, (row.fractions[i] - low.fraction) / (high.fraction - low.fraction));
            edge.stitches.emplace_back(row.posts[i], rise);
            posts_[row.posts[i]].rises.push_back(rise);
        }
    }
    edge.stitches.emplace_back(post_of(edge.end), edge.end.rise);
}

void Seam::sew() {
    for (auto& [nodes, row] : rows_) {
        set_posts(nodes, row);
    }
    for (const SeamPoint& point : points_) {
        posts_[post_of(point)].rises.push_back(point.rise);
    }
    for (Edge& edge : edges_) {
        stitch(edge);
    }
    for (Post& post : posts_) {
        thin_out(post.rises, 2 * grain_ / glm::length(post.riser));
        for (const auto& [low, high] : post.merged) {
            post.rises.erase(std::ranges::upper_bound(post.rises, low), std::ranges::upper_bound(post.rises, high));
        }
    }
}

std::size_t Seam::level_of(const Stitch& stitch) const {
    return cluster_of(posts_[stitch.first].rises, stitch.second);
}

Vec3 Seam::at_level(std::size_t post, std::size_t level) const {
    return posts_[post].position + posts_[post].riser * posts_[post].rises[level];
}

Vec3 Seam::position(const SeamPoint& point) const {
    const std::size_t post = post_of(in_order(point));
    return at_level(post, level_of({post, point.rise}));
}

std::vector<Vec3> Seam::stops_on(std::size_t edge) const {
    const std::vector<Stitch>& stitches = edges_[edge].stitches;
    std::vector<Vec3> stops;
    for (const Stitch& inner : std::span(stitches).subspan(1, stitches.size() - 2)) {
        stops.push_back(at_level(inner.first, level_of(inner)));
    }
    const std::size_t first = level_of(stitches.front());
    const std::size_t last = level_of(stitches.back());
    if (stitches.front().first == stitches.back().first && first != last) {
        for (std::size_t level = step_toward(first, last); level != last; level = step_toward(level, last)) {
            stops.push_back(at_level(stitches.front().first, level));
        }
    }
    return stops;
}

std::vector<Seam::Wall> Seam::walls() const {
    std::map<std::pair<std::size_t, std::size_t>, std::vector<Span>> between_posts;
    for (std::size_t edge = 0; edge < edges_.size(); ++edge) {
        const std::vector<Stitch>& stitches = edges_[edge].stitches;
        for (std::size_t i = 0; i + 1 < stitches.size(); ++i) {
            if (const auto& [near, far] = std::minmax(stitches[i], stitches[i + 1]); near.first != far.first) {
                between_posts[{near.first, far.first}].push_back(
                    {{level_of(near), level_of(far)}, near.first == stitches[i].first ? 1 : -1, edge});
            }
        }
    }
    std::vector<Wall> walls;
    for (auto& [posts, spans] : between_posts) {
        append_walls(posts, std::move(spans), walls);
    }
    return walls;
}

void Seam::append_walls(const std::pair<std::size_t, std::size_t>& posts, std::vector<Span> spans,
                        std::vector<Wall>& walls) const {
    int winding = 0;
    for (const Span& span : spans) {
        winding += span.direction;
    }
    if (winding != 0) {
        return;  // A sheet that has no partner just ends.
    }
    std::ranges::stable_sort(spans, {}, [&](const Span& span) {
        return posts_[posts.first].rises[span.levels[0]] + posts_[posts.second].rises[span.levels[1]];
    });
    for (std::size_t i = 0; i + 1 < spans.size(); ++i) {
        winding += spans[i].direction;
        const std::array<std::size_t, 2> top = spans[i + 1].levels;
        for (std::array<std::size_t, 2> levels = spans[i].levels; winding != 0 && levels != top;) {
            Wall wall{{at_level(posts.second, levels[1]), at_level(posts.first, levels[0])}, spans[i].edge};
            const std::size_t rising = levels[0] != top[0] ? 0 : 1;
            levels[rising] = step_toward(levels[rising], top[rising]);
            wall.corners[2] = at_level(rising == 0 ? posts.first : posts.second, levels[rising]);
            if (winding < 0) {
                std::swap(wall.corners[0], wall.corners[1]);
            }
            walls.insert(walls.end(), static_cast<std::size_t>(std::abs(winding)), wall);
        }
    }
}

}  // namespace splinecast
