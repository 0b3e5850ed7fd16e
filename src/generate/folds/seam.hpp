// Sews a mesh together where trimming has cut it along a crease.
#pragma once

#include <map>

#include "generate/creases/crease.hpp"

namespace splinecast {

/// A place on the upright surface between two nodes.
struct SeamPoint {
    std::size_t from = 0;
    std::size_t to = 0;
    double fraction = 0;
    double rise = 0;
};

/// The cut leaves a cross-section of the mesh on each side of the crease. Where the two are the same, each is given the
/// other's vertices, and they cancel. Where they differ, or one is alone, walls close what is left.
class Seam {
public:
    Seam(const std::vector<CreaseNode>& nodes, double grain);

    void add_point(const SeamPoint& point);

    /// Adds an edge of a face, in the face's winding order. Both ends are between the same nodes, and have been added
    /// as points. Edges are numbered from 0. One that `runs_lengthwise` at a single node has no length left, so its
    /// ends become one, whatever their rises.
    void add_edge(const SeamPoint& start, const SeamPoint& end, bool runs_lengthwise);

    /// Call this once all points and edges are added, and before the functions below.
    void sew();

    [[nodiscard]] Vec3 position(const SeamPoint& point) const;

    /// The positions that an edge must pass through, strictly between its ends.
    [[nodiscard]] std::vector<Vec3> stops_on(std::size_t edge) const;

    struct Wall {
        std::array<Vec3, 3> corners{};
        std::size_t edge = 0;  // The index of an edge that the wall stands on.
    };
    [[nodiscard]] std::vector<Wall> walls() const;

private:
    /// An upright line that has vertices. Each node is a post, with the same index.
    struct Post : CreaseNode {
        std::vector<double> rises;
        std::vector<std::pair<double, double>> merged;  // Ranges of rises that collapse to one vertex.
    };

    /// The posts from one node to a higher-numbered one, both included.
    struct Row {
        std::vector<double> fractions;
        std::vector<std::size_t> posts;
    };

    /// A post, and a rise on it.
    using Stitch = std::pair<std::size_t, double>;

    struct Edge {
        SeamPoint start;
        SeamPoint end;
        std::vector<Stitch> stitches;  // One at every post that the edge meets.
    };

    void set_posts(const std::pair<std::size_t, std::size_t>& nodes, Row& row);
    [[nodiscard]] std::size_t place_in_row(const SeamPoint& point) const;
    [[nodiscard]] std::size_t post_of(const SeamPoint& point) const;
    void stitch(Edge& edge);
    [[nodiscard]] std::size_t level_of(const Stitch& stitch) const;
    [[nodiscard]] Vec3 at_level(std::size_t post, std::size_t level) const;

    /// An edge from one post to the next, by its levels on the two.
    struct Span {
        std::array<std::size_t, 2> levels{};
        int direction = 0;
        std::size_t edge = 0;
    };
    void append_walls(const std::pair<std::size_t, std::size_t>& posts, std::vector<Span> spans,
                      std::vector<Wall>& walls) const;

    double grain_;
    std::vector<Post> posts_;
    std::map<std::pair<std::size_t, std::size_t>, Row> rows_;
    std::vector<SeamPoint> points_;
    std::vector<Edge> edges_;
};

}  // namespace splinecast
