// The banks of a bed: how far each runs before it meets the ground, and where it ends square.
#pragma once

#include "generate/carve/bed.hpp"
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

/// Cuttings keep the ground off every bed but a tunnel's. Embankments hold up only those that are on the ground.
enum class Bank { cutting, embankment };

[[nodiscard]] bool has_bank(const BedStretch& stretch, Bank bank);

/// Spokes out from the edges of a bed, and round the ends of an open one.
class Verges {
public:
    /// The bed must outlive this object.
    explicit Verges(const Bed& bed);

    /// The facets of the bed, with banks that run until they meet `ground`. An embankment's heights are negated. The
    /// lines at which the banks end square are added to `square_ends`.
    [[nodiscard]] std::vector<Facet> facets(Bank bank, const std::function<double(const Vec2&)>& ground,
                                            std::vector<Segment>& square_ends);

    /// Notes a bank that runs very far, as one does down a hillside that is as steep as it is.
    void note_longest(Diagnostics& diagnostics) const;

    /// Gives the spokes in unbroken rows, each with the reach of its longer bank.
    void move_to(std::vector<std::vector<Spoke>>& rows) &&;

private:
    /// The spokes on each side of a stretch, from its start to its end.
    using Sides = std::array<std::vector<Spoke>, 2>;

    [[nodiscard]] Vec2 measure(std::size_t stretch, Bank bank, const std::function<double(const Vec2&)>& ground);

    const Bed* bed_;
    std::vector<Sides> sides_;
    std::array<std::vector<Spoke>, 2> caps_;  // Round the first stretch's start, and the last one's end.
};

}  // namespace splinecast
