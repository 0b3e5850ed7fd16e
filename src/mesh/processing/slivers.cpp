// Needles go by edge collapse and caps by edge flip, as in Botsch and Kobbelt, "A robust procedure to eliminate
// degenerate faces from triangle meshes", 2001. Neither changes the boundary of a closed surface, so it stays closed.
#include "mesh/processing/slivers.hpp"

#include <map>

#include "core/disjoint_sets.hpp"
#include "core/geometry.hpp"
#include "core/job.hpp"
#include "mesh/interpolate.hpp"
#include "mesh/processing/weld.hpp"

namespace splinecast {
namespace {

/// A flip can leave a smaller cap, which is flipped in its turn. Rounding could make that go on for ever.
constexpr int most_generations = 16;

/// The corner opposite the longest edge, if the triangle is less than half a grain high over that edge. Otherwise 3.
std::size_t cap_corner(const Triangle& corners, double grain) {
    const Vec3 squares(squared_length(corners[2] - corners[1]), squared_length(corners[0] - corners[2]),
                       squared_length(corners[1] - corners[0]));
    const int longest = longest_axis(squares);
    const double twice_area = glm::length(face_normal(corners));
    return twice_area <= std::sqrt(squares[longest]) * grain / 2 ? static_cast<std::size_t>(longest) : 3;
}

Face reversed(const Face& face) {
    return {face[0], face[2], face[1]};
}

class SliverRemover {
public:
    SliverRemover(std::span<Geometry> parts, const std::vector<glm::vec3>& held, double grain)
        : parts_(parts), grain_(grain) {
        std::vector<glm::vec3> all = held;
        for (const Geometry& part : parts) {
            all.insert(all.end(), part.positions.begin(), part.positions.end());
        }
        const std::vector<Index> numbers = number_positions(all);
        for (std::size_t i = 0; i < all.size(); ++i) {
            if (numbers[i] == places_.size()) {
                places_.push_back(all[i]);
                held_count_ += i < held.size() ? 1 : 0;
            }
        }
        list_triangles(std::span(numbers).subspan(held.size()));
    }

    void remove() && {
        collapse_short_edges();
        flip_caps();
        cancel_fins();
        for (Geometry& part : parts_) {
            part.indices.clear();
        }
        for (const Entry& triangle : triangles_) {
            Geometry& part = parts_[triangle.part];
            for (std::size_t i = 0; i < 3 && triangle.is_kept; ++i) {
                part.indices.push_back(triangle.vertices[i]);
                part.positions[triangle.vertices[i]] = places_[triangle.places[i]];
            }
        }
    }

private:
    struct Entry {
        std::size_t part = 0;
        Face vertices{};
        Face places{};
        bool is_kept = true;
        bool is_two_sided = false;  // The mesh came with its reverse too.
        int generation = 0;
    };

    using Edge = std::pair<Index, Index>;

    void list_triangles(std::span<const Index> numbers) {
        std::vector<Face> faces;
        for (std::size_t part = 0; part < parts_.size(); ++part) {
            const std::vector<Index>& indices = parts_[part].indices;
            for (std::size_t i = 0; i < indices.size(); i += 3) {
                stop_if_cancelled();
                const Face places{numbers[indices[i]], numbers[indices[i + 1]], numbers[indices[i + 2]]};
                triangles_.push_back({part, {indices[i], indices[i + 1], indices[i + 2]}, places});
                faces.push_back(least_first(places));
            }
            numbers = numbers.subspan(parts_[part].positions.size());
        }
        std::ranges::sort(faces);
        for (Entry& triangle : triangles_) {
            triangle.is_two_sided = std::ranges::binary_search(faces, reversed(least_first(triangle.places)));
        }
    }

    /// Joins the ends of edges shorter than the grain. The lower-numbered place stays, and held places are the lowest.
    void collapse_short_edges() {
        DisjointSets sets(places_.size());
        for (bool changed = true; changed;) {
            stop_if_cancelled();
            changed = false;
            for (const Entry& triangle : triangles_) {
                for (std::size_t i = 0; i < 3; ++i) {
                    const auto [low, high] =
                        std::minmax({sets.root(triangle.places[i]), sets.root(triangle.places[(i + 1) % 3])});
                    if (low != high && high >= held_count_ && glm::distance(places_[low], places_[high]) < grain_) {
                        sets.join(low, high);
                        changed = true;
                    }
                }
            }
        }
        for (Entry& triangle : triangles_) {
            for (Index& place : triangle.places) {
                place = static_cast<Index>(sets.root(place));
            }
            const auto [a, b, c] = triangle.places;
            triangle.is_kept = a != b && b != c && c != a;
        }
    }

    [[nodiscard]] std::size_t cap_corner_of(const Entry& triangle) const {
        const auto [a, b, c] = triangle.places;
        return triangle.is_kept ? cap_corner({places_[a], places_[b], places_[c]}, grain_) : 3;
    }

    void note_edges(std::size_t number) {
        const Face& places = triangles_[number].places;
        for (std::size_t i = 0; i < 3 && triangles_[number].is_kept; ++i) {
            owners_.emplace(Edge{places[i], places[(i + 1) % 3]}, number);
        }
    }

    void flip_caps() {
        if (std::ranges::none_of(triangles_, [&](const Entry& triangle) { return cap_corner_of(triangle) < 3; })) {
            return;
        }
        for (std::size_t i = 0; i < triangles_.size(); ++i) {
            note_edges(i);
        }
        for (std::size_t i = 0; i < triangles_.size(); ++i) {  // NOLINT(modernize-loop-convert): the list grows.
            if (const std::size_t corner = cap_corner_of(triangles_[i]);
                corner < 3 && triangles_[i].generation < most_generations) {
                flip(i, corner);
            }
        }
    }

    void flip(std::size_t number, std::size_t corner) {
        const Face places = triangles_[number].places;
        const Edge opposite{places[(corner + 2) % 3], places[(corner + 1) % 3]};
        const auto [first, end] = owners_.equal_range(opposite);
        const auto owner =
            std::find_if(first, end, [&](const auto& entry) { return triangles_[entry.second].is_kept; });
        if (owner == end) {
            triangles_[number].is_kept = std::max(opposite.first, opposite.second) < held_count_;
            return;
        }
        triangles_[number].is_kept = triangles_[owner->second].is_kept = false;
        Entry neighbour = triangles_[owner->second];
        if (std::ranges::count(neighbour.places, places[corner]) > 0) {
            return;
        }
        neighbour.is_kept = true;
        neighbour.generation = std::max(neighbour.generation, triangles_[number].generation) + 1;
        const auto start =
            static_cast<std::size_t>(std::ranges::find(neighbour.places, opposite.first) - neighbour.places.begin());
        const Index middle = add_vertex(neighbour, start, places[corner]);
        for (const std::size_t replaced : {start, (start + 1) % 3}) {
            Entry& half = triangles_.emplace_back(neighbour);
            half.vertices[replaced] = middle;
            half.places[replaced] = places[corner];
            note_edges(triangles_.size() - 1);
        }
    }

    /// Adds a vertex for `place` on the triangle's edge from corner `start`, with attributes interpolated along it.
    Index add_vertex(const Entry& triangle, std::size_t start, Index place) {
        const Vec3 from = places_[triangle.places[start]];
        const double share = glm::distance(from, Vec3(places_[place])) /
                             glm::distance(from, Vec3(places_[triangle.places[(start + 1) % 3]]));
        Geometry& part = parts_[triangle.part];
        return append_between(part, triangle.vertices[start], triangle.vertices[(start + 1) % 3], share, part);
    }

    /// A collapse can press two triangles back to back.
    void cancel_fins() {
        std::vector<std::pair<Face, std::size_t>> faces;
        for (std::size_t i = 0; i < triangles_.size(); ++i) {
            if (triangles_[i].is_kept && !triangles_[i].is_two_sided) {
                faces.emplace_back(least_first(triangles_[i].places), i);
            }
        }
        std::ranges::sort(faces);
        for (const auto& [face, number] : faces) {
            for (const auto& other :
                 std::ranges::equal_range(faces, reversed(face), {}, &std::pair<Face, std::size_t>::first)) {
                if (triangles_[number].is_kept && triangles_[other.second].is_kept) {
                    triangles_[number].is_kept = triangles_[other.second].is_kept = false;
                }
            }
        }
    }

    std::span<Geometry> parts_;
    double grain_;
    std::vector<glm::vec3> places_;
    std::size_t held_count_ = 0;
    std::vector<Entry> triangles_;
    std::multimap<Edge, std::size_t> owners_;
};

}  // namespace

double float_grain(double coordinate, double size) {
    constexpr double share_of_size = 2e-5;  // Keeps the grain above OBJ's six decimals in a mesh of any usual size.
    return 2 * std::numeric_limits<float>::epsilon() * coordinate + share_of_size * size;
}

void remove_slivers(std::span<Geometry> parts, const std::vector<glm::vec3>& held, double grain) {
    SliverRemover(parts, held, grain).remove();
    for (Geometry& part : parts) {
        if (part.indices.empty()) {
            part.clear();
        } else {
            weld_vertices(part);
        }
    }
}

bool has_slivers(const Geometry& geometry, double grain) {
    const auto corner = [&](std::size_t i) { return Vec3(geometry.positions[geometry.indices[i]]); };
    for (std::size_t i = 0; i < geometry.indices.size(); i += 3) {
        if (cap_corner({corner(i), corner(i + 1), corner(i + 2)}, grain) < 3) {
            return true;
        }
    }
    return false;
}

}  // namespace splinecast
