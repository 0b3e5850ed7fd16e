#include "terrain/earthworks/ceiling.hpp"

#include <span>

namespace splinecast {
namespace {

double fade_width(double reach) {
    constexpr double least_fade = 1;
    return least_fade + reach / 4;
}

}  // namespace

double felt_within(double reach) {
    return reach + fade_width(reach);
}

double slope_across(double slope, double grade) {
    constexpr double steepest_share =
        0.9;  // Beside an edge that is as steep as its bank, there would be no rise at all.
    const double sine = std::min(std::abs(grade) / slope, steepest_share);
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
    constexpr double almost_one = 1 - 1e-15;
    Leaf leaf{facet, Incline(facet.corners)};
    leaf.excess = std::max(0.0, glm::length(leaf.incline.slope) - slope_);
    for (std::size_t i = 0; i < 3; ++i) {
        const Vec3 way = facet.corners.at((i + 1) % 3) - facet.corners.at(i);
        const double length = glm::length(in_plan(way));
        const double grade = way.y / length;
        const double sine = std::clamp(grade / slope_, -almost_one, almost_one);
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

double Ceiling::lowered_by(const Leaf& leaf, const Vec2& place, double height) const {
    const Facet& facet = leaf.facet;
    for (const std::optional<SquareEnd>& end : facet.ends) {
        if (end && glm::dot(place - end->place, end->outward) > 0) {
            return height;
        }
    }
    double cone = infinity;
    double squared_distance = infinity;
    double reach = 0;
    for (std::size_t i = 0; i < 3; ++i) {
        const Edge& edge = leaf.edges[i];
        const double out = plan_cross(place - edge.start, edge.way);
        const double along = glm::dot(place - edge.start, edge.way);
        if (out > 0 || leaf.excess > 0) {
            const double apex = std::clamp(along + edge.slide * std::abs(out), 0.0, edge.length);
            cone =
                std::min(cone, facet.corners[i].y + edge.grade * apex + slope_ * glm::length(Vec2(out, along - apex)));
        }
        const double foot = std::clamp(along, 0.0, edge.length);
        if (const double own = out * out + (along - foot) * (along - foot); out > 0 && own < squared_distance) {
            squared_distance = own;
            reach = facet.reaches[i] + (facet.reaches[(i + 1) % 3] - facet.reaches[i]) * foot / edge.length;
        }
    }
    if (squared_distance == infinity) {
        return std::min(height, leaf.incline.at(place));
    }
    const double distance = std::sqrt(squared_distance);
    if (leaf.excess > 0) {
        cone = std::max(cone, leaf.incline.at(place) + std::min(leaf.excess, slope_) * distance);
    }
    const double fade = (distance - reach) / fade_width(reach);
    return fade >= 1 || cone >= height ? height : cone + (height - cone) * std::max(fade, 0.0);
}

// Branch and bound, with the nearer child first. No cone of a node is lower than its lowest corner's would be at the
// nearest point of its bounds.
double Ceiling::lowered(const Vec2& place, double height, Part part) const {
    struct Pending {
        std::uint32_t node;
        double squared_distance;
    };
    const auto pending = [&](std::uint32_t node) {
        const Rectangle& bounds = nodes_[node].bounds;
        const Vec2 apart = place - glm::clamp(place, bounds.min, bounds.max);
        return Pending{node, glm::dot(apart, apart)};
    };
    if (empty() || part == Part::none) {
        return height;
    }
    constexpr std::size_t most_depth = 40;  // The tree is balanced, and has under 2^32 nodes.
    std::array<Pending, most_depth> stack;
    stack[0] = pending(static_cast<std::uint32_t>(part));
    const double run = 1 / slope_;
    double lowest = height;
    for (std::size_t depth = 1; depth > 0;) {
        const Pending next = stack[--depth];
        const Node& node = nodes_[next.node];
        const double within = std::min((lowest - node.lowest) * run, node.felt);
        if (!(next.squared_distance < within * std::abs(within))) {
            continue;
        }
        if (node.second == 0) {
            lowest = std::min(lowest, lowered_by(leaves_[node.leaf], place, height));
            continue;
        }
        const std::array children{pending(next.node + 1), pending(node.second)};
        const std::size_t nearer = children[0].squared_distance <= children[1].squared_distance ? 0 : 1;
        stack[depth++] = children[1 - nearer];
        stack[depth++] = children[nearer];
    }
    return lowest;
}

Ceiling::Part Ceiling::part_over(std::uint32_t node, const Rectangle& region) const {
    const Node& own = nodes_[node];
    if (!own.bounds.grown(own.felt).meets(region)) {
        return Part::none;
    }
    const Part first = own.second == 0 ? static_cast<Part>(node) : part_over(node + 1, region);
    if (first == Part::none) {
        return part_over(own.second, region);
    }
    return own.second != 0 && touches(own.second, region) ? static_cast<Part>(node) : first;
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
