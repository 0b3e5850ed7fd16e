// What one request works on: the page's scene and path files, saved or not, over the project's files.
#pragma once

#include <map>
#include <mutex>
#include <set>
#include <string>

#include "formats/common/json_place.hpp"
#include "platform/file_view.hpp"
#include "scene/scene.hpp"
#include "studio/project/project.hpp"

namespace splinecast::studio {

class Drafts final : public FileView {
public:
    /// The project's files alone. The project must outlive this object.
    explicit Drafts(const Project& project) : project_(&project) {}

    /// `request` has the scene's name as `scene`, and the text of each file that the page holds in `drafts`.
    Drafts(const Project& project, const JsonPlace& request);

    [[nodiscard]] std::string read(const fs::path& file) const override;
    [[nodiscard]] bool has_file(const fs::path& file) const override;
    [[nodiscard]] std::optional<FileStamp> settled_stamp(const fs::path& file) const override;

    [[nodiscard]] const Project& project() const { return *project_; }
    [[nodiscard]] const std::set<std::string>& names() const { return names_; }
    [[nodiscard]] const std::string& scene_name() const { return scene_name_; }

    /// The scene, which reads its files through this object.
    [[nodiscard]] Scene scene() const;

private:
    /// A file is a draft, or is read from `source`, or with neither is out of bounds.
    struct Whereabouts {
        const std::string* text = nullptr;
        fs::path source;
    };

    [[nodiscard]] const Whereabouts& find(const fs::path& file) const;

    const Project* project_;
    std::string scene_name_;
    std::set<std::string> names_;
    std::map<fs::path, std::string> texts_;  // By real place.
    mutable std::mutex mutex_;
    mutable std::map<fs::path, Whereabouts> found_;
};

}  // namespace splinecast::studio
