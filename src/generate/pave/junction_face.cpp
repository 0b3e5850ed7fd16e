#include "generate/pave/junction_face.hpp"

#include <span>

namespace splinecast {
namespace {

/// A vertex of an arm's cross-section.
struct ArmPoint {
    double inset = 0;  // Metres from one edge.
    Vec3 shift{};      // From the network's surface.
    std::uint32_t vertex = 0;
};

/// Half of an arm's cross-section, from one of its mouth's corners.
struct Shoulder {
    Vec2 corner{};
    std::vector<ArmPoint> points;  // All the way across.
    std::vector<ArmPoint> creases;

    Shoulder(const Vec2& place, std::vector<ArmPoint> across) : corner(place), points(std::move(across)) {
        constexpr double least_crease = radians(8);
        constexpr double edge_share = 0.4;
        const auto pitch = [&](std::size_t i) {
            return std::atan2(points[i + 1].shift.y - points[i].shift.y, points[i + 1].inset - points[i].inset);
        };
        for (std::size_t i = 1; i + 1 < points.size() && points[i].inset < edge_share * points.back().inset; ++i) {
            if (std::abs(pitch(i) - pitch(i - 1)) > least_crease) {
                creases.push_back(points[i]);
            }
        }
    }

    [[nodiscard]] Vec3 shift_at(double inset) const {
        inset = std::min(inset, points.back().inset / 2);
        const auto next = std::ranges::upper_bound(points.begin() + 1, points.end() - 1, inset, {}, &ArmPoint::inset);
        const ArmPoint& last = *(next - 1);
        return next->inset > last.inset
                   ? glm::mix(last.shift, next->shift, (inset - last.inset) / (next->inset - last.inset))
                   : last.shift;
    }
};

class FaceBuilder {
public:
    FaceBuilder(const Junction& junction, const Roadmap& map, const FaceOptions& options)
        : junction_(junction), map_(map), options_(options) {}

    [[nodiscard]] JunctionFace build() && {
        std::ranges::for_each(junction_.outlines, [&](const Outline& outline) { add_outline(outline); });
        if (shoulders_.empty()) {
            const double width = map_.width_at({junction_.stretches[0].road, junction_.stretches[0].along.from});
            std::vector<ArmPoint> points;
            std::ranges::transform(options_.usual, std::back_inserter(points), [&](const Vec2& point) {
                return ArmPoint{point.x * width, y_axis * point.y};
            });
            shoulders_.emplace_back(in_plan(junction_.position), std::move(points));
        }
        place_rim();
        if (mesh_.places.size() == face_.rim.size() && options_.usual.size() == 2 && options_.ground == nullptr) {
            mesh_ = junction_.mesh;
            for (std::size_t i = face_.positions.size(); i < mesh_.places.size(); ++i) {
                face_.positions.push_back(at_height(mesh_.places[i], junction_.levels[i]) +
                                          shift_at(mesh_.places[i], infinity));
            }
        } else {
            fill_anew();
        }
        face_.triangles = std::move(mesh_.triangles);
        return std::move(face_);
    }

private:
    [[nodiscard]] Vec3 on_surface(const Vec2& place, double height) const {
        const double ground = options_.ground != nullptr
                                  ? options_.ground->nearest(place, height).value_or(Ground::Spot{height}).height
                                  : height;
        return at_height(place, ground);
    }

    std::uint32_t add(const Vec2& place, const Vec3& position) {
        mesh_.places.push_back(place);
        face_.positions.push_back(position);
        return static_cast<std::uint32_t>(mesh_.places.size() - 1);
    }

    /// The arm's vertices in the outline's direction.
    [[nodiscard]] std::vector<Vec3> arm_at(const OutlinePoint& start, const OutlinePoint& end) const {
        const bool runs_leftward = start.end % 2 == 0;
        std::vector<Vec3> points;
        if (const auto own = options_.arms.find(start.end); own != options_.arms.end()) {
            points = *own->second;
        } else {
            for (const Vec2& point : options_.usual) {
                const Vec3 on_mouth = glm::mix(start.position(), end.position(), runs_leftward ? point.x : 1 - point.x);
                points.push_back(on_surface(in_plan(on_mouth), on_mouth.y) + y_axis * point.y);
            }
        }
        if (!runs_leftward) {
            std::ranges::reverse(points);
        }
        return points;
    }

    /// The arm's vertices take their places along the mouth in their own order, even up a step. Gives the last, which
    /// is left to the outline's next point.
    Vec3 add_mouth(const OutlinePoint& start, const OutlinePoint& end) {
        constexpr double least_gap = 5e-4;
        const std::vector<Vec3> arm = arm_at(start, end);
        const double width = glm::distance(start.place, end.place);
        const double gap = std::min(least_gap, width / static_cast<double>(arm.size()));
        const Vec3 across = arm.back() - arm.front();
        std::vector<ArmPoint> points;
        for (std::size_t i = 0; i < arm.size(); ++i) {
            const double wanted = width * glm::dot(arm[i] - arm.front(), across) / squared_length(across);
            const double most = width - gap * static_cast<double>(arm.size() - 1 - i);
            const double inset = i == 0 ? 0 : std::min(most, std::max(points.back().inset + gap, wanted));
            const Vec3 base = width > 0 ? glm::mix(start.position(), end.position(), inset / width) : start.position();
            points.push_back({inset, arm[i] - on_surface(in_plan(base), base.y),
                              i + 1 < arm.size() ? add(in_plan(base), arm[i]) : 0});
        }
        shoulder_at_[points.front().vertex] = shoulders_.size();
        shoulders_.emplace_back(start.place, points);
        std::ranges::reverse(points);
        std::ranges::for_each(points, [&](ArmPoint& point) { point.inset = width - point.inset; });
        shoulders_.emplace_back(end.place, std::move(points));
        return arm.back();
    }

    void add_outline(const Outline& outline) {
        const std::size_t first_rim = face_.rim.size();
        const auto first = static_cast<std::uint32_t>(mesh_.places.size());
        std::vector<std::tuple<std::size_t, Vec3, std::size_t>>
            last_corners;  // A point, its position and its shoulder.
        for (std::size_t i = 0; i < outline.size(); ++i) {
            face_.rim.push_back(static_cast<std::uint32_t>(mesh_.places.size()));
            if (const std::size_t next = (i + 1) % outline.size(); outline[i].border == Border::mouth) {
                const Vec3 last = add_mouth(outline[i], outline[next]);
                last_corners.emplace_back(next, last, shoulders_.size() - 1);
            } else {
                add(outline[i].place, on_surface(outline[i].place, outline[i].height));
                kerbs_.push_back(edge_of(outline, i));
            }
        }
        for (const auto& [point, position, shoulder] : last_corners) {
            face_.positions[face_.rim[first_rim + point]] = position;
            shoulder_at_[face_.rim[first_rim + point]] = shoulder;
        }
        const auto count = static_cast<std::uint32_t>(mesh_.places.size()) - first;
        for (std::uint32_t i = 0; i < count; ++i) {
            mesh_.border.push_back({first + i, first + (i + 1) % count});
        }
    }

    /// Shepard's interpolation of what each shoulder gives.
    template <typename Read>
    [[nodiscard]] auto blended(const Vec2& place, const Read& read) const {
        constexpr double nearest_square = 1e-8;
        const auto datum = read(shoulders_.front());
        auto sum = datum * 0.0;
        double weights = 0;
        for (const Shoulder& shoulder : shoulders_) {
            const double square = std::max(nearest_square, glm::dot(place - shoulder.corner, place - shoulder.corner));
            sum += (read(shoulder) - datum) / square;
            weights += 1 / square;
        }
        return datum + sum / weights;
    }

    [[nodiscard]] Vec3 shift_at(const Vec2& place, double inset) const {
        return blended(place, [&](const Shoulder& shoulder) { return shoulder.shift_at(inset); });
    }

    void place_rim() {
        for (const std::uint32_t vertex : face_.rim) {
            face_.positions[vertex] += shoulder_at_.contains(vertex) ? Vec3(0) : shift_at(mesh_.places[vertex], 0);
        }
    }

    [[nodiscard]] Vec3 surface_at(const Vec2& place) const { return on_surface(place, junction_.heights.at(place)); }

    [[nodiscard]] double inset_of(const Vec2& place) const {
        const auto gap = [&](std::size_t kerb) { return distance_to_segment(place, kerbs_[kerb]); };
        return kerb_tree_.nearest(place, infinity, gap).value_or(PlanTree::Nearest{0, infinity}).gap;
    }

    [[nodiscard]] std::size_t crease_count() const {
        constexpr std::size_t most_creases = 8;
        const std::size_t count = shoulders_.front().creases.size();
        const auto agrees = [&](const Shoulder& shoulder) { return shoulder.creases.size() == count; };
        return count <= most_creases && std::ranges::all_of(shoulders_, agrees) ? count : 0;
    }

    [[nodiscard]] double crease_inset(const Vec2& place, std::size_t crease) const {
        return blended(place, [&](const Shoulder& shoulder) { return shoulder.creases[crease].inset; });
    }

    /// The vertex of a crease that lies inside a point of an outline. Nothing if another kerb is nearer there.
    [[nodiscard]] std::optional<std::uint32_t> crease_vertex(const Outline& outline, std::size_t point,
                                                             std::uint32_t rim, std::size_t crease) {
        constexpr double least_share = 0.95;
        constexpr double least_cosine = 0.3;
        if (const auto own = shoulder_at_.find(rim); own != shoulder_at_.end()) {
            return shoulders_[own->second].creases[crease].vertex;
        }
        const auto inward = [&](std::size_t edge) {
            const auto [from, to] = edge_of(outline, edge % outline.size());
            return quarter_turned(glm::normalize(to - from));
        };
        const Vec2& place = outline[point].place;
        const Vec2 mean = (inward(point + outline.size() - 1) + inward(point)) / 2.0;
        const double inset = crease_inset(place, crease);
        const Vec2 moved = place + mean * (inset / glm::dot(mean, mean));
        if (!(glm::length(mean) > least_cosine) || inset_of(moved) < least_share * inset ||
            crosses_mouth({place, moved})) {
            return std::nullopt;
        }
        return add(moved,
                   surface_at(moved) + blended(place, [&](const Shoulder& own) { return own.creases[crease].shift; }));
    }

    [[nodiscard]] bool crosses_mouth(const Segment& line) const {
        bool crosses = false;
        mouth_tree_.visit(bounds_of_segment(line).grown(outline_tolerance), [&](std::size_t mouth) {
            crosses = crosses || crossing_of(line, mouths_[mouth]) ||
                      distance_to_segment(line[1], mouths_[mouth]) < outline_tolerance;
        });
        return crosses;
    }

    void add_crease(std::size_t crease) {
        std::span<const std::uint32_t> rim = face_.rim;
        for (const Outline& outline : junction_.outlines) {
            std::vector<std::optional<std::uint32_t>> vertices(outline.size());
            for (std::size_t i = 0; i < outline.size(); ++i) {
                vertices[i] = crease_vertex(outline, i, rim[i], crease);
            }
            for (std::size_t i = 0; i < outline.size(); ++i) {
                if (const auto& next = vertices[(i + 1) % outline.size()];
                    vertices[i] && next && outline[i].border != Border::mouth) {
                    mesh_.creases.push_back({*vertices[i], *next});
                }
            }
            rim = rim.subspan(outline.size());
        }
    }

    /// Leaves out a place that would make slivers with a crease or a mouth.
    void add_inner(const Vec2& place, double clearance) {
        const std::size_t creases = crease_count();
        const double inset = inset_of(place);
        const auto from_mouth = [&](std::size_t mouth) { return distance_to_segment(place, mouths_[mouth]); };
        if (inset > clearance + (creases > 0 ? crease_inset(place, creases - 1) : 0) &&
            !mouth_tree_.nearest(place, clearance, from_mouth)) {
            add(place, surface_at(place) + shift_at(place, inset));
        }
    }

    void fill_anew() {
        constexpr double least_clearance = 0.05;
        constexpr double seeds_per_width = 2.5;
        for (std::size_t i = 0; i + 1 < shoulders_.size(); i += 2) {
            mouths_.push_back({shoulders_[i].corner, shoulders_[i + 1].corner});
        }
        kerb_tree_ = tree_of_segments(kerbs_);
        mouth_tree_ = tree_of_segments(mouths_);
        for (std::size_t crease = 0, count = crease_count(); crease < count; ++crease) {
            add_crease(crease);
        }
        std::vector<Segment> inner;
        for (const Vec2& place : std::span(junction_.mesh.places).subspan(face_.rim.size())) {
            add_inner(place, least_clearance);
            inner.push_back({place, place});
        }
        const PlanTree inner_tree = tree_of_segments(inner);
        for (const auto& [road, along] : junction_.stretches) {
            const double width = map_.width_at({road, along.from});
            const double count = std::ceil(along.length() * seeds_per_width / std::max(1.0, width));
            for (int i = 0; i < count; ++i) {
                const PlanRung rung =
                    map_.rung_at({road, std::lerp(along.from, along.to, (i + 0.5) / count)}, Approach::leaving);
                const Vec2 seed = (rung.left + rung.right) / 2.0;
                const auto gap = [&](std::size_t other) { return glm::distance(seed, inner[other][0]); };
                if (!inner_tree.nearest(seed, least_clearance * width, gap)) {
                    add_inner(seed, least_clearance * width);
                }
            }
        }
        mesh_.fill();
        for (const Vec2& place : std::span(mesh_.places).subspan(face_.positions.size())) {
            face_.positions.push_back(surface_at(place) + shift_at(place, inset_of(place)));
        }
    }

    const Junction& junction_;
    const Roadmap& map_;
    const FaceOptions& options_;
    JunctionFace face_;
    PlanMesh mesh_;
    std::vector<Shoulder> shoulders_;                   // Two for each mouth, in the outline's direction.
    std::map<std::uint32_t, std::size_t> shoulder_at_;  // By the vertex at its corner.
    std::vector<Segment> kerbs_;
    std::vector<Segment> mouths_;
    PlanTree kerb_tree_;
    PlanTree mouth_tree_;
};

}  // namespace

JunctionFace face_of(const Junction& junction, const Roadmap& map, const FaceOptions& options) {
    return FaceBuilder(junction, map, options).build();
}

}  // namespace splinecast
