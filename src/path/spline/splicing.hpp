// One path from several that follow each other.
#pragma once

#include <span>

#include "path/spline/spline.hpp"

namespace splinecast {

/// An open path, as it was described and as it was built.
struct Splice {
    const PathDescription* description = nullptr;
    const Spline* spline = nullptr;
    bool is_reversed = false;
};

/// Each keeps its shape, and becomes a part of the result. Ends that miss each other both move halfway, and unlike
/// widths ease into each other. The result has the name, the frames and the options of `leader`.
[[nodiscard]] Path spliced_path(std::span<const Splice> splices, bool is_ring, const Spline& leader);

}  // namespace splinecast
