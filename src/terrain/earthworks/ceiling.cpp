#include "terrain/earthworks/ceiling.hpp"

#include <span>

namespace splinecast {
namespace {

/// Along an edge that is as steep as its bank, the lowest cone would be infinitely far off. This sine limits that.
constexpr double steepest_edge_share = 0.9;

double edge_sine(double slope, double grade) {
    return std::clamp(grade / slope, -steepest_edge_share, steepest_edge_share);
}

double fade_width(double reach) {
    constexpr double least_fade = 1;
    return least_fade + reach / 4;
}

}  // namespace

double felt_within(double reach) {
    return reach + fade_width(reach);
}

double slope_across(double slope, double grade) {
    const double sine = edge_sine(slope, grade);
    return slope * std::sqrt(1 - sine * sine);
}

Ceiling::Ceiling(const std::vector<Facet>& facets, double slope) : slope_(slope) {
    std::vector<std::pair<Vec2, std::uint32_t>> centres;
    leaves_.reserve(facets.size());
    for (const Facet& facet : facets) {
        centres.emplace_back(plan_bounds(facet.corners).centre(), leaves_.size());
        leaves_.push_back(leaf_of(facet));
    }
    nodes_.reserve(2 * facets.size());
    if (!facets.empty()) {
        add_nodes(centres, 0, centres.size());
    }
}

Ceiling::Leaf Ceiling::leaf_of(const Facet& facet) const {
    Leaf leaf{facet, Incline(facet.corners)};
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 way = facet.corners.at((i + 1) % 3) - facet.corners.at(i);
        const double length = glm::length(in_plan(way));
        const double grade = way.y / length;
        // Only a side's cones slide. Across a steeply banked bed, they would undercut its high side.
        const double sine = facet.edges.at(i) == Facet::Edge::side ? edge_sine(slope_, grade) : 0;
        leaf.edges.at(i) = {in_plan(facet.corners.at(i)), in_plan(way) / length, length, grade,
                            -sine / std::sqrt(1 - sine * sine)};
    }
    return leaf;
}

void Ceiling::add_nodes(std::vector<std::pair<Vec2, std::uint32_t>>& centres, std::size_t first, std::size_t end) {
    const std::size_t own = nodes_.size();
    if (end - first == 1) {
        const Facet& facet = leaves_[centres[first].second].facet;
        nodes_.push_back({plan_bounds(facet.corners), std::ranges::min(facet.corners, {}, &Vec3::y).y,
                          felt_within(std::ranges::max(facet.reaches)), 0, centres[first].second});
        return;
    }
    nodes_.emplace_back();
    const auto all = std::span(centres).subspan(first, end - first);
    Rectangle spread;
    for (const auto& [centre, leaf] : all) {
        spread.add(centre);
    }
    const int axis = spread.size().x >= spread.size().y ? 0 : 1;
    std::ranges::nth_element(all, all.begin() + std::ssize(all) / 2, {},
                             [axis](const auto& entry) { return entry.first[axis]; });
    add_nodes(centres, first, first + all.size() / 2);
    const auto second = static_cast<std::uint32_t>(nodes_.size());
    add_nodes(centres, first + all.size() / 2, end);
    const Node& a = nodes_[own + 1];
    const Node& b = nodes_[second];
    nodes_[own] = {{glm::min(a.bounds.min, b.bounds.min), glm::max(a.bounds.max, b.bounds.max)},
                   std::min(a.lowest, b.lowest),
                   std::max(a.felt, b.felt),
                   second};
}

/// A bound from below on the ceiling that a node's facets give a place.
double Ceiling::least_under(const Node& node, const Vec2& place) const {
    const Vec2 apart = glm::max(glm::max(node.bounds.min - place, place - node.bounds.max), 0.0);
    const double squared = glm::dot(apart, apart);
    return squared < node.felt * node.felt ? node.lowest + slope_ * std::sqrt(squared) : infinity;
}

double Ceiling::lowered_by(const Leaf& leaf, const Vec2& place, double height) const {
    const Facet& facet = leaf.facet;
    for (const std::optional<SquareEnd>& end : facet.ends) {
        if (end && glm::dot(place - end->place, end->outward) > 0) {
            return height;
        }
    }
    constexpr double on_edge = 1e-9;  // Metres. No place may slip between two facets.
    double lowest = height;
    bool is_inside = true;
    for (std::size_t i = 0; i < 3; ++i) {
        const Edge& edge = leaf.edges[i];
        const double out = plan_cross(place - edge.start, edge.way);
        is_inside = is_inside && out <= on_edge;
        if (out <= on_edge || facet.edges[i] == Facet::Edge::diagonal) {
            continue;
        }
        const double along = glm::dot(place - edge.start, edge.way);
        const double apex = std::clamp(along + edge.slide * out, 0.0, edge.length);
        const double cone = facet.corners[i].y + edge.grade * apex + slope_ * glm::length(Vec2(out, along - apex));
        if (cone < lowest) {
            const double foot = std::clamp(along, 0.0, edge.length);
            const double reach =
                facet.reaches[i] + (facet.reaches[(i + 1) % 3] - facet.reaches[i]) * foot / edge.length;
            const double fade = (glm::length(Vec2(out, along - foot)) - reach) / fade_width(reach);
            lowest = std::min(lowest, fade >= 1 ? height : cone + (height - cone) * std::max(fade, 0.0));
        }
    }
    return is_inside ? std::min(height, leaf.incline.at(place)) : lowest;
}

// Branch and bound, with the more promising child first.
double Ceiling::lowered(const Vec2& place, double height) const {
    struct Pending {
        std::uint32_t node;
        double least;
    };
    constexpr std::size_t most_depth = 40;  // The tree is balanced, and has under 2^32 nodes.
    std::array<Pending, most_depth> stack;
    std::size_t depth = empty() ? 0 : 1;
    stack[0] = {0, -infinity};
    double lowest = height;
    while (depth > 0) {
        const Pending next = stack[--depth];
        const Node& node = nodes_[next.node];
        if (!(next.least < lowest)) {
            continue;
        }
        if (node.second == 0) {
            lowest = std::min(lowest, lowered_by(leaves_[node.leaf], place, height));
            continue;
        }
        const Pending first{next.node + 1, least_under(nodes_[next.node + 1], place)};
        const Pending second{node.second, least_under(nodes_[node.second], place)};
        const bool is_first_better = first.least <= second.least;
        stack[depth++] = is_first_better ? second : first;
        stack[depth++] = is_first_better ? first : second;
    }
    return lowest;
}

bool Ceiling::touches(std::size_t node, const Rectangle& region) const {
    const Node& own = nodes_[node];
    return own.bounds.grown(own.felt).meets(region) &&
           (own.second == 0 || touches(node + 1, region) || touches(own.second, region));
}

void Ceiling::visit(std::size_t node, const Rectangle& region,
                    const std::function<void(const Triangle&)>& visitor) const {
    const Node& own = nodes_[node];
    if (!own.bounds.meets(region)) {
        return;
    }
    if (own.second == 0) {
        visitor(leaves_[own.leaf].facet.corners);
        return;
    }
    visit(node + 1, region, visitor);
    visit(own.second, region, visitor);
}

void Ceiling::visit(const Rectangle& region, const std::function<void(const Triangle&)>& visitor) const {
    if (!empty()) {
        visit(0, region, visitor);
    }
}

void Ceiling::visit(const Vec2& place, const std::function<void(const Triangle&)>& visitor) const {
    constexpr double on_edge = 1e-6;
    visit(Rectangle{place, place}.grown(on_edge), [&](const Triangle& corners) {
        const auto is_within = [&](std::size_t from, std::size_t to) {
            const Vec2 way = in_plan(corners.at(to) - corners.at(from));
            return plan_cross(place - in_plan(corners.at(from)), way) <= on_edge * glm::length(way);
        };
        if (is_within(0, 1) && is_within(1, 2) && is_within(2, 0)) {
            visitor(corners);
        }
    });
}

}  // namespace splinecast
