// Collapses ignore normals, so that a mesh with hard edges can be simplified too. Here each corner takes the normal at
// its place that best suits its face.
#include "mesh/simplify/reduced_parts.hpp"

#include <map>

#include "core/job.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

/// Normals with a greater cosine between them are one, as on the two sides of a join between tiles.
constexpr float same_normal_cosine = 0.9999F;

constexpr double shading_slack = radians(2);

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
        parts.reserve(corners.size());
        for (Index part = 0; part < corners.size(); ++part) {
            parts.push_back(make_part(part, corners[part]));
        }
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

    /// The angle by which a vertex's normal leans from its original faces, as it does on a rim or by an artist's
    /// choice.
    [[nodiscard]] double original_lean(Index vertex) const {
        Vec3 sum(0);
        for (const Index corner : mesh_.corners_at(mesh_.place_of[vertex])) {
            if (mesh_.wedge_at(corner) == mesh_.wedge_of[vertex] && shade_alike(mesh_.vertices[corner], vertex)) {
                sum += mesh_.normal_of(corner / 3) * scale_;
            }
        }
        return angle_between(sum, normal_of(vertex));
    }

    /// The slope of a bump that is gone would shade a whole large face, so a normal may lean from the mean of its faces
    /// only as far as they do, and as it used to.
    [[nodiscard]] glm::vec3 settled_normal(Index vertex, const std::vector<Index>& corners) const {
        Vec3 mean(0);
        std::ranges::for_each(corners, [&](Index corner) { mean += face_normal_at(corner); });
        const Vec3 normal = normal_of(vertex);
        mean = unit_or(mean, normal);
        double spread = 0;
        std::ranges::for_each(
            corners, [&](Index corner) { spread = std::max(spread, angle_between(mean, face_normal_at(corner))); });
        const double most = spread + original_lean(vertex) + shading_slack;
        return angle_between(mean, normal) <= most
                   ? normal
                   : glm::normalize(mean * std::cos(most) +
                                    unit_or(perpendicular_to(mean, normal), mean) * std::sin(most));
    }

    void shade(Index vertex, const std::vector<Index>& corners, std::size_t index, Geometry& part) const {
        const glm::vec3 normal = part.normals[index] = settled_normal(vertex, corners);
        if (!part.tangents.empty() && normal != normal_of(vertex)) {
            glm::vec4& tangent = part.tangents[index];
            tangent = {unit_or(perpendicular_to(normal, Vec3(tangent)), Vec3(tangent)), tangent.w};
        }
    }

    [[nodiscard]] Geometry make_part(Index number, const std::vector<Index>& corners) const {
        std::map<Index, std::vector<Index>> uses;  // The corners at each vertex, as indices into `corners`.
        for (Index i = 0; i < corners.size(); ++i) {
            stop_if_cancelled();
            uses[vertex_for(corners[i])].push_back(i);
        }
        std::vector<Index> order;
        std::ranges::transform(uses, std::back_inserter(order), [&](const auto& use) { return own_index(use.first); });
        Geometry part = gather_vertices(mesh_.parts[number], order);
        part.indices.resize(corners.size());
        const std::size_t width = part.attribute_width();
        Index index = 0;
        for (auto& [vertex, own] : uses) {
            stop_if_cancelled();
            for (Index& corner : own) {
                part.indices[corner] = index;
                corner = corners[corner];
            }
            std::ranges::copy(std::span(mesh_.attributes).subspan(vertex * mesh_.width, width),
                              part.attributes.begin() + static_cast<std::ptrdiff_t>(index * width));
            if (!part.normals.empty()) {
                shade(vertex, own, index, part);
            }
            ++index;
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
