#include "mesh/tile/tile_ends.hpp"

#include <map>

#include "core/disjoint_sets.hpp"
#include "mesh/processing/cut.hpp"
#include "mesh/processing/triangulate.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

struct VertexOf {
    std::size_t primitive = 0;
    Index vertex = 0;
};

/// The open edges, which no face traverses in the opposite direction. The key is the place that each ends at, and the
/// value is the place and the vertex that it starts at.
std::multimap<Index, std::pair<Index, VertexOf>> open_edges_by_end(const std::vector<Primitive>& primitives) {
    const Places places(primitives);
    std::multimap<std::pair<Index, Index>, VertexOf> unmatched;
    for (std::size_t p = 0; p < primitives.size(); ++p) {
        const std::vector<Index>& indices = primitives[p].geometry.indices;
        for (std::size_t i = 0; i < indices.size(); ++i) {
            const Index from = places.of(p, indices[i]);
            const Index to = places.of(p, indices[i - i % 3 + (i + 1) % 3]);
            if (const auto opposite = unmatched.find({to, from}); opposite != unmatched.end()) {
                unmatched.erase(opposite);
            } else if (from != to) {
                unmatched.insert({{from, to}, {p, indices[i]}});
            }
        }
    }
    std::multimap<Index, std::pair<Index, VertexOf>> edges;
    for (const auto& [edge, start] : unmatched) {
        edges.insert({edge.second, {edge.first, start}});
    }
    return edges;
}

/// Fills the opening that a cut left. Every open edge lies in one plane of constant z, and the new faces point along
/// +Z. They take their material and attributes from the rim.
void close_cut(std::vector<Primitive>& primitives) {
    auto edges = open_edges_by_end(primitives);
    std::vector<VertexOf> rim;
    std::vector<Vec2> points;
    std::vector<Loop> loops;
    while (!edges.empty()) {
        Loop& loop = loops.emplace_back();
        for (auto edge = edges.begin(); edge != edges.end();) {
            const auto [place, vertex] = edge->second;
            loop.push_back(static_cast<Index>(rim.size()));
            rim.push_back(vertex);
            points.emplace_back(primitives[vertex.primitive].geometry.positions[vertex.vertex]);
            edges.erase(edge);
            edge = edges.find(place);
        }
    }
    const std::vector<Index> corners = triangulate(points, std::move(loops));
    for (std::size_t i = 0; i < corners.size(); i += 3) {
        const VertexOf model = rim[corners[i]];
        Geometry& geometry = primitives[model.primitive].geometry;
        Geometry face = gather_vertices(geometry, std::vector<Index>(3, model.vertex));
        for (std::size_t corner = 0; corner < 3; ++corner) {
            face.positions[corner] = glm::vec3(points[corners[i + corner]], face.positions[corner].z);
        }
        face.normals.assign(3, z_axis);
        face.tangents.assign(face.tangents.size(), {1, 0, 0, 1});
        face.indices = {0, 1, 2};
        append_geometry(geometry, face);
    }
}

/// Each face that closes one end of the tile, as a cap of its own, with the place of its first corner. The
/// places of its corners are joined in `connected`.
std::vector<std::pair<Index, Cap>> cap_faces(const Tile& tile, const Places& places, bool far,
                                             DisjointSets& connected) {
    std::vector<std::pair<Index, Cap>> faces;
    for (std::size_t p = 0; p < tile.primitives.size(); ++p) {
        const Geometry& geometry = tile.primitives[p].geometry;
        for (std::size_t face = 0; face < geometry.triangle_count(); ++face) {
            const auto corner = [&](std::size_t i) { return Vec3(geometry.positions[geometry.indices[3 * face + i]]); };
            const auto place = [&](std::size_t i) { return places.of(p, geometry.indices[3 * face + i]); };
            Cap cap{far, face_normal({corner(0), corner(1), corner(2)}).z / (far ? 2 : -2), {}, {{p, face}}};
            for (std::size_t i = 0; i < 3; ++i) {
                cap.bounds.add(corner(i));
            }
            if (cap.area >= 0 && cap.bounds.size().z == 0 && cap.bounds.min.z == (far ? tile.end : tile.start)) {
                connected.join(place(0), place(1));
                connected.join(place(0), place(2));
                faces.emplace_back(place(0), std::move(cap));
            }
        }
    }
    return faces;
}

bool covers(const Cap& a, const Cap& b) {
    constexpr double noise = 1e-5;
    const double reach = noise * glm::length(a.bounds.size());
    return glm::distance(Vec2(a.bounds.min), Vec2(b.bounds.min)) <= reach &&
           glm::distance(Vec2(a.bounds.max), Vec2(b.bounds.max)) <= reach &&
           std::abs(a.area - b.area) <= reach * glm::length(a.bounds.size());
}

}  // namespace

std::vector<Cap> find_caps(const Tile& tile) {
    const Places places(tile.primitives);
    std::vector<Cap> caps;
    for (const bool far : {false, true}) {
        DisjointSets connected(places.count());
        std::map<std::size_t, std::size_t> numbers;
        for (const auto& [place, face] : cap_faces(tile, places, far, connected)) {
            const auto [number, is_new] = numbers.try_emplace(connected.root(place), caps.size());
            Cap& cap = is_new ? caps.emplace_back(Cap{far}) : caps[number->second];
            cap.area += face.area;
            cap.bounds.add(face.bounds);
            cap.faces.push_back(face.faces.front());
        }
    }
    return caps;
}

std::vector<std::size_t> buried_caps(const Tile& tile, const Tile& neighbour, bool at_far_end) {
    std::vector<std::size_t> buried;
    for (std::size_t i = 0; i < tile.caps.size() && tile.length() > 0; ++i) {
        // A flat end piece is its own two ends, and takes the place of the cap that it lies on.
        const auto is_cover = [&](const Cap& other) {
            return (other.far != at_far_end || neighbour.length() == 0) && covers(tile.caps[i], other);
        };
        if (tile.caps[i].far == at_far_end && std::ranges::any_of(neighbour.caps, is_cover)) {
            buried.push_back(i);
        }
    }
    return buried;
}

Tile clipped(const Tile& tile, float z) {
    Tile result = tile;
    for (Primitive& primitive : result.primitives) {
        primitive.geometry =
            z > tile.slices.front() ? cut_geometry(primitive.geometry, {{tile.slices.front(), z}, false}) : Geometry();
        simplify_rim(primitive.geometry, z, Tile::noise_share * tile.reach);
    }
    if (open_edges_by_end(tile.primitives).empty()) {
        close_cut(result.primitives);
    }
    for (Primitive& primitive : result.primitives) {
        if (primitive.geometry.indices.empty()) {
            primitive.geometry.clear();
        } else {
            weld_vertices(primitive.geometry);
        }
    }
    std::erase_if(result.slices, [&](float slice) { return slice >= z; });
    result.slices.push_back(z);
    result.end = z;
    return result;
}

}  // namespace splinecast
