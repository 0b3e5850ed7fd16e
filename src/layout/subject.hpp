// The layer and the path that a message is about.
#pragma once

#include <functional>
#include <optional>
#include <string>

#include "path/curve/interval.hpp"
#include "splinecast/diagnostics.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

struct Subject {
    std::string layer;
    std::string path;             // The path's name, or else its index.
    bool is_one_of_many = false;  // The layer has other paths too.

    struct Place {
        std::string path;
        Interval stretch;
    };
    /// For a kerb: the road beside a stretch of it, or nothing if such a warning is no news there.
    std::function<std::optional<Place>(WarningKind, const Interval&)> relocate;

    /// The subject as messages give it: "kerbs", or "kerbs, path 'pit lane'" where there are several paths.
    [[nodiscard]] std::string words() const;

    /// Adds the warning "SUBJECT: from 1.00 m to 2.00 m TEXT". The stretch is in path distances.
    void warn(WarningKind kind, const Interval& stretch, const std::string& text, Diagnostics& diagnostics) const;

    /// Adds the note "SUBJECT: TEXT", unless that was the last note, as it is for a line on each side.
    void note(const std::string& text, Diagnostics& diagnostics) const;
};

/// The subject for one of a layer's paths.
[[nodiscard]] Subject subject_of(const std::vector<Path>& paths, std::size_t index, const std::string& layer);

}  // namespace splinecast
