// Cuts a tile's triangles at a trimmed ribbon's slices and along its line, and clips them to its edges.
#pragma once

#include <map>

#include "generate/folds/trimmed_ribbon.hpp"
#include "mesh/primitive.hpp"

namespace splinecast {

/// One material of one piece, still in the tile's own space. Clipping adds to its vertices.
struct UnbentPart {
    struct Vertex {
        RibbonPlace place;
        std::optional<glm::vec3> held;  // The vertex's position, if the untrimmed mesh beside the zone shares it.
    };

    Geometry geometry;
    std::vector<Vertex> vertices;
    std::vector<float> partings;  // A copy of the tile's `partings`.
    double stretch = 1;           // Metres of line for each metre of tile.
};

/// A convex face that lies between two cuts.
struct ClippedFace {
    std::size_t part = 0;
    double along = 0;  // The `along` of the first of the two cuts.
    std::vector<Index> corners;
};

/// Clips parts to a trimmed ribbon, which must outlive the clipper.
class Clipper {
public:
    explicit Clipper(const TrimmedRibbon& ribbon) : ribbon_(ribbon) {}

    /// Appends the part's clipped faces, marked with its index `number`. Each vertex must have its `along`, and is
    /// given the rest of its place.
    void clip(UnbentPart& part, std::size_t number, std::vector<ClippedFace>& faces);

    [[nodiscard]] const Scaling& scaling(double along);

    /// The scale and shift of the strip that a vertex is in.
    [[nodiscard]] Scaling::Strip strip_of(const UnbentPart& part, Index vertex);

private:
    using Polygon = std::vector<Index>;

    void locate(UnbentPart& part, Index vertex);
    void clip_triangle(UnbentPart& part, Polygon rest, std::size_t number, std::vector<ClippedFace>& faces);
    void add_halves(UnbentPart& part, const ClippedFace& face, std::vector<ClippedFace>& faces) const;
    void add_clipped(UnbentPart& part, ClippedFace face, std::size_t side, std::vector<ClippedFace>& faces) const;

    const TrimmedRibbon& ribbon_;
    std::map<double, Scaling> scalings_;
};

}  // namespace splinecast
