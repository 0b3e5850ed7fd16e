// Where a dense tile plainly needs no cuts. One measurement then serves a whole step of the line, in place of one for
// each tile on it.
#pragma once

#include "generate/bend/deviation.hpp"

namespace splinecast {

class CalmStretches {
public:
    /// None is calm.
    CalmStretches() = default;

    /// Looks along `laid` for tiles of this shape, which are stretched by no more than `stretch`.
    CalmStretches(const Bend& bend, const TileShape& shape, double stretch, const Interval& laid,
                  const CutOptions& options);

    [[nodiscard]] bool hold(const Interval& piece) const;

private:
    std::vector<Interval> stretches_;  // In order, and apart.
};

}  // namespace splinecast
