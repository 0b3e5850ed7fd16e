// Reading and saving the files that the page edits: scenes, and paths in splinecast's own format.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "scene/assets.hpp"
#include "studio/project/drafts.hpp"

namespace splinecast::studio {

/// Thrown if a write would replace contents that the user has not seen, or has not agreed to lose.
class Conflict : public Error {
public:
    using Error::Error;
};

struct Document {
    std::string text;
    std::string version;  // A digest of the file's bytes. Empty: there is no such file.
};

/// Throws Forbidden unless it is a JSON file of the project.
[[nodiscard]] Document read_document(const Project& project, const std::string& name);
[[nodiscard]] std::string version_of(const Project& project, const std::string& name);

struct Replacement {
    std::string name;     // One of the drafts.
    std::string version;  // The version that it is meant to replace.
};

/// Saves all the drafts that are named, or none, and gives their new versions. The samples that the scene uses are
/// copied into its folder with them, so that it builds anywhere. Throws Conflict if a file is not of the version given,
/// and Forbidden if it is in a foreign format.
std::vector<std::string> save_documents(const Drafts& drafts, const std::vector<Replacement>& replacements,
                                        Assets& assets);

}  // namespace splinecast::studio
