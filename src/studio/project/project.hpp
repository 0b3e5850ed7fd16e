// The files that the studio may read and write.
#pragma once

#include <filesystem>
#include <optional>
#include <set>
#include <string>
#include <vector>

#include "splinecast/diagnostics.hpp"

namespace splinecast::studio {

namespace fs = std::filesystem;

/// Thrown for a file that is not the studio's to read or write.
class Forbidden : public Error {
public:
    using Error::Error;
};

/// The scene's folder, the samples, and the files that the scene named when it was opened.
///
/// Names are relative to the folder. The samples appear in it under `samples/`, wherever it has no file of that name,
/// so a scene names a sample as it will once the sample has been copied there. Every check is made on the file's real
/// place, with links and `..` resolved, and only that place is ever opened.
class Project {
public:
    Project(const fs::path& folder, const fs::path& samples);

    /// Adds a file that the scene names. Call it only before serving.
    void admit(const fs::path& name);

    [[nodiscard]] const fs::path& folder() const { return folder_; }

    /// Where the name leads. Nothing if that is not the studio's.
    [[nodiscard]] std::optional<fs::path> place_of(const fs::path& name) const;

    /// The sample that stands in for the file. Nothing if the file exists, or no sample has its name.
    [[nodiscard]] std::optional<fs::path> sample_behind(const fs::path& name) const;

    /// Where the file's bytes are read from, and where they would be written. Both throw Forbidden.
    [[nodiscard]] fs::path source_of(const fs::path& name) const;
    [[nodiscard]] fs::path target_of(const fs::path& name) const;

    /// Where an export would be written. Throws Forbidden unless that is in the folder, and no file that was admitted.
    [[nodiscard]] fs::path export_target_of(const fs::path& name) const;

    /// The one name that the page uses for a file, however a scene spells it.
    [[nodiscard]] std::string usual_name(const fs::path& name) const;

    /// `STEM.json`, or `STEM-2.json` and so on if that exists or is among `taken`.
    [[nodiscard]] std::string free_name(const std::string& stem, const std::set<std::string>& taken = {}) const;

    /// The names of the folder's files, nearest first, and then of the samples. A huge folder is cut short.
    [[nodiscard]] std::vector<std::string> listing() const;

private:
    [[nodiscard]] fs::path real_place(const fs::path& name) const;

    fs::path folder_;
    fs::path samples_;
    std::set<fs::path> admitted_;
};

}  // namespace splinecast::studio
