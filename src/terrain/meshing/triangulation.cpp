#include "terrain/meshing/triangulation.hpp"

#include <deque>
#include <utility>

namespace splinecast {
namespace {

/// Whether `d` lies inside the circle through the anticlockwise a, b and c by more than rounding could explain.
bool is_in_circle(const LatticePoint& a, const LatticePoint& b, const LatticePoint& c, const LatticePoint& d) {
    constexpr double rounding = 1e-14;
    const auto term = [&](const LatticePoint& own, const LatticePoint& first, const LatticePoint& second) {
        const Vec2 apart(own - d);
        return glm::dot(apart, apart) * static_cast<double>(twice_area(d, first, second));
    };
    const Vec3 terms(term(a, b, c), term(b, c, a), term(c, a, b));
    return terms.x + terms.y + terms.z > rounding * (std::abs(terms.x) + std::abs(terms.y) + std::abs(terms.z));
}

}  // namespace

Triangulation::Triangulation(const LatticePoint& low, const LatticePoint& high)
    : points_{low, {high.x, low.y}, high, {low.x, high.y}}, edge_out_(4) {
    const Edge first = new_triangle();
    const Edge second = new_triangle();
    lay(first, {0, 1, 2}, {});
    lay(second, {0, 2, 3}, {{{first + 2}, {}, {}}});
}

Triangulation::Edge Triangulation::new_triangle() {
    starts_.resize(starts_.size() + 3);
    sides_.resize(starts_.size());
    return static_cast<Edge>(starts_.size() - 3);
}

/// Sets a triangle's corners, and joins it both ways to the neighbours that `sides` name.
void Triangulation::lay(Edge first, const Corners& corners, const std::array<Side, 3>& sides) {
    for (Edge i = 0; i < 3; ++i) {
        starts_[first + i] = corners[i];
        edge_out_[corners[i]] = first + i;
        sides_[first + i] = sides[i];
        if (sides[i].twin != no_edge) {
            sides_[sides[i].twin] = {first + i, sides[i].is_forced};
        }
    }
}

template <typename Test>
Triangulation::Edge Triangulation::find_out_of(Vertex vertex, const Test& test) const {
    const Edge first = edge_out_[vertex];
    for (Edge edge = first; edge != no_edge;) {
        if (test(edge)) {
            return edge;
        }
        edge = sides_[previous(edge)].twin;
        if (edge == first) {
            return no_edge;
        }
    }
    for (Edge twin = sides_[first].twin; twin != no_edge; twin = sides_[next(twin)].twin) {
        if (test(next(twin))) {
            return next(twin);
        }
    }
    return no_edge;
}

void Triangulation::gather_fan(Vertex vertex, std::vector<std::size_t>& triangles) const {
    triangles.clear();
    static_cast<void>(find_out_of(vertex, [&](Edge edge) {
        triangles.push_back(edge / 3);
        return false;
    }));
}

std::vector<std::vector<std::size_t>> Triangulation::regions() const {
    std::vector<std::vector<std::size_t>> found;
    std::vector<bool> is_seen(triangle_count());
    for (std::size_t seed = 0; seed < is_seen.size(); ++seed) {
        if (is_seen[seed]) {
            continue;
        }
        is_seen[seed] = true;
        std::vector<std::size_t>& region = found.emplace_back(1, seed);
        for (std::size_t edge = 0; edge < 3 * region.size(); ++edge) {
            const auto [twin, is_forced] = sides_[3 * region[edge / 3] + edge % 3];
            if (twin != no_edge && !is_forced && !is_seen[twin / 3]) {
                is_seen[twin / 3] = true;
                region.push_back(twin / 3);
            }
        }
    }
    return found;
}

Triangulation::Edge Triangulation::edge_between(const VertexPair& ends) const {
    return find_out_of(ends[0], [&](Edge edge) { return starts_[next(edge)] == ends[1]; });
}

/// The first edge of a triangle that holds the point, by a walk from the newest vertex. The order in which edges are
/// tried is pseudo-random, since a walk with a fixed order can go round in a circle.
Triangulation::Edge Triangulation::locate(const LatticePoint& point) const {
    constexpr std::uint32_t multiplier = 1'664'525;
    constexpr std::uint32_t poor_bits = 16;
    Edge first = edge_out_.back() / 3 * 3;
    for (std::uint32_t random = 1, tried = 0; tried < 3;) {
        const Edge edge = first + ((random >> poor_bits) + tried++) % 3;
        if (side_of(edge, point) < 0) {
            first = sides_[edge].twin / 3 * 3;
            random = random * multiplier + 1;
            tried = 0;
        }
    }
    return first;
}

Triangulation::Vertex Triangulation::add(const LatticePoint& point) {
    const Edge first = locate(point);
    Edge under = no_edge;
    for (Edge edge = first; edge < first + 3; ++edge) {
        if (start_of(edge) == point) {
            return starts_[edge];
        }
        under = side_of(edge, point) == 0 ? edge : under;
    }
    if (under == no_edge) {
        split_triangle(first, point);
    } else {
        split_edge(under, point);
    }
    return static_cast<Vertex>(points_.size() - 1);
}

bool Triangulation::add_in(std::size_t triangle, const LatticePoint& point) {
    constexpr double on_edge = 1.5;  // Lattice steps.
    const auto first = static_cast<Edge>(3 * triangle);
    const auto distance_to = [&](Edge edge) {
        return static_cast<double>(side_of(edge, point)) / glm::length(Vec2(start_of(next(edge)) - start_of(edge)));
    };
    const Edge nearest = std::ranges::min({first, first + 1, first + 2}, {}, distance_to);
    if (distance_to(nearest) > on_edge) {
        split_triangle(first, point);
        return true;
    }
    return sides_[nearest].twin != no_edge && split_edge(nearest, point);
}

void Triangulation::split_triangle(Edge first, const LatticePoint& point) {
    const auto [a, b, c] = corners(first / 3);
    const std::array<Side, 3> outer{sides_[first], sides_[first + 1], sides_[first + 2]};
    const auto own = static_cast<Vertex>(points_.size());
    points_.push_back(point);
    edge_out_.push_back(no_edge);
    const Edge second = new_triangle();
    const Edge third = new_triangle();
    lay(first, {a, b, own}, {outer[0], {}, {}});
    lay(second, {b, c, own}, {outer[1], {}, {first + 1}});
    lay(third, {c, a, own}, {outer[2], {first + 2}, {second + 1}});
    restore_delaunay({first, second, third});
}

bool Triangulation::split_edge(Edge edge, const LatticePoint& point) {
    const auto [twin, is_forced] = sides_[edge];
    const auto has_room = [&](Edge own) {
        return own == no_edge || (side_of(next(own), point) > 0 && side_of(previous(own), point) > 0);
    };
    if (!has_room(edge) || !has_room(twin)) {
        return false;
    }
    const auto own = static_cast<Vertex>(points_.size());
    points_.push_back(point);
    edge_out_.push_back(no_edge);
    // Each half has its outer edge first. The two that are given back touch the old edge's start and its end.
    const auto halve = [&](Edge old, Side at_start, Side at_end) {
        const Corners was{starts_[old], starts_[next(old)], starts_[previous(old)]};
        const std::array<Side, 2> outer{sides_[previous(old)], sides_[next(old)]};
        const std::array<Edge, 2> halves{old / 3 * 3, new_triangle()};
        lay(halves[0], {was[2], was[0], own}, {outer[0], at_start, {}});
        lay(halves[1], {was[1], was[2], own}, {outer[1], {halves[0] + 2}, at_end});
        return halves;
    };
    const std::array<Edge, 2> near = halve(edge, {}, {});
    if (twin == no_edge) {
        restore_delaunay({near[0], near[1]});
        return true;
    }
    const std::array<Edge, 2> far = halve(twin, {near[1] + 2, is_forced}, {near[0] + 1, is_forced});
    restore_delaunay({near[0], near[1], far[0], far[1]});
    return true;
}

/// Afterwards the old triangle's apex is the last corner of both triangles, and their first edges are opposite it.
void Triangulation::flip(Edge edge) {
    const Edge twin = sides_[edge].twin;
    const Corners own{starts_[edge], starts_[next(edge)], starts_[previous(edge)]};
    const Vertex opposite = starts_[previous(twin)];
    const std::array<Side, 4> outer{sides_[next(twin)], sides_[previous(edge)], sides_[previous(twin)],
                                    sides_[next(edge)]};
    lay(edge / 3 * 3, {own[0], opposite, own[2]}, {outer[0], {}, outer[1]});
    lay(twin / 3 * 3, {opposite, own[1], own[2]}, {outer[2], outer[3], {edge / 3 * 3 + 1}});
}

bool Triangulation::can_flip(Edge edge) const {
    const LatticePoint& opposite = start_of(previous(sides_[edge].twin));
    return side_of(next(edge), opposite) > 0 && side_of(previous(edge), opposite) > 0;
}

bool Triangulation::should_flip(Edge edge) const {
    const auto [twin, is_forced] = sides_[edge];
    return twin != no_edge && !is_forced &&
           is_in_circle(start_of(edge), start_of(next(edge)), start_of(previous(edge)), start_of(previous(twin))) &&
           can_flip(edge);
}

/// The edges are those opposite a new vertex.
void Triangulation::restore_delaunay(std::initializer_list<Edge> edges) {
    suspects_ = edges;
    while (!suspects_.empty()) {
        const Edge edge = suspects_.back();
        suspects_.pop_back();
        if (should_flip(edge)) {
            suspects_.push_back(edge / 3 * 3);
            suspects_.push_back(sides_[edge].twin / 3 * 3);
            flip(edge);
        }
    }
}

void Triangulation::force_edge(Vertex from, Vertex to) {
    constexpr int most_crossings = 64;
    force_edge(from, to, most_crossings);
}

void Triangulation::force_edge(Vertex from, Vertex to, int crossings_left) {
    std::vector<Edge> crossed;
    while (from != to) {
        Vertex reached = walk_toward(from, to, crossed);
        if (!crossed.empty() && sides_[crossed.back()].is_forced) {
            if (crossings_left-- <= 0) {
                return;
            }
            reached = vertex_at_crossing(crossed.back(), from, to);
            force_edge(from, reached, std::min(crossings_left, 2));
        } else {
            clear_way({from, reached}, crossed);
        }
        from = reached;
    }
}

/// Follows a segment to the first vertex on it, and lists the edges that it crosses. It stops early at a forced one.
Triangulation::Vertex Triangulation::walk_toward(Vertex from, Vertex to, std::vector<Edge>& crossed) const {
    const LatticePoint& target = points_[to];
    const auto side = [&](Edge edge) { return twice_area(points_[from], target, start_of(edge)); };
    crossed.clear();
    Edge ahead = next(find_out_of(
        from, [&](Edge edge) { return side_of(edge, target) >= 0 && side_of(previous(edge), target) >= 0; }));
    if (side(ahead) == 0 || side(next(ahead)) == 0) {
        return starts_[side(ahead) == 0 ? ahead : next(ahead)];
    }
    while (true) {
        crossed.push_back(ahead);
        const Edge apex = previous(sides_[ahead].twin);
        if (sides_[ahead].is_forced || side(apex) == 0) {
            return starts_[apex];
        }
        ahead = side(apex) > 0 ? previous(apex) : apex;
    }
}

/// A new vertex where the segment crosses a forced edge, or if there is no room for one, that edge's nearer end.
Triangulation::Vertex Triangulation::vertex_at_crossing(Edge forced, Vertex from, Vertex to) {
    const auto before = static_cast<double>(twice_area(points_[from], points_[to], start_of(forced)));
    const auto after = static_cast<double>(twice_area(points_[from], points_[to], start_of(next(forced))));
    const double share = before / (before - after);
    const LatticePoint point(glm::round(glm::mix(Vec2(start_of(forced)), Vec2(start_of(next(forced))), share)));
    if (split_edge(forced, point)) {
        return static_cast<Vertex>(points_.size() - 1);
    }
    // The edge is one side of a sliver, whose apex is as near to the crossing as a new vertex would be.
    return starts_[std::ranges::min({forced, next(forced), previous(forced), previous(sides_[forced].twin)}, {},
                                    [&](Edge edge) { return glm::length(Vec2(start_of(edge) - point)); })];
}

/// Flips the crossed edges until the way is an edge itself, and forces it.
void Triangulation::clear_way(const VertexPair& way, const std::vector<Edge>& crossed) {
    const auto side = [&](Vertex vertex) { return twice_area(points_[way[0]], points_[way[1]], points_[vertex]); };
    const auto flipped = [&](Edge edge) {
        const VertexPair ends{starts_[previous(edge)], starts_[previous(sides_[edge].twin)]};
        flip(edge);
        return ends;
    };
    std::deque<VertexPair> in_the_way;
    for (const Edge edge : crossed) {
        in_the_way.push_back({starts_[edge], starts_[next(edge)]});
    }
    std::vector<VertexPair> made;
    for (; !in_the_way.empty(); in_the_way.pop_front()) {
        const Edge edge = edge_between(in_the_way.front());
        const VertexPair ends = can_flip(edge) ? flipped(edge) : in_the_way.front();
        const bool still_crosses = (side(ends[0]) > 0 && side(ends[1]) < 0) || (side(ends[0]) < 0 && side(ends[1]) > 0);
        still_crosses ? in_the_way.push_back(ends) : made.push_back(ends);
    }
    if (const Edge edge = edge_between(way); edge != no_edge && sides_[edge].twin != no_edge) {
        sides_[edge].is_forced = sides_[sides_[edge].twin].is_forced = true;
    }
    for (bool has_flipped = true; std::exchange(has_flipped, false);) {
        for (VertexPair& ends : made) {
            if (const Edge edge = edge_between(ends); should_flip(edge)) {
                ends = flipped(edge);
                has_flipped = true;
            }
        }
    }
}

}  // namespace splinecast
