#include "formats/dxf/dxf_entities.hpp"

#include "formats/dxf/dxf_splines.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

constexpr unsigned closed_flag = 1;
constexpr unsigned in_space_flag = 8;       // A POLYLINE's vertices are 3D, in the drawing's own coordinates.
constexpr unsigned mesh_flags = 16U | 64U;  // A POLYLINE is a surface.

/// Adds the arc of an ellipse that is `start + major (cos a - cos from) + minor (sin a - sin from)`, as a goes from
/// `from` through `turn` radians. It is measured from its start, since a slight bulge's centre is very far away.
void add_arc(const Vec3& start, const Vec3& major, const Vec3& minor, double from, double turn,
             std::vector<Cubic>& spans) {
    constexpr double longest_step = radians(10);  // A cubic strays from such an arc by 5e-10 of its radius.
    const int count = std::max(1, static_cast<int>(std::ceil(std::abs(turn) / longest_step)));
    const double step = turn / count;
    const auto heading = [&](double steps) {
        return minor * std::cos(from + step * steps) - major * std::sin(from + step * steps);
    };
    const auto place = [&](int steps) { return start + heading(steps / 2.0) * (2 * std::sin(step * steps / 2)); };
    const double handle = 4.0 / 3 * std::tan(step / 4);
    for (int i = 0; i < count; ++i) {
        spans.push_back({place(i), heading(i) * handle, heading(i + 1) * -handle, place(i + 1)});
    }
}

/// An arc runs anticlockwise, and goes all the way round if its ends are at one angle.
std::vector<Cubic> arc_spans(const Vec3& centre, const Vec3& major, const Vec3& minor, double from, double to) {
    constexpr double rounding = 1e-6;
    const double turn = to - from - std::floor((to - from) / full_turn) * full_turn;
    const bool is_whole = turn < rounding || turn > full_turn - rounding;
    std::vector<Cubic> spans;
    add_arc(centre + major * std::cos(from) + minor * std::sin(from), major, minor, from, is_whole ? full_turn : turn,
            spans);
    spans.back().end = is_whole ? spans.front().start : spans.back().end;
    return spans;
}

void add_segment(const DxfVertex& from, const Vec3& to, std::vector<Cubic>& spans) {
    constexpr double least_bulge = 1e-12;
    const Vec3 chord = to - from.position;
    if (chord == Vec3(0)) {
        return;
    }
    if (std::abs(from.bulge) < least_bulge) {
        spans.push_back({from.position, Vec3(0), Vec3(0), to});
        return;
    }
    const double turn = 4 * std::atan(from.bulge);
    const Vec3 ahead = chord / (2 * std::sin(turn / 2));
    add_arc(from.position, glm::cross(ahead, z_axis), ahead, -turn / 2, turn, spans);
    spans.back().end = to;
}

std::vector<Cubic> polyline_spans(const DxfRecord& entity, const std::vector<DxfVertex>& vertices) {
    std::vector<Cubic> spans;
    const bool closed = entity.has_flag(closed_flag);
    for (std::size_t i = 0; i + (closed ? 0 : 1) < vertices.size(); ++i) {
        add_segment(vertices[i], vertices[(i + 1) % vertices.size()].position, spans);
        check_point_count(static_cast<double>(spans.size()), *entity.file);
    }
    return spans;
}

/// Each bulge follows the vertex that it starts from.
std::vector<DxfVertex> light_vertices(const DxfRecord& entity) {
    std::vector<DxfVertex> vertices;
    const double elevation = entity.number(dxf::elevation);
    for (const DxfPair& pair : entity.pairs) {
        if (pair.code == dxf::point) {
            vertices.push_back({{entity.number_in(pair), 0, elevation}});
        } else if (!vertices.empty() && (pair.code == dxf::point + dxf::axis_step || pair.code == dxf::bulge)) {
            (pair.code == dxf::bulge ? vertices.back().bulge : vertices.back().position.y) = entity.number_in(pair);
        }
    }
    return vertices;
}

/// The curves that are drawn in their own plane.
std::optional<std::vector<Cubic>> flat_spans(const DxfRecord& entity, std::vector<DxfVertex> vertices) {
    if (entity.type == "CIRCLE" || entity.type == "ARC") {
        const double radius = entity.number(dxf::radius);
        return arc_spans(entity.vector(dxf::point), x_axis * radius, y_axis * radius,
                         radians(entity.number(dxf::start_angle)), radians(entity.number(dxf::end_angle)));
    }
    if (entity.type == "LWPOLYLINE") {
        return polyline_spans(entity, light_vertices(entity));
    }
    if (entity.type != "POLYLINE" || entity.has_flag(mesh_flags)) {
        return std::nullopt;
    }
    // The polyline's own point holds its elevation. Some programs give it to the vertices instead.
    const double elevation = entity.vector(dxf::point).z;
    for (DxfVertex& vertex : vertices) {
        vertex.position.z = elevation != 0 ? elevation : vertex.position.z;
    }
    return polyline_spans(entity, vertices);
}

}  // namespace

// This is the format's "arbitrary axis algorithm".
glm::dmat4 object_to_world(const DxfRecord& entity) {
    constexpr double near_the_pole = 1.0 / 64;
    const Vec3 normal = unit_or(entity.vector(dxf::normal, z_axis), z_axis);
    const bool is_polar = std::abs(normal.x) < near_the_pole && std::abs(normal.y) < near_the_pole;
    const Vec3 right = glm::normalize(glm::cross(is_polar ? y_axis : z_axis, normal));
    return {glm::dmat3(right, glm::cross(normal, right), normal)};
}

Cubic transformed_span(const Cubic& span, const glm::dmat4& matrix) {
    const auto moved = [&](const Vec3& vector, double weight) { return Vec3(matrix * glm::dvec4(vector, weight)); };
    return {moved(span.start, 1), moved(span.out, 0), moved(span.in, 0), moved(span.end, 1)};
}

std::optional<std::vector<Cubic>> entity_spans(const DxfRecord& entity, std::vector<DxfVertex> vertices) {
    if (entity.type == "LINE") {
        return std::vector{Cubic{entity.vector(dxf::point), Vec3(0), Vec3(0), entity.vector(dxf::second_point)}};
    }
    if (entity.type == "ELLIPSE") {
        const Vec3 major = entity.vector(dxf::second_point);
        const Vec3 minor = glm::cross(Vec3(object_to_world(entity)[2]), major) * entity.number(dxf::axis_ratio, 1);
        return arc_spans(entity.vector(dxf::point), major, minor, entity.number(dxf::start_parameter),
                         entity.number(dxf::end_parameter));
    }
    if (entity.type == "SPLINE" || entity.type == "HELIX") {
        return spline_spans(entity);
    }
    if (entity.type == "POLYLINE" && entity.has_flag(in_space_flag) && !entity.has_flag(mesh_flags)) {
        std::ranges::for_each(vertices, [](DxfVertex& vertex) { vertex.bulge = 0; });
        return polyline_spans(entity, vertices);
    }
    std::optional<std::vector<Cubic>> spans = flat_spans(entity, std::move(vertices));
    if (spans) {
        std::ranges::transform(*spans, spans->begin(), [matrix = object_to_world(entity)](const Cubic& span) {
            return transformed_span(span, matrix);
        });
    }
    return spans;
}

}  // namespace splinecast
