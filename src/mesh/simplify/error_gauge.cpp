#include "mesh/simplify/error_gauge.hpp"

#include "mesh/simplify/uv_joins.hpp"

namespace splinecast {

NewFace::NewFace(const Original& mesh, const Face& corner_wedges)
    : wedges(corner_wedges),
      origin(mesh.position_of(wedges[0])),
      sides{mesh.position_of(wedges[1]) - origin, mesh.position_of(wedges[2]) - origin},
      normal(glm::cross(sides[0], sides[1])),
      inverse_square(1 / squared_length(normal)) {}

bool NewFace::has_area() const {
    constexpr double float_step = 2 * std::numeric_limits<float>::epsilon();
    const double longest = std::max(squared_length(sides[0]), squared_length(sides[1]));
    return inverse_square * longest * std::max(longest, squared_length(origin)) * (float_step * float_step) < 1;
}

bool ErrorGauge::may_move(Index place, const Vec3& move) const {
    return squared_length(move) <= tolerance_ * tolerance_ &&
           (mesh_->leeways.empty() || (move.y <= mesh_->leeways[place].rise && -move.y <= mesh_->leeways[place].sink));
}

/// An attribute may differ by as much as it changes over the tolerance, so a texture slides no further than that.
template <std::size_t Old, std::size_t New>
bool ErrorGauge::look_alike(const Blend<Old>& original, const Blend<New>& simple) const {
    const std::size_t width = mesh_->width;
    double squared_slide = 0;  // In tolerances.
    for (std::size_t i = 0; i < width; ++i) {
        double difference = 0;
        double gradient = 0;
        for (std::size_t k = 0; k < Old; ++k) {
            difference += mesh_->attributes[original.wedges[k] * width + i] * original.weights[k];
            gradient += mesh_->gradients[original.wedges[k] * width + i] * original.weights[k];
        }
        for (std::size_t k = 0; k < New; ++k) {
            difference -= mesh_->attributes[simple.wedges[k] * width + i] * simple.weights[k];
        }
        const double slide = difference / (gradient * tolerance_ + attribute_noise);
        squared_slide += slide * slide;
    }
    return squared_slide <= 1 && mesh_->part_of[original.wedges[0]] == mesh_->part_of[simple.wedges[0]];
}

bool ErrorGauge::is_over(Index wedge, const NewFace& facet) const {
    constexpr double rounding = 1e-9;
    const Vec3 arm = mesh_->position_of(wedge) - facet.origin;
    const Vec3 turned = glm::cross(arm, facet.normal);
    const double second = -glm::dot(turned, facet.sides[1]) * facet.inverse_square;
    const double third = glm::dot(turned, facet.sides[0]) * facet.inverse_square;
    const double first = 1 - second - third;
    return std::min({first, second, third}) >= -rounding &&
           may_move(mesh_->place_of[wedge], facet.normal * (-glm::dot(arm, facet.normal) * facet.inverse_square)) &&
           look_alike<1, 3>({{wedge}, {1}}, {facet.wedges, {first, second, third}});
}

bool ErrorGauge::is_beside(Index wedge, const NewFace& facet) const {
    const Vec3 point = mesh_->position_of(wedge);
    const double height = glm::dot(point - facet.origin, facet.normal);
    if (height * height * facet.inverse_square > tolerance_ * tolerance_) {
        return false;
    }
    for (Index i = 0; i < 3; ++i) {
        const std::array ends{facet.wedges[i], facet.wedges[next_corner(i)]};
        const Vec3 start = mesh_->position_of(ends[0]);
        const Vec3 way = mesh_->position_of(ends[1]) - start;
        const double share = nearest_fraction(point, start, way);
        if (may_move(mesh_->place_of[wedge], start + way * share - point) &&
            look_alike<1, 2>({{wedge}, {1}}, {ends, {1 - share, share}})) {
            return true;
        }
    }
    return false;
}

bool ErrorGauge::is_along(Index place, Index from, Index to) const {
    const Vec3 point = mesh_->positions[place];
    const Vec3 start = mesh_->positions[from];
    const Vec3 way = Vec3(mesh_->positions[to]) - start;
    return may_move(place, start + way * nearest_fraction(point, start, way) - point);
}

/// Whether the point at a fraction of an original half-edge is near the new edge between two wedges.
bool ErrorGauge::crosses_near(Index edge, double share, Index from, Index to) const {
    const std::array ends{mesh_->wedge_at(edge), mesh_->wedge_at(next_corner(edge))};
    const Vec3 point = glm::mix(mesh_->position_of(ends[0]), mesh_->position_of(ends[1]), share);
    const Vec3 start = mesh_->position_of(from);
    const Vec3 way = mesh_->position_of(to) - start;
    const double along = nearest_fraction(point, start, way);
    const Vec3 move = start + way * along - point;
    return may_move(mesh_->place_of[ends[0]], move) && may_move(mesh_->place_of[ends[1]], move) &&
           look_alike<2, 2>({ends, {1 - share, share}}, {{from, to}, {1 - along, along}});
}

/// Follows the cut from face to face. It enters each by a half-edge that runs from the plane's right to its left.
bool ErrorGauge::walks_to(Index edge, Index from, Index to, const Vec3& left) const {
    const Vec3 start = mesh_->position_of(from);
    const auto side_of = [&](Index corner) {
        return glm::dot(mesh_->position_of(mesh_->vertices[corner]) - start, left);
    };
    double right_side = side_of(edge);
    double left_side = side_of(next_corner(edge));
    if (!(right_side <= 0 && left_side > 0)) {
        return false;
    }
    while (mesh_->twins[edge] != no_index && crosses_near(edge, right_side / (right_side - left_side), from, to)) {
        const Index apex = previous_corner(mesh_->twins[edge]);
        if (const Index place = mesh_->place_at(apex); place == mesh_->place_of[to] || place == mesh_->place_of[from]) {
            return mesh_->wedge_at(apex) == to;
        }
        const double side = side_of(apex);
        (side > 0 ? left_side : right_side) = side;
        edge = side > 0 ? previous_corner(apex) : apex;
    }
    return false;
}

bool ErrorGauge::follows_surface(const NewFace& facet, const NewFace& beside) const {
    const Index from = facet.wedges[0];
    const Index to = facet.wedges[1];
    const Vec3 normal = facet.normal + beside.normal * std::sqrt(beside.inverse_square / facet.inverse_square);
    const Vec3 left = glm::cross(normal, facet.sides[0]);
    return std::ranges::any_of(mesh_->corners_at(mesh_->place_of[from]), [&](Index corner) {
        return mesh_->wedge_at(corner) == from &&
               (mesh_->wedge_at(next_corner(corner)) == to || walks_to(next_corner(corner), from, to, left));
    });
}

}  // namespace splinecast
