#include "generate/folds/trim.hpp"

#include "core/job.hpp"
#include "mesh/interpolate.hpp"

namespace splinecast {
namespace {

struct Corner {
    Index vertex = 0;  // An index into the bent geometry's vertices.
    Vec3 position{};
};

/// Triangulates a polygon by ear clipping. It is convex in the tile, but may have collinear corners, and is no longer
/// quite flat. Each ear is the one that divides the area most evenly, so that neither it nor the rest is left with
/// none.
void append_triangles(std::vector<Corner> polygon, std::vector<Index>& indices) {
    while (polygon.size() >= 3) {
        const std::size_t count = polygon.size();
        const auto area_at = [&](std::size_t before, std::size_t tip, std::size_t after) {
            return glm::cross(polygon[tip].position - polygon[before].position,
                              polygon[after].position - polygon[before].position);
        };
        Vec3 whole(0);
        for (std::size_t i = 1; i + 1 < count; ++i) {
            whole += area_at(0, i, i + 1);
        }
        std::size_t best = 0;
        double best_share = -infinity;
        for (std::size_t tip = 0; count > 3 && tip < count; ++tip) {
            const double ear = glm::dot(area_at((tip + count - 1) % count, tip, (tip + 1) % count), whole);
            if (const double share = std::min(ear, squared_length(whole) - ear); share > best_share) {
                best_share = share;
                best = tip;
            }
        }
        indices.insert(indices.end(), {polygon[(best + count - 1) % count].vertex, polygon[best].vertex,
                                       polygon[(best + 1) % count].vertex});
        polygon.erase(polygon.begin() + static_cast<std::ptrdiff_t>(best));
    }
}

class Trimmer {
public:
    Trimmer(const TrimmedRibbon& ribbon, std::vector<UnbentPart> parts, const Vec3& origin)
        : ribbon_(ribbon),
          origin_(origin),
          clipper_(ribbon),
          seam_(ribbon.nodes(), ribbon.grain()),
          parts_(std::move(parts)),
          bent_(parts_.size()),
          known_(parts_.size()) {}

    std::vector<Geometry> trim() && {
        std::vector<ClippedFace> faces;
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            clipper_.clip(parts_[part], part, faces);
            known_[part].resize(parts_[part].vertices.size());
        }
        for (const ClippedFace& face : faces) {
            stop_if_cancelled();
            add_to_seam(face);
        }
        seam_.sew();
        for (const ClippedFace& face : faces) {
            stop_if_cancelled();
            add_face(face);
        }
        for (const Seam::Wall& wall : seam_.walls()) {
            add_wall(wall);
        }
        return std::move(bent_);
    }

private:
    /// A vertex that has been bent, and the slab that it was shaded for.
    struct Known {
        std::size_t slab = SIZE_MAX;
        Corner corner;
    };

    [[nodiscard]] std::optional<SeamPoint> on_crease(const ClippedFace& face, std::size_t corner,
                                                     std::size_t side) const {
        const RibbonPlace& place = parts_[face.part].vertices[face.corners[corner % face.corners.size()]].place;
        const TrimmedRibbon::Stretch edge = ribbon_.stretch_at(side, face.along);
        if (!edge.is_trimmed() || sign_of_side(side) * place.spread != edge.spread(place.along)) {
            return std::nullopt;
        }
        return SeamPoint{edge.start.node, edge.end.node, edge.fraction(place.along), place.rise};
    }

    /// The side on whose crease the face's edge from this corner lies, if any.
    [[nodiscard]] std::optional<std::size_t> crease_side(const ClippedFace& face, std::size_t corner) const {
        const auto* side = std::ranges::find_if(ribbon_sides, [&](std::size_t tried) {
            return on_crease(face, corner, tried) && on_crease(face, corner + 1, tried);
        });
        return side == ribbon_sides.end() ? std::nullopt : std::optional(*side);
    }

    void add_to_seam(const ClippedFace& face) {
        for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
            for (const std::size_t side : ribbon_sides) {
                if (const std::optional<SeamPoint> point = on_crease(face, corner, side)) {
                    seam_.add_point(*point);
                }
            }
            if (const std::optional<std::size_t> side = crease_side(face, corner)) {
                const SeamPoint start = *on_crease(face, corner, *side);
                const SeamPoint end = *on_crease(face, corner + 1, *side);
                seam_.add_edge(start, end, start.fraction != end.fraction);
                edge_starts_.emplace_back(face.part, face.corners[corner]);
            }
        }
    }

    [[nodiscard]] Vec3 position_of(const ClippedFace& face, std::size_t corner) const {
        const UnbentPart::Vertex& vertex = parts_[face.part].vertices[face.corners[corner]];
        for (const std::size_t side : ribbon_sides) {
            if (const std::optional<SeamPoint> point = on_crease(face, corner, side)) {
                return seam_.position(*point) - origin_;
            }
        }
        return vertex.held ? Vec3(*vertex.held) : ribbon_.position(vertex.place) - origin_;
    }

    /// Tangents are moved by the map's Jacobian, and normals by its cofactors.
    void shade(const UnbentPart& part, Index vertex, std::size_t slab, Geometry& bent) {
        constexpr double least_divisor = 1e-6;
        const RibbonPlace& place = part.vertices[vertex].place;
        const TrimmedRibbon::Axes axes = ribbon_.axes(place, slab);
        const Extent& extent = clipper_.scaling(place.along).extent;
        const FoldView& view = ribbon_.ribbon().zone().view;
        const Vec3 across = axes.per_spread / extent.arms.at(place.spread >= 0 ? 0 : 1);
        const Vec3 rising = axes.per_rise / extent.riser;
        const Vec2 scale = glm::max(clipper_.strip_of(part, vertex).scale, least_divisor);
        const Vec3 per_x = (across * view.across.x + rising * view.rising().x) * scale.x;
        const Vec3 per_y = (across * view.across.y + rising * view.rising().y) * scale.y;
        const Vec3 per_z = axes.forward * part.stretch;
        const Vec3 normal = part.geometry.normals[vertex];
        bent.normals.back() = unit_or(glm::cross(per_y, per_z) * normal.x + glm::cross(per_z, per_x) * normal.y +
                                          glm::cross(per_x, per_y) * normal.z,
                                      view.axis);
        if (!bent.tangents.empty()) {
            const glm::dvec4 tangent = part.geometry.tangents[vertex];
            bent.tangents.back() =
                glm::vec4(unit_or(per_x * tangent.x + per_y * tangent.y + per_z * tangent.z, axes.forward), tangent.w);
        }
    }

    /// Adds a copy of a part's vertex to the bent geometry, at a new position.
    Corner add_corner(std::size_t part, Index vertex, const Vec3& position) {
        const Index added = append_between(parts_[part].geometry, vertex, vertex, 0, bent_[part]);
        bent_[part].positions.back() = position;
        return {added, position};
    }

    Corner bent_corner(const ClippedFace& face, std::size_t corner) {
        const std::size_t slab = ribbon_.ribbon().slab_at(face.along);
        Known& known = known_[face.part][face.corners[corner]];
        if (known.slab != slab) {
            known = {slab, add_corner(face.part, face.corners[corner], position_of(face, corner))};
            shade(parts_[face.part], face.corners[corner], slab, bent_[face.part]);
        }
        return known.corner;
    }

    /// Faces come in the order in which they were given to the seam, so their edges have the same numbers.
    void add_face(const ClippedFace& face) {
        Geometry& bent = bent_[face.part];
        std::vector<Corner> polygon;
        for (std::size_t corner = 0; corner < face.corners.size(); ++corner) {
            const Corner start = polygon.emplace_back(bent_corner(face, corner));
            if (!crease_side(face, corner)) {
                continue;
            }
            const Corner end = bent_corner(face, (corner + 1) % face.corners.size());
            for (const Vec3& stop : seam_.stops_on(sewn_edges_++)) {
                const double before = glm::distance(start.position, stop - origin_);
                const double after = glm::distance(stop - origin_, end.position);
                const double fraction = before > 0 ? before / (before + after) : 0;
                polygon.push_back({append_between(bent, start.vertex, end.vertex, fraction, bent), stop - origin_});
                bent.positions.back() = stop - origin_;
            }
        }
        append_triangles(std::move(polygon), bent.indices);
    }

    void add_wall(const Seam::Wall& wall) {
        const auto [part, vertex] = edge_starts_[wall.edge];
        const Vec3 side = wall.corners[1] - wall.corners[0];
        Geometry& bent = bent_[part];
        for (const Vec3& corner : wall.corners) {
            bent.indices.push_back(add_corner(part, vertex, corner - origin_).vertex);
            bent.normals.back() = unit_or(glm::cross(side, wall.corners[2] - wall.corners[0]), y_axis);
            if (!bent.tangents.empty()) {
                bent.tangents.back() = glm::vec4(unit_or(side, x_axis), 1);
            }
        }
    }

    const TrimmedRibbon& ribbon_;
    Vec3 origin_;
    Clipper clipper_;
    Seam seam_;
    std::vector<UnbentPart> parts_;
    std::vector<Geometry> bent_;
    std::vector<std::vector<Known>> known_;
    std::vector<std::pair<std::size_t, Index>> edge_starts_;  // The part and the vertex, for each of the seam's edges.
    std::size_t sewn_edges_ = 0;
};

}  // namespace

std::vector<Geometry> trim_parts(const TrimmedRibbon& ribbon, std::vector<UnbentPart> parts, const Vec3& origin) {
    return Trimmer(ribbon, std::move(parts), origin).trim();
}

}  // namespace splinecast
