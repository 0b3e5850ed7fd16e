// Collapses ignore normals, so that a mesh with hard edges can be simplified too. Here each corner takes the normal at
// its place that best suits its face.
#include "mesh/simplify/reduced_parts.hpp"

#include "core/job.hpp"

namespace splinecast {
namespace {

/// Normals with a greater cosine between them are one, as on the two sides of a join between tiles.
constexpr float same_normal_cosine = 0.9999F;

/// At a place with more corners, as at the tip of a cone, matching each with every other would take too long.
constexpr std::size_t most_corners_matched = 96;

constexpr double shading_slack = radians(2);

/// A normal may lean from a face by the first of these, and by a multiple of its old lean, up to the last.
constexpr double least_lean = radians(8);
constexpr double lean_growth = 3;
constexpr double steepest_lean = radians(60);

/// The unit `normal`, turned toward the unit `axis` until it is within an angle of it.
Vec3 leaning_at_most(const Vec3& normal, const Vec3& axis, double angle) {
    return angle_between(axis, normal) <= angle
               ? normal
               : glm::normalize(axis * std::cos(angle) +
                                unit_or(perpendicular_to(axis, normal), axis) * std::sin(angle));
}

/// A corner that remains, the original vertex that it takes, and its place among its part's indices.
struct Use {
    Index vertex;
    Index corner;
    Index index;
};

class PartMaker {
public:
    PartMaker(const Reduction& reduction, const Vec3& scale)
        : reduction_(reduction), mesh_(*reduction.mesh), scale_(scale) {}

    [[nodiscard]] std::vector<Geometry> make() const {
        std::vector<std::vector<Index>> corners(mesh_.parts.size());
        for (Index corner = 0; corner < reduction_.wedges.size(); ++corner) {
            if (const Index wedge = reduction_.wedges[corner]; wedge != no_index) {
                corners[mesh_.part_of[wedge]].push_back(corner);
            }
        }
        std::vector<Geometry> parts;
        std::ranges::transform(corners, std::back_inserter(parts), [&](const auto& own) { return make_part(own); });
        return parts;
    }

private:
    [[nodiscard]] const Geometry& part_of(Index vertex) const { return mesh_.parts[mesh_.part_of[vertex]]; }
    [[nodiscard]] Index own_index(Index vertex) const { return vertex - mesh_.first_vertices[mesh_.part_of[vertex]]; }
    [[nodiscard]] const glm::vec3& normal_of(Index vertex) const { return part_of(vertex).normals[own_index(vertex)]; }

    [[nodiscard]] bool have_one_hand(Index a, Index b) const {
        const std::vector<glm::vec4>& tangents = part_of(a).tangents;
        return tangents.empty() || tangents[own_index(a)].w == tangents[own_index(b)].w;
    }

    [[nodiscard]] bool shade_alike(Index a, Index b) const {
        return glm::dot(normal_of(a), normal_of(b)) > same_normal_cosine && have_one_hand(a, b);
    }

    [[nodiscard]] bool has_changed(Index face) const {
        return reduction_.wedges_of(face) !=
               std::array{mesh_.wedge_at(3 * face), mesh_.wedge_at(3 * face + 1), mesh_.wedge_at(3 * face + 2)};
    }

    /// In the mesh's own space, and as long as its area.
    [[nodiscard]] Vec3 face_normal_at(Index corner) const {
        const auto [a, b, c] = reduction_.wedges_of(corner / 3);
        return face_normal({mesh_.position_of(a), mesh_.position_of(b), mesh_.position_of(c)}) * scale_;
    }

    /// A corner that has not moved keeps its vertex's normal. The first vertex with that normal stands for the rest.
    [[nodiscard]] Index vertex_for(Index corner) const {
        const Index wedge = reduction_.wedges[corner];
        const Index own = mesh_.vertices[corner];
        if (part_of(wedge).normals.empty() || mesh_.places[mesh_.place_of[wedge]].is_lone) {
            return wedge;
        }
        if (mesh_.wedge_of[own] == wedge && mesh_.corners_at(mesh_.place_of[wedge]).size() > most_corners_matched) {
            return own;
        }
        const Vec3 facing =
            mesh_.wedge_of[own] == wedge ? Vec3(normal_of(own)) : unit_or(face_normal_at(corner), y_axis);
        const auto suitability = [&](Index vertex) {
            return glm::dot(Vec3(normal_of(vertex)), facing) + (have_one_hand(vertex, own) ? 2 : 0);
        };
        Index best = no_index;
        for (const Index other : mesh_.corners_at(mesh_.place_of[wedge])) {
            if (const Index vertex = mesh_.vertices[other];
                mesh_.wedge_of[vertex] == wedge &&
                (best == no_index || (!shade_alike(vertex, best) && suitability(vertex) > suitability(best)))) {
                best = vertex;
            }
        }
        return best;
    }

    /// The angles by which a vertex's normal leaned from its original faces.
    struct Lean {
        double from_mean = 0;  // It is not 0 on a rim, or where an artist chose so.
        double from_any = 0;   // It is 0 on a flat face, and grows with how coarsely a curve is modelled.
    };

    [[nodiscard]] Lean original_lean(Index vertex) const {
        Lean lean;
        Vec3 sum(0);
        for (const Index corner : mesh_.corners_at(mesh_.place_of[vertex])) {
            if (mesh_.wedge_at(corner) == mesh_.wedge_of[vertex] && shade_alike(mesh_.vertices[corner], vertex)) {
                const Vec3 normal = mesh_.normal_of(corner / 3) * scale_;
                sum += normal;
                lean.from_any = std::max(lean.from_any, angle_between(normal, normal_of(vertex)));
            }
        }
        lean.from_mean = angle_between(sum, normal_of(vertex));
        return lean;
    }

    /// The slope of a bump that is gone would shade a whole large face, so a normal may lean from the mean of its faces
    /// only as far as they do, and as it used to.
    [[nodiscard]] Vec3 settled_normal(Index vertex, const Lean& lean, std::span<const Use> uses) const {
        Vec3 mean(0);
        std::ranges::for_each(uses, [&](const Use& use) { mean += face_normal_at(use.corner); });
        mean = unit_or(mean, normal_of(vertex));
        double spread = 0;
        for (const Use& use : uses) {
            spread = std::max(spread, angle_between(mean, face_normal_at(use.corner)));
        }
        return leaning_at_most(normal_of(vertex), mean, spread + lean.from_mean + shading_slack);
    }

    /// Adds a copy of an original vertex, with another normal if it has one, for some corners.
    void add_vertex(Index vertex, const Vec3& normal, std::span<const Use> uses, Geometry& part) const {
        const Geometry& whole = part_of(vertex);
        const Index own = own_index(vertex);
        std::ranges::for_each(
            uses, [&](const Use& use) { part.indices[use.index] = static_cast<Index>(part.positions.size()); });
        part.positions.push_back(whole.positions[own]);
        part.normals.insert(part.normals.end(), whole.normals.empty() ? 0 : 1, normal);
        if (!whole.tangents.empty()) {
            const Vec3 tangent = whole.tangents[own];
            const Vec3 any = unit_or(glm::cross(normal, x_axis), y_axis);
            part.tangents.emplace_back(unit_or(perpendicular_to(normal, tangent), any), whole.tangents[own].w);
        }
        std::ranges::copy(std::span(mesh_.attributes).subspan(vertex * mesh_.width, whole.attribute_width()),
                          std::back_inserter(part.attributes));
    }

    /// A face that has turned far from the vertex's normal, as one that now spans a hard edge has, gets its own copy.
    void add_shaded(Index vertex, std::span<Use> uses, Geometry& part) const {
        if (part_of(vertex).normals.empty()) {
            add_vertex(vertex, {}, uses, part);
            return;
        }
        const Vec3 normal = normal_of(vertex);
        if (std::ranges::none_of(uses, [&](const Use& use) { return has_changed(use.corner / 3); })) {
            add_vertex(vertex, normal, uses, part);
            return;
        }
        const Lean lean = original_lean(vertex);
        const double most =
            std::max(lean.from_any + shading_slack, std::min(steepest_lean, least_lean + lean_growth * lean.from_any));
        const auto apart = std::ranges::partition(
            uses, [&](const Use& use) { return angle_between(normal, face_normal_at(use.corner)) <= most; });
        if (const std::span<Use> near = uses.first(uses.size() - apart.size()); !near.empty()) {
            add_vertex(vertex, settled_normal(vertex, lean, near), near, part);
        }
        for (const Use& use : apart) {
            add_vertex(vertex, leaning_at_most(normal, unit_or(face_normal_at(use.corner), normal), lean.from_any),
                       {&use, 1}, part);
        }
    }

    [[nodiscard]] Geometry make_part(const std::vector<Index>& corners) const {
        std::vector<Use> uses;
        uses.reserve(corners.size());
        for (Index i = 0; i < corners.size(); ++i) {
            stop_if_cancelled();
            uses.push_back({vertex_for(corners[i]), corners[i], i});
        }
        std::ranges::stable_sort(uses, {}, &Use::vertex);
        Geometry part{.indices = std::vector<Index>(corners.size())};
        for (auto first = uses.begin(); first != uses.end();) {
            stop_if_cancelled();
            const Index vertex = first->vertex;
            const auto end = std::find_if(first, uses.end(), [&](const Use& use) { return use.vertex != vertex; });
            add_shaded(vertex, {std::exchange(first, end), end}, part);
        }
        return part;
    }

    const Reduction& reduction_;
    const Original& mesh_;
    Vec3 scale_;
};

}  // namespace

std::vector<Geometry> reduced_parts(const Reduction& reduction, const Vec3& scale) {
    return PartMaker(reduction, scale).make();
}

}  // namespace splinecast
