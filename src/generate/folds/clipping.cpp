// Faces that share an edge must get the same bits where it is cut, so each crossing is measured from the edge's lesser
// end.
#include "generate/folds/clipping.hpp"

#include "core/job.hpp"
#include "mesh/interpolate.hpp"
#include "mesh/tile/sliced_tile.hpp"

namespace splinecast {
namespace {

using Polygon = std::vector<Index>;

/// Adds a corner wherever `level` changes sign along an edge, and lets `settle` put it exactly on the zero. An edge
/// that is shared with the mesh outside the zone is left whole, and then the result is false.
template <typename Level, typename Settle>
bool add_crossings(UnbentPart& part, Polygon& polygon, const Level& level, const Settle& settle) {
    bool is_complete = true;
    for (std::size_t i = 0; i < polygon.size(); ++i) {
        const auto [low, high] = std::minmax({polygon[i], polygon[(i + 1) % polygon.size()]}, [&](Index a, Index b) {
            return part.vertices[a].place < part.vertices[b].place;
        });
        const RibbonPlace from = part.vertices[low].place;
        const RibbonPlace to = part.vertices[high].place;
        if (level(from) * level(to) >= 0) {
            continue;
        }
        if (part.vertices[low].held && part.vertices[high].held && from.along == to.along) {
            is_complete = false;
            continue;
        }
        const double fraction = level(from) / (level(from) - level(to));
        const Index vertex = append_between(part.geometry, low, high, fraction, part.geometry);
        part.vertices.push_back(
            {{std::lerp(from.along, to.along, fraction), std::lerp(from.spread, to.spread, fraction),
              std::lerp(from.rise, to.rise, fraction)}});
        settle(vertex);
        polygon.insert(polygon.begin() + static_cast<std::ptrdiff_t>(++i), vertex);
    }
    return is_complete;
}

/// The corners where `level` is not above zero. None if it is nowhere below.
template <typename Level>
Polygon below_zero(const UnbentPart& part, const Polygon& polygon, const Level& level) {
    Polygon kept;
    if (std::ranges::any_of(polygon, [&](Index corner) { return level(part.vertices[corner].place) < 0; })) {
        std::ranges::copy_if(polygon, std::back_inserter(kept),
                             [&](Index corner) { return level(part.vertices[corner].place) <= 0; });
    }
    return kept;
}

}  // namespace

const Scaling& Clipper::scaling(double along) {
    const auto known = scalings_.find(along);
    return (known != scalings_.end() ? known : scalings_.emplace(along, ribbon_.scaling(along)).first)->second;
}

Scaling::Strip Clipper::strip_of(const UnbentPart& part, Index vertex) {
    const auto strip = static_cast<std::size_t>(strip_number(part.partings, part.geometry.positions[vertex].x));
    return scaling(part.vertices[vertex].place.along).strips.at(strip);
}

void Clipper::locate(UnbentPart& part, Index vertex) {
    RibbonPlace& place = part.vertices[vertex].place;
    const auto [scale, shift] = strip_of(part, vertex);
    const Vec2 point = Vec2(part.geometry.positions[vertex]) * scale + Vec2(shift, 0);
    const FoldView& view = ribbon_.ribbon().zone().view;
    const Extent& extent = scaling(place.along).extent;
    const double lateral = glm::dot(point, view.across);
    place.spread = lateral / extent.arms.at(lateral >= 0 ? 0 : 1);
    place.rise = glm::dot(point, view.rising()) / extent.riser;
}

void Clipper::clip(UnbentPart& part, std::size_t number, std::vector<ClippedFace>& faces) {
    for (Index vertex = 0; vertex < part.vertices.size(); ++vertex) {
        locate(part, vertex);
    }
    const std::vector<Index>& indices = part.geometry.indices;
    for (std::size_t i = 0; i < indices.size(); i += 3) {
        clip_triangle(part, {indices[i], indices[i + 1], indices[i + 2]}, number, faces);
    }
}

void Clipper::clip_triangle(UnbentPart& part, Polygon rest, std::size_t number, std::vector<ClippedFace>& faces) {
    stop_if_cancelled();
    const auto along_of = [&](Index corner) { return part.vertices[corner].place.along; };
    const double first = along_of(std::ranges::min(rest, {}, along_of));
    const double last = along_of(std::ranges::max(rest, {}, along_of));
    const std::vector<double>& cuts = ribbon_.cuts();
    auto cut = std::upper_bound(cuts.begin() + 1, cuts.end() - 1, first);
    for (; *cut < last; ++cut) {
        const auto past_cut = [&](const RibbonPlace& place) { return place.along - *cut; };
        add_crossings(part, rest, past_cut, [&](Index vertex) {
            part.vertices[vertex].place.along = *cut;
            locate(part, vertex);
        });
        add_halves(part, {number, *(cut - 1), below_zero(part, rest, past_cut)}, faces);
        rest = below_zero(part, rest, [&](const RibbonPlace& place) { return -past_cut(place); });
    }
    add_halves(part, {number, *(cut - 1), std::move(rest)}, faces);
}

void Clipper::add_halves(UnbentPart& part, const ClippedFace& face, std::vector<ClippedFace>& faces) const {
    Polygon corners = face.corners;
    const auto spread = [](const RibbonPlace& place) { return place.spread; };
    if (!add_crossings(part, corners, spread, [&](Index vertex) { part.vertices[vertex].place.spread = 0; })) {
        faces.push_back({face.part, face.along, std::move(corners)});
        return;
    }
    const auto spread_of = [&](Index corner) { return part.vertices[corner].place.spread; };
    if (std::ranges::all_of(corners, [&](Index corner) { return spread_of(corner) == 0; })) {
        // A face in the line's own plane belongs to the half that it is the outside of.
        const Vec2& across = ribbon_.ribbon().zone().view.across;
        const bool looks_across =
            !corners.empty() && glm::dot(Vec2(part.geometry.normals[corners.front()]), across) > 0;
        add_clipped(part, face, looks_across ? 1 : 0, faces);
        return;
    }
    for (const std::size_t side : ribbon_sides) {
        const auto inward = [&](const RibbonPlace& place) { return -sign_of_side(side) * place.spread; };
        add_clipped(part, {face.part, face.along, below_zero(part, corners, inward)}, side, faces);
    }
}

void Clipper::add_clipped(UnbentPart& part, ClippedFace face, std::size_t side, std::vector<ClippedFace>& faces) const {
    if (const TrimmedRibbon::Stretch edge = ribbon_.stretch_at(side, face.along); edge.is_trimmed()) {
        const double sign = sign_of_side(side);
        const auto past_edge = [&](const RibbonPlace& place) { return sign * place.spread - edge.spread(place.along); };
        add_crossings(part, face.corners, past_edge, [&](Index vertex) {
            RibbonPlace& place = part.vertices[vertex].place;
            place.spread = sign * edge.spread(place.along);
        });
        face.corners = below_zero(part, face.corners, past_edge);
    }
    if (face.corners.size() >= 3) {
        faces.push_back(std::move(face));
    }
}

}  // namespace splinecast
