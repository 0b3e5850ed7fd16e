// How the library tells you things. It never prints or exits: it throws Error, and collects the rest in Diagnostics.
#pragma once

#include <cstddef>
#include <filesystem>
#include <optional>
#include <stdexcept>
#include <string>
#include <vector>

#include "splinecast/version.hpp"

namespace splinecast {

/// Where a fault lies. Any part may be unknown.
struct Location {
    std::string file;
    std::size_t line = 0;  ///< The line of text, counted from 1. 0: unknown.
    std::string key;       ///< A JSON key, such as `points[3].roll`.
};

/// A bad input, a passed limit or a failed write. `what()` gives the place, the fault and its cure.
class Error : public std::runtime_error {
public:
    /// `what()` will be the known parts of the location, and then `problem`.
    Error(Location location, const std::string& problem);

    /// An error with no location: `what()` will be `problem`.
    explicit Error(const std::string& problem);

    /// Gives where the fault lies, as far as that is known.
    [[nodiscard]] const Location& location() const noexcept { return location_; }

private:
    Location location_;
};

enum class WarningKind {
    fold,
    stretch,
    uneven,
    terrain,
    clash,
    select,
    sideways,
    missing,
    doubt,
    seam,
    grade,
    stall,
    junction
};

/// Something that is probably not what was wanted, though a result could be made.
struct Warning {
    WarningKind kind = WarningKind::fold;
    std::string message;
    std::optional<double> from;  ///< Metres along the path, when the warning is about a stretch of it.
    std::optional<double> to;
    std::string layer;  ///< The name of the layer that the warning is about, if any.
    std::string path;   ///< The path that the warning is about, if any: its name, or else its index.
};

/// What a job learned on its way. Pass the same one to every call of a job.
struct Diagnostics {
    std::vector<Warning> warnings;
    std::vector<std::string> guesses;                 ///< Notes: what was assumed, dropped or left unused.
    std::vector<std::filesystem::path> files_read;    ///< The job's input files. Writers refuse to replace these.
    std::vector<std::filesystem::path> files_missed;  ///< Textures and the like that were named, and not found.
};

}  // namespace splinecast
