#include "layout/subject.hpp"

#include <fmt/core.h>

#include "core/words.hpp"
#include "path/spline/spline.hpp"

namespace splinecast {

std::string Subject::words() const {
    if (layer.empty()) {
        return is_one_of_many ? "path " + quote(path) : "the path";
    }
    return is_one_of_many ? fmt::format("{}, path {}", layer, quote(path)) : layer;
}

void Subject::warn(WarningKind kind, const Interval& stretch, const std::string& text, Diagnostics& diagnostics) const {
    if (relocate) {
        if (const std::optional<Place> place = relocate(kind, stretch)) {
            Subject{layer, place->path, is_one_of_many}.warn(kind, place->stretch, text, diagnostics);
        }
        return;
    }
    diagnostics.warnings.push_back(
        {kind, fmt::format("{}: from {:.2f} m to {:.2f} m {}", words(), stretch.from, stretch.to, text), stretch.from,
         stretch.to, layer, path});
}

void Subject::note(const std::string& text, Diagnostics& diagnostics) const {
    if (const std::string note = fmt::format("{}: {}", words(), text);
        diagnostics.guesses.empty() || diagnostics.guesses.back() != note) {
        diagnostics.guesses.push_back(note);
    }
}

Subject subject_of(const std::vector<Path>& paths, std::size_t index, const std::string& layer) {
    const std::string& name = paths[index].spline().name();
    return {layer, name.empty() ? std::to_string(index) : name, paths.size() > 1};
}

}  // namespace splinecast
