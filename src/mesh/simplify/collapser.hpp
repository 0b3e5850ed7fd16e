// Removes vertices from a mesh, the least noticed first, for as long as it stays within the tolerance.
#pragma once

#include "mesh/simplify/error_gauge.hpp"
#include "mesh/simplify/reduction.hpp"

namespace splinecast {

class Collapser {
public:
    enum class Scope {
        whole,
        piece,  // The faces are one of several pieces, so no vertex that they share moves, or gains an edge to another.
    };

    /// The reduction must outlive the collapser.
    explicit Collapser(Reduction& reduction);

    /// The faces are all of the mesh's, or a piece whose vertices no other face uses.
    void reduce(const FaceRange& faces, const ErrorGauge& gauge, Scope scope);

private:
    /// A face round the place that is to be removed, with its other two places in anticlockwise order.
    struct Blade {
        Index corner;
        Index first;
        Index second;

        [[nodiscard]] bool touches(Index place) const { return first == place || second == place; }
    };

    struct Target {
        double cost;
        Index place;
    };

    [[nodiscard]] std::vector<Index> link_corners(const FaceRange& faces);
    void run_round(std::vector<Index>& places, double dearest);
    bool try_removing(Index place, double dearest);
    void gather_fan(Index place);
    void list_targets(Index place);
    [[nodiscard]] bool keeps_topology(Index target);
    [[nodiscard]] bool make_facets(Index target);
    [[nodiscard]] bool covers_wedges();
    [[nodiscard]] bool find_cover(Index wedge, std::size_t& facet);
    [[nodiscard]] bool keeps_to_rim(Index place) const;
    [[nodiscard]] bool keeps_to_surface() const;
    void collapse(Index place, Index target);

    Reduction* reduction_;
    const Original* mesh_;
    const ErrorGauge* gauge_ = nullptr;
    Scope scope_ = Scope::whole;

    std::vector<Index> first_corners_;  // For each place, the start of a list of its corners. Some may be gone.
    std::vector<Index> next_corners_;
    std::vector<float> costs_;  // For each place, the least that is not known to fail. A changed fan resets it.
    std::vector<Index> marks_;  // For each place: equal to `mark_` if it is a neighbour of the target.
    Index mark_ = 0;

    // The collapse that is being tried.
    std::vector<Blade> fan_;
    std::array<Index, 2> rim_ends_{};
    std::vector<Target> targets_;
    std::vector<Blade> kept_;                      // The faces of the fan that would remain.
    std::vector<NewFace> facets_;                  // What each of those would become. Its first corner is the target.
    std::vector<std::pair<Index, Index>> covers_;  // Each removed wedge, and the face that would cover it.
};

}  // namespace splinecast
