#include "formats/drawing/strokes.hpp"

#include <map>
#include <set>

#include "core/job.hpp"
#include "formats/drawing/edge_chains.hpp"

namespace splinecast {
namespace {

/// Gives one number to places that are within a distance of each other.
class PlaceNumbers {
public:
    explicit PlaceNumbers(double reach) : reach_(reach) {}

    std::size_t of(const Vec3& place) {
        // Cells are well over twice the reach across, so a place that is near enough is in one of eight.
        constexpr unsigned corner_count = 8;
        for (unsigned corner = 0; corner < corner_count; ++corner) {
            const Vec3 side(corner & 1U, (corner >> 1U) & 1U, corner >> 2U);
            const auto [first, end] = cells_.equal_range(cell_of(place + (side * 2.0 - 1.0) * reach_));
            const auto near = std::find_if(
                first, end, [&](const auto& entry) { return glm::distance(entry.second.first, place) <= reach_; });
            if (near != end) {
                return near->second.second;
            }
        }
        return cells_.emplace(cell_of(place), std::pair(place, cells_.size()))->second.second;
    }

private:
    using Cell = std::array<double, 3>;

    [[nodiscard]] Cell cell_of(const Vec3& place) const {
        const Vec3 cell = glm::floor(place / (4 * reach_));
        return {cell.x, cell.y, cell.z};
    }

    double reach_;
    std::multimap<Cell, std::pair<Vec3, std::size_t>> cells_;
};

double meeting_distance(const std::vector<Stroke>& strokes) {
    constexpr double widest_gap = 1e-3;
    constexpr double narrowest_gap = 1e-7;
    constexpr double share_of_size = 1e-4;
    Box bounds;
    for (const Stroke& stroke : strokes) {
        for (const Cubic& span : stroke) {
            bounds.add(span.start);
            bounds.add(span.end);
        }
    }
    return std::clamp(share_of_size * glm::length(bounds.size()), narrowest_gap, widest_gap);
}

/// The place at a fraction of a stroke's spans.
Vec3 place_in(const Stroke& stroke, double fraction) {
    const double spans = fraction * static_cast<double>(stroke.size());
    return stroke[static_cast<std::size_t>(spans)].position(spans - std::floor(spans));
}

/// Recognises a stroke that was drawn before, either way round, by its ends and by places along it.
class DrawnStrokes {
public:
    explicit DrawnStrokes(double reach) : places_(reach) {}

    bool is_new(const Stroke& stroke, const Edge& ends) {
        constexpr std::size_t most_marks = 16;
        std::vector<std::size_t> marks{ends[0]};
        const std::size_t parts = std::clamp<std::size_t>(stroke.size(), 4, most_marks);
        const bool is_a_line = stroke.size() == 1 && stroke.front().out == Vec3(0) && stroke.front().in == Vec3(0);
        for (std::size_t part = 1; part < parts && !is_a_line; ++part) {
            marks.push_back(places_.of(place_in(stroke, static_cast<double>(part) / static_cast<double>(parts))));
        }
        marks.push_back(ends[1]);
        return seen_.insert(std::min(marks, {marks.rbegin(), marks.rend()})).second;
    }

private:
    PlaceNumbers places_;
    std::set<std::vector<std::size_t>> seen_;
};

bool is_a_dot(const Stroke& stroke, double reach) {
    return std::ranges::all_of(stroke, [&](const Cubic& span) {
        return glm::distance(span.end, stroke.front().start) + glm::length(span.out) + glm::length(span.in) <= reach;
    });
}

void append_stroke(const Stroke& stroke, bool is_reversed, std::vector<PathPoint>& points) {
    for (std::size_t i = 0; i < stroke.size(); ++i) {
        const Cubic& given = stroke[is_reversed ? stroke.size() - 1 - i : i];
        const Cubic span = is_reversed ? Cubic{given.end, given.in, given.out, given.start} : given;
        if (points.empty()) {
            points.push_back({span.start});
        }
        if (span.out != Vec3(0)) {
            points.back().in = points.back().in.value_or(Vec3(0));
            points.back().out = span.out;
        }
        points.push_back(span.in == Vec3(0) ? PathPoint{span.end} : PathPoint{span.end, span.in, Vec3(0)});
    }
}

void close_if_ring(PathDescription& path, bool is_ring) {
    path.closed = is_ring;
    path.points.back().position = is_ring ? path.points.front().position : path.points.back().position;
}

}  // namespace

std::vector<PathDescription> join_strokes(const std::vector<Stroke>& strokes) {
    const double reach = meeting_distance(strokes);
    PlaceNumbers places(reach);
    DrawnStrokes drawn(reach);
    std::vector<Edge> edges;
    std::vector<std::size_t> edge_strokes;
    std::map<std::size_t, PathDescription> paths;  // By their first strokes.
    for (std::size_t i = 0; i < strokes.size(); ++i) {
        stop_if_cancelled();
        const Edge ends{places.of(strokes[i].front().start), places.of(strokes[i].back().end)};
        if (is_a_dot(strokes[i], reach) || !drawn.is_new(strokes[i], ends)) {
            continue;
        }
        if (ends[0] == ends[1]) {
            append_stroke(strokes[i], false, paths[i].points);
            close_if_ring(paths[i], true);
        } else {
            edges.push_back(ends);
            edge_strokes.push_back(i);
        }
    }
    for (const EdgeChain& chain : chain_edges(edges)) {
        PathDescription& path = paths[edge_strokes[std::ranges::min(chain, {}, &ChainLink::edge).edge]];
        for (const ChainLink& link : chain) {
            append_stroke(strokes[edge_strokes[link.edge]], link.is_reversed, path.points);
        }
        close_if_ring(path, chain.front().start_in(edges) == chain.back().end_in(edges));
    }
    std::vector<PathDescription> joined;
    for (auto& [first_stroke, path] : paths) {
        path.interpolation = Interpolation::linear;
        joined.push_back(std::move(path));
    }
    return joined;
}

}  // namespace splinecast
