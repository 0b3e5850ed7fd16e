#include "path/edit/draft.hpp"

#include <utility>

namespace splinecast {

Draft::Draft(PathDescription original) : path(std::move(original)), sources(path.points.size()) {
    for (std::size_t i = 0; i < sources.size(); ++i) {
        sources[i] = i;
    }
}

void Draft::insert(std::size_t index, const PathPoint& point) {
    path.points.insert(path.points.begin() + static_cast<std::ptrdiff_t>(index), point);
    sources.emplace(sources.begin() + static_cast<std::ptrdiff_t>(index));
}

void Draft::erase(std::size_t index) {
    path.points.erase(path.points.begin() + static_cast<std::ptrdiff_t>(index));
    sources.erase(sources.begin() + static_cast<std::ptrdiff_t>(index));
}

}  // namespace splinecast
