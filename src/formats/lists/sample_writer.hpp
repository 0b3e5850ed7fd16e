// A path's frames at even distances, as CSV or JSON.
#pragma once

#include "formats/common/output.hpp"
#include "terrain/ground.hpp"

namespace splinecast {

/// The number of rows for all the paths, which each have one at 0, `step`, twice that, and so on, and at the end.
/// Throws if that is past the limit.
[[nodiscard]] std::size_t count_samples(const std::vector<Path>& paths, double step);

struct SampleOptions {
    double step = 0;
    bool measures = false;                 // Add the columns of those that rules use.
    std::shared_ptr<const Ground> ground;  // What `height` is measured from. Null: y = 0.
};

/// Writes the rows of each path in turn.
void write_samples(const std::vector<Path>& paths, const SampleOptions& options, const Output& output, Sink& sink);

}  // namespace splinecast
