#include "studio/project/drafts.hpp"

#include "formats/common/json_document.hpp"
#include "platform/input_file.hpp"

namespace splinecast::studio {

Drafts::Drafts(const Project& project, const JsonPlace& request)
    : project_(&project), scene_name_(request.member("scene").text()) {
    const JsonPlace drafts = request.member("drafts");
    for (const auto& draft : drafts.value().items()) {
        if (const std::optional<fs::path> place = project.place_of(draft.key())) {
            texts_[*place] = drafts.member(draft.key()).text();
            names_.insert(draft.key());
        }
    }
}

const std::string* Drafts::text_of(const fs::path& file) const {
    const auto found = texts_.find(project_->place_of(file).value_or(fs::path()));
    return found == texts_.end() ? nullptr : &found->second;
}

std::string Drafts::read(const fs::path& file) const {
    if (const std::string* text = text_of(file)) {
        return *text;
    }
    const fs::path source = project_->source_of(file);
    if (!is_file(source)) {  // Reading a pipe or a device might never end.
        throw Error({file.string()}, "there is no such file; check its name");
    }
    return read_file(source);
}

bool Drafts::has_file(const fs::path& file) const {
    return text_of(file) != nullptr || (project_->place_of(file) && is_file(project_->source_of(file)));
}

std::optional<FileStamp> Drafts::settled_stamp(const fs::path& file) const {
    const bool is_on_disk = text_of(file) == nullptr && project_->place_of(file);
    return is_on_disk ? FileView::settled_stamp(project_->source_of(file)) : std::nullopt;
}

Scene Drafts::scene() const {
    Scene scene(read(scene_name_), scene_name_);
    scene.read_through(*this);
    return scene;
}

}  // namespace splinecast::studio
