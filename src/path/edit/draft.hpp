// A path while it is being edited.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "splinecast/path.hpp"

namespace splinecast {

/// A description that is being edited, with what a writer needs to leave the rest of its file alone.
struct Draft {
    explicit Draft(PathDescription original);

    PathDescription path;
    std::vector<std::optional<std::size_t>> sources;  // For each point, its index in the original. Nothing: it is new.
    std::vector<std::string> notes;                   // What had to change besides what was asked for.

    void insert(std::size_t index, const PathPoint& point);
    void erase(std::size_t index);
};

}  // namespace splinecast
