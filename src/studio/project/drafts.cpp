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

/// A build asks after each file several times, and resolving a name takes a system call for each of its folders.
const Drafts::Whereabouts& Drafts::find(const fs::path& file) const {
    const std::scoped_lock lock(mutex_);
    const auto [entry, is_new] = found_.try_emplace(file);
    if (const std::optional<fs::path> place = is_new ? project_->place_of(file) : std::nullopt) {
        const auto draft = texts_.find(*place);
        entry->second =
            draft != texts_.end() ? Whereabouts{&draft->second} : Whereabouts{nullptr, project_->source_of(file)};
    }
    return entry->second;
}

std::string Drafts::read(const fs::path& file) const {
    if (const std::string* text = find(file).text) {
        return *text;
    }
    const fs::path source = project_->source_of(file);
    if (!is_file(source)) {  // Reading a pipe or a device might never end.
        throw Error({file.string()}, "there is no such file; check its name");
    }
    return read_file(source);
}

bool Drafts::has_file(const fs::path& file) const {
    const auto& [text, source] = find(file);
    return text != nullptr || is_file(source);
}

std::optional<FileStamp> Drafts::settled_stamp(const fs::path& file) const {
    const fs::path& source = find(file).source;
    return source.empty() ? std::nullopt : FileView::settled_stamp(source);
}

Scene Drafts::scene() const {
    Scene scene(read(scene_name_), scene_name_);
    scene.read_through(*this);
    return scene;
}

}  // namespace splinecast::studio
