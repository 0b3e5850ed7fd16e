#include "mesh/simplify/repeats.hpp"

#include <map>

#include "core/job.hpp"

namespace splinecast {
namespace {

/// A smaller piece is nearly all border.
constexpr Index fewest_faces = 48;

/// The copy that leads is held to this fraction of the tolerance, which leaves room for the others' bends.
constexpr double leading_share = 0.9;

/// Consecutive faces whose vertices no other face uses.
struct Repeat {
    FaceRange faces;
    Index first_vertex = 0;
    Index end_vertex = 0;
};

/// The large pieces, grouped by their indices as counted from their own first vertex.
std::map<std::vector<Index>, std::vector<Repeat>> pieces_by_indices(const Original& mesh) {
    std::vector<Index> least_after(mesh.face_count() + 1, no_index);
    for (Index face = mesh.face_count(); face-- > 0;) {
        least_after[face] =
            std::min(least_after[face + 1], std::ranges::min(std::span(mesh.vertices).subspan(3 * face, 3)));
    }
    std::map<std::vector<Index>, std::vector<Repeat>> groups;
    Repeat piece{.first_vertex = least_after[0]};
    for (Index face = 0; face < mesh.face_count(); ++face) {
        piece.faces.end = face + 1;
        piece.end_vertex =
            std::max(piece.end_vertex, std::ranges::max(std::span(mesh.vertices).subspan(3 * face, 3)) + 1);
        if (least_after[face + 1] < piece.end_vertex) {
            continue;
        }
        if (piece.faces.end - piece.faces.first >= fewest_faces) {
            std::vector<Index> indices(mesh.vertices.begin() + 3 * piece.faces.first,
                                       mesh.vertices.begin() + 3 * piece.faces.end);
            std::ranges::for_each(indices, [&](Index& index) { index -= piece.first_vertex; });
            groups[std::move(indices)].push_back(piece);
        }
        piece = {{face + 1}, least_after[face + 1]};
    }
    return groups;
}

/// What was made of one piece, with faces and vertices counted from its own first.
class Recipe {
public:
    Recipe(const Reduction& reduction, const Repeat& piece) {
        const Original& mesh = *reduction.mesh;
        std::map<Index, Index> own_vertices;  // By wedge, which may be named by a vertex of the next piece.
        for (Index vertex = piece.first_vertex; vertex < piece.end_vertex; ++vertex) {
            own_vertices[mesh.wedge_of[vertex]] = vertex - piece.first_vertex;
            are_lone_.push_back(mesh.places[mesh.place_of[vertex]].is_lone);
        }
        for (Index face = piece.faces.first; face < piece.faces.end; ++face) {
            if (!reduction.has_face(face)) {
                continue;
            }
            Kept& kept = faces_.emplace_back(Kept{face - piece.faces.first});
            std::ranges::transform(reduction.wedges_of(face), kept.vertices.begin(),
                                   [&](Index wedge) { return own_vertices.at(wedge); });
            for (Index wedge = reduction.first_covered[face]; wedge != no_index;
                 wedge = reduction.next_covered[wedge]) {
                covered_.push_back(
                    {own_vertices.at(wedge), faces_.size() - 1, mesh.places[mesh.place_of[wedge]].freedom});
            }
        }
        find_inner_edges();
    }

    /// Gives another piece the same faces, if that is within the tolerance. Otherwise changes nothing, and gives false.
    bool apply(const Repeat& piece, const ErrorGauge& gauge, Reduction& reduction) const {
        const Original& mesh = *reduction.mesh;
        for (Index vertex = 0; vertex < are_lone_.size(); ++vertex) {
            if (mesh.places[mesh.place_of[piece.first_vertex + vertex]].is_lone != are_lone_[vertex]) {
                return false;
            }
        }
        const std::vector<NewFace> facets = facets_on(mesh, piece);
        if (facets.size() < faces_.size() || !is_near(mesh, piece, facets, gauge) ||
            !remove_places(piece, gauge, reduction)) {
            return false;
        }
        std::ranges::fill(std::span(reduction.wedges).first(3 * piece.faces.end).subspan(3 * piece.faces.first),
                          no_index);
        for (std::size_t i = 0; i < faces_.size(); ++i) {
            std::ranges::copy(facets[i].wedges, &reduction.wedges[3 * (piece.faces.first + faces_[i].face)]);
        }
        for (const Covered& own : covered_) {
            reduction.cover(piece.first_vertex + own.vertex, piece.faces.first + faces_[own.kept].face);
        }
        return true;
    }

private:
    struct Kept {
        Index face = 0;
        Face vertices{};
    };

    struct Covered {
        Index vertex = 0;
        std::size_t kept = 0;  // The face that covers it, as an index into `faces_`.
        Original::Freedom freedom{};
    };

    struct InnerEdge {
        std::size_t kept = 0;
        std::size_t corner = 0;  // The one that it starts from, in that face.
        std::size_t beside = 0;  // The face on its other side.
    };

    void find_inner_edges() {
        std::map<std::pair<Index, Index>, std::size_t> seen;
        for (std::size_t kept = 0; kept < faces_.size(); ++kept) {
            const Face& own = faces_[kept].vertices;
            for (Index corner = 0; corner < 3; ++corner) {
                if (const auto twin = seen.find({own[next_corner(corner)], own[corner]}); twin != seen.end()) {
                    edges_.push_back({kept, corner, twin->second});
                }
                seen[{own[corner], own[next_corner(corner)]}] = kept;
            }
        }
    }

    /// It stops short at a face that would have no area, or would be turned over.
    [[nodiscard]] std::vector<NewFace> facets_on(const Original& mesh, const Repeat& piece) const {
        std::vector<NewFace> facets;
        facets.reserve(faces_.size());
        for (const auto& [face, vertices] : faces_) {
            const std::span<const Index> wedges = std::span(mesh.wedge_of).subspan(piece.first_vertex);
            const NewFace facet(mesh, {wedges[vertices[0]], wedges[vertices[1]], wedges[vertices[2]]});
            if (!facet.has_area() || glm::dot(facet.normal, mesh.normal_of(piece.faces.first + face)) < 0) {
                break;
            }
            facets.push_back(facet);
        }
        return facets;
    }

    [[nodiscard]] bool is_near(const Original& mesh, const Repeat& piece, const std::vector<NewFace>& facets,
                               const ErrorGauge& gauge) const {
        const auto is_covered = [&](const Covered& own) {
            const Index wedge = piece.first_vertex + own.vertex;
            const Original::Place& place = mesh.places[mesh.place_of[wedge]];
            return place.freedom == own.freedom &&
                   (gauge.is_over(wedge, facets[own.kept]) || gauge.is_beside(wedge, facets[own.kept]));
        };
        const auto follows_surface = [&](const InnerEdge& edge) {
            Face wedges = facets[edge.kept].wedges;
            std::ranges::rotate(wedges, wedges.begin() + edge.corner);
            return gauge.follows_surface({mesh, wedges}, facets[edge.beside]);
        };
        return std::ranges::all_of(covered_, is_covered) && std::ranges::all_of(edges_, follows_surface);
    }

    /// Leaves the places as they were, and gives false, if a rim would stray.
    bool remove_places(const Repeat& piece, const ErrorGauge& gauge, Reduction& reduction) const {
        const auto place_of = [&](const Covered& own) {
            return reduction.mesh->place_of[piece.first_vertex + own.vertex];
        };
        const auto mark = [&](bool is_removed) {
            std::ranges::for_each(
                covered_, [&](const Covered& own) { reduction.is_removed[place_of(own)] = is_removed ? 1 : 0; });
        };
        mark(true);
        const bool keeps_to_rims = std::ranges::all_of(covered_, [&](const Covered& own) {
            if (own.freedom != Original::Freedom::rim) {
                return true;
            }
            const auto [from, to] = reduction.rim_ends(place_of(own));
            return gauge.is_along(place_of(own), from, to);
        });
        if (!keeps_to_rims) {
            mark(false);
        }
        return keeps_to_rims;
    }

    std::vector<bool> are_lone_;  // For each vertex. A piece that meets its neighbours otherwise cannot follow.
    std::vector<Kept> faces_;
    std::vector<Covered> covered_;
    std::vector<InnerEdge> edges_;
};

}  // namespace

void reduce_repeats(Reduction& reduction, Collapser& collapser, double tolerance) {
    const ErrorGauge gauge(*reduction.mesh, tolerance);
    const ErrorGauge leading_gauge(*reduction.mesh, leading_share * tolerance);
    for (const auto& [indices, pieces] : pieces_by_indices(*reduction.mesh)) {
        std::optional<Recipe> recipe;
        for (const Repeat& piece : pieces) {
            stop_if_cancelled();
            if (pieces.size() > 1 && !(recipe && recipe->apply(piece, gauge, reduction))) {
                collapser.reduce(piece.faces, leading_gauge, Collapser::Scope::piece);
                recipe.emplace(reduction, piece);
            }
        }
    }
}

}  // namespace splinecast
