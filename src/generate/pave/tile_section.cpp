#include "generate/pave/tile_section.hpp"

#include "core/distinct.hpp"
#include "core/job.hpp"

namespace splinecast {
namespace {

/// Where a plane cuts an edge, or holds a vertex.
struct CutPoint {
    Vec2 place{};
    std::array<Index, 2> vertices{};
    double share = 0;
};

/// Where it cuts a triangle, from the lesser x to the greater.
struct CutLine {
    std::array<CutPoint, 2> ends;
    const Primitive* primitive = nullptr;
    bool is_in_plane = false;  // Of a cap.

    [[nodiscard]] double share_at(double x) const {
        return (x - ends[0].place.x) / (ends[1].place.x - ends[0].place.x);
    }
    [[nodiscard]] double y_at(double x) const { return std::lerp(ends[0].place.y, ends[1].place.y, share_at(x)); }
};

std::vector<CutLine> cut_lines(const Tile& tile, float z) {
    std::vector<CutLine> lines;
    std::vector<CutPoint> points;
    for (const Primitive& primitive : tile.primitives) {
        const Geometry& geometry = primitive.geometry;
        for (std::size_t first = 0; first < geometry.indices.size(); first += 3) {
            points.clear();
            for (std::size_t i = 0; i < 3; ++i) {
                const std::array ends{geometry.indices[first + i], geometry.indices[first + (i + 1) % 3]};
                const Vec3 from = geometry.positions[ends[0]];
                const Vec3 to = geometry.positions[ends[1]];
                if (from.z == z || (from.z - z) * (to.z - z) < 0) {
                    const double share = from.z == z ? 0 : (z - from.z) / (to.z - from.z);
                    points.push_back({from + (to - from) * share, ends, share});
                }
            }
            std::ranges::sort(points, {}, [](const CutPoint& point) { return point.place.x; });
            for (std::size_t i = 1; i < points.size(); ++i) {
                for (std::size_t other = 0; other < i; ++other) {
                    lines.push_back({{points[other], points[i]}, &primitive, points.size() == 3});
                }
            }
        }
    }
    return lines;
}

/// The highest line over an x, or for a `sign` of -1 the lowest. Null if there is none.
const CutLine* outermost(const std::vector<CutLine>& lines, double x, double sign) {
    const CutLine* best = nullptr;
    const auto rank = [&](const CutLine& line) { return std::pair(sign * line.y_at(x), !line.is_in_plane); };
    for (const CutLine& line : lines) {
        if (line.ends[0].place.x < x && x < line.ends[1].place.x && (best == nullptr || rank(line) > rank(*best))) {
            best = &line;
        }
    }
    return best;
}

std::vector<Vec2> envelope_of(const std::vector<CutLine>& lines, const std::vector<double>& stops, double sign) {
    std::vector<Vec2> points;
    const CutLine* last = nullptr;
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        stop_if_cancelled();
        if (const CutLine* line = outermost(lines, (stops[i] + stops[i + 1]) / 2, sign)) {
            if (line == last) {
                points.pop_back();
            } else {
                points.emplace_back(stops[i], line->y_at(stops[i]));
            }
            points.emplace_back(stops[i + 1], line->y_at(stops[i + 1]));
            last = line;
        }
    }
    drop_repeats(points);
    return points;
}

/// An open side that hangs down from the top's edge is the bottom's edge.
void add_sides(const std::vector<CutLine>& lines, std::vector<Vec2>& bottom) {
    for (Vec2* edge : {&bottom.front(), &bottom.back()}) {
        for (const CutLine& line : lines) {
            for (const CutPoint& end : line.ends) {
                edge->y = end.place.x == edge->x ? std::min(edge->y, end.place.y) : edge->y;
            }
        }
    }
}

std::vector<float> attributes_at(const CutLine& line, double x) {
    const Geometry& geometry = line.primitive->geometry;
    std::vector<float> attributes(geometry.attribute_width());
    for (std::size_t i = 0; i < attributes.size(); ++i) {
        const auto at = [&](const CutPoint& point) {
            return std::lerp(double{geometry.attributes[point.vertices[0] * attributes.size() + i]},
                             double{geometry.attributes[point.vertices[1] * attributes.size() + i]}, point.share);
        };
        attributes[i] = static_cast<float>(std::lerp(at(line.ends[0]), at(line.ends[1]), line.share_at(x)));
    }
    return attributes;
}

}  // namespace

TileSection section_of(const Tile& tile, bool at_far_end) {
    constexpr double between_lines = 0.29;  // No line lies here on a road of one to six lanes.
    const double wanted = at_far_end ? tile.end : tile.start;
    const std::vector<CutLine> lines =
        cut_lines(tile, std::clamp(tile.snapped(static_cast<float>(wanted)), tile.slices.front(), tile.slices.back()));
    std::vector<double> stops;
    for (const CutLine& line : lines) {
        stops.insert(stops.end(), {line.ends[0].place.x, line.ends[1].place.x});
    }
    sort_distinct(stops);
    TileSection section{
        envelope_of(lines, stops, 1), envelope_of(lines, stops, -1), false, {tile.primitives.front().surface.material}};
    if (section.top.empty()) {
        return section;
    }
    section.has_underside = section.bottom != section.top;
    add_sides(lines, section.bottom);
    const double x = std::lerp(section.top.front().x, section.top.back().x, between_lines);
    if (const CutLine* line = outermost(lines, x, 1)) {
        section.surface = line->primitive->surface;
        section.attributes = attributes_at(*line, x);
    }
    return section;
}

}  // namespace splinecast
