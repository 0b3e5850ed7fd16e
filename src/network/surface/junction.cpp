#include "network/surface/junction.hpp"

#include <set>

#include "core/distinct.hpp"

namespace splinecast {
namespace {

/// Metres. No shorter edge is divided, however the heights bend over it.
constexpr double shortest_divided = 1;

class JunctionRaiser {
public:
    JunctionRaiser(JunctionShape shape, const Roadmap& map, const std::vector<Spine>& spines, double tolerance)
        : junction_{.stretches = std::move(shape.stretches),
                    .outlines = std::move(shape.outlines),
                    .is_simplified = shape.is_simplified},
          map_(map),
          spines_(spines),
          tolerance_(tolerance) {}

    [[nodiscard]] Junction raise(double corner_radius) && {
        add_roads();
        std::ranges::for_each(junction_.outlines, [&](Outline& outline) { fit_mouths(outline); });
        junction_.heights.finish(corner_radius);
        for (Outline& outline : junction_.outlines) {
            outline = with_heights(outline);
            Polygon loop(outline.size());
            std::ranges::transform(outline, loop.begin(), &OutlinePoint::place);
            std::ranges::transform(outline, std::back_inserter(junction_.levels), &OutlinePoint::height);
            junction_.mesh.add_loop(loop);
        }
        constexpr int most_rounds = 7;
        fill();
        for (int round = 0; round < most_rounds && !junction_.heights.is_level() && add_places(); ++round) {
            fill();
        }
        count_arms();
        return std::move(junction_);
    }

private:
    /// A road that ends on another counts only from that one's edge.
    void add_roads() {
        const auto width_of = [&](const RoadStretch& own) {
            return map_.width_at({own.road, (own.along.from + own.along.to) / 2});
        };
        double covered = 0;
        for (const RoadStretch& stretch : junction_.stretches) {
            covered = std::max(covered, goes_through(map_, stretch) ? width_of(stretch) / 2 : 0);
        }
        for (const RoadStretch& stretch : junction_.stretches) {
            Interval along = stretch.along;
            const bool is_main = goes_through(map_, stretch);
            if (const double cut = is_main ? 0 : std::min(covered, along.length() / 2);
                has_mouth(map_, stretch, true)) {
                along.from += cut;
            } else {
                along.to -= cut;
            }
            junction_.heights.add_road(spines_[stretch.road], along, width_of(stretch), is_main);
        }
    }

    /// A rolled road on a slope is not quite where its plan was, so each mouth moves to the road as it is laid.
    void fit_mouths(Outline& outline) {
        std::vector<bool> is_passed(outline.size());
        for (std::size_t i = 0; i < outline.size(); ++i) {
            if (outline[i].border != Border::mouth) {
                continue;
            }
            const bool is_far = outline[i].end % 2 == 1;
            const auto [road, along] = junction_.stretches[outline[i].end / 2];
            const double distance = is_far ? along.to : along.from;
            const Station station = laid_station(spines_[road], distance, Approach::leaving);
            const std::optional<Vec2> sides = map_.path(road).width_at(distance);
            for (const bool is_first : {true, false}) {
                const std::size_t own = (i + (is_first ? 0 : 1)) % outline.size();
                const Vec2 width = sides.value_or(Vec2(map_.width_at({road, distance}) / 2));
                const Vec3 corner = station.position + station.left * (is_first == is_far ? width.x : -width.y);
                const double moved = glm::distance(std::exchange(outline[own].place, in_plan(corner)), in_plan(corner));
                outline[own].height = corner.y;
                mark_passed(outline, own, is_first ? outline.size() - 1 : 1, moved, is_passed);
            }
            junction_.heights.add_mouth(station, edge_of(outline, i));
        }
        std::size_t index = 0;
        std::erase_if(outline, [&](const OutlinePoint&) { return is_passed[index++]; });
    }

    /// Marks the points of the kerb that a corner may have moved past.
    static void mark_passed(const Outline& outline, std::size_t corner, std::size_t step, double moved,
                            std::vector<bool>& is_passed) {
        const std::size_t count = outline.size();
        for (std::size_t own = (corner + step) % count;
             outline[own].is_kerb() && outline[(own + count - 1) % count].is_kerb() &&
             glm::distance(outline[own].place, outline[corner].place) < 2 * moved;
             own = (own + step) % count) {
            is_passed[own] = true;
        }
    }

    [[nodiscard]] double miss_at(const Vec3& point) const {
        return std::abs(junction_.heights.at(in_plan(point)) - point.y);
    }

    void divide_to(const OutlinePoint& end, Outline& outline) const {
        const OutlinePoint start = outline.back();
        const auto strays = [&](double share) {
            return miss_at(glm::mix(start.position(), end.position(), share)) > tolerance_ / 2;
        };
        if (start.border != Border::mouth && glm::distance(start.place, end.place) > shortest_divided &&
            (strays(1.0 / 3) || strays(2.0 / 3))) {
            OutlinePoint middle = start;
            middle.place = (start.place + end.place) / 2.0;
            middle.height = junction_.heights.at(middle.place);
            if (start.border == Border::kerb) {
                middle.beside[0].distance = (start.beside[0].distance + start.beside[1].distance) / 2;
                outline.back().beside[1] = middle.beside[0];
            }
            divide_to(middle, outline);
            divide_to(end, outline);
        } else {
            outline.push_back(end);
        }
    }

    [[nodiscard]] Outline with_heights(Outline outline) const {
        for (std::size_t i = 0, last = outline.size() - 1; i < outline.size(); last = i++) {
            if (outline[i].border != Border::mouth && outline[last].border != Border::mouth) {
                outline[i].height = junction_.heights.at(outline[i].place);
            }
        }
        Outline divided{outline.front()};
        for (std::size_t i = 1; i <= outline.size(); ++i) {
            divide_to(outline[i % outline.size()], divided);
        }
        divided.pop_back();
        divided.shrink_to_fit();
        return divided;
    }

    void fill() {
        junction_.mesh.fill();
        for (std::size_t i = junction_.levels.size(); i < junction_.mesh.places.size(); ++i) {
            junction_.levels.push_back(junction_.heights.at(junction_.mesh.places[i]));
        }
    }

    /// Adds the middle of each inner edge that strays, if that is the worst of its triangle. Gives whether it added
    /// any.
    bool add_places() {
        PlanMesh& mesh = junction_.mesh;
        std::vector<PlanMesh::Edge> worst_edges;
        std::vector<std::uint32_t> successors(mesh.border.size());
        for (const auto& [from, to] : mesh.border) {
            successors[from] = to;
        }
        const auto position = [&](std::uint32_t i) { return at_height(mesh.places[i], junction_.levels[i]); };
        for (const auto& corners : mesh.triangles) {
            std::pair<double, PlanMesh::Edge> worst{tolerance_, {}};
            for (std::size_t i = 0; i < 3; ++i) {
                const std::uint32_t from = corners.at(i);
                const std::uint32_t to = corners.at((i + 1) % 3);
                const PlanMesh::Edge edge{std::min(from, to), std::max(from, to)};
                if ((from >= successors.size() || successors[from] != to) && !sound_edges_.contains(edge) &&
                    glm::distance(mesh.places[from], mesh.places[to]) > shortest_divided) {
                    const auto miss = [&](double share) {
                        return miss_at(glm::mix(position(from), position(to), share));
                    };
                    const double own = std::max(miss(1.0 / 3), miss(2.0 / 3));
                    worst = std::max(worst, {own, edge});
                    if (own <= tolerance_) {
                        sound_edges_.insert(edge);
                    }
                }
            }
            if (worst.first > tolerance_) {
                worst_edges.push_back(worst.second);
            }
        }
        sort_distinct(worst_edges);
        for (const auto& [from, to] : worst_edges) {
            mesh.places.push_back((mesh.places[from] + mesh.places[to]) / 2.0);
        }
        return !worst_edges.empty();
    }

    void count_arms() {
        std::set<std::size_t> ends;
        for (std::size_t end = 0; end < 2 * junction_.stretches.size(); ++end) {
            if (has_mouth(map_, junction_.stretches[end / 2], end % 2 == 1)) {
                ends.insert(end);
            }
        }
        for (const Outline& outline : junction_.outlines) {
            for (const OutlinePoint& point : outline) {
                if (!point.is_kerb()) {
                    ends.insert(point.end);
                }
            }
        }
        junction_.arms = ends.size();
    }

    Junction junction_;
    const Roadmap& map_;
    const std::vector<Spine>& spines_;
    double tolerance_;
    std::set<PlanMesh::Edge> sound_edges_;
};

}  // namespace

Triangle Junction::triangle(std::size_t index) const {
    const auto corner = [&](std::size_t i) {
        const std::uint32_t own = mesh.triangles[index].at(i);
        return at_height(mesh.places[own], levels[own]);
    };
    return {corner(0), corner(1), corner(2)};
}

Junction raise_junction(JunctionShape shape, const Roadmap& map, const std::vector<Spine>& spines, double corner_radius,
                        double tolerance) {
    return JunctionRaiser(std::move(shape), map, spines, tolerance).raise(corner_radius);
}

}  // namespace splinecast
