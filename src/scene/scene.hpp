// A scene: layers, and the data that they name. Its keys are the options, and docs/scenes.md describes them.
#pragma once

#include <map>
#include <memory>

#include "options/settings.hpp"
#include "platform/file_view.hpp"
#include "scene/given_data.hpp"

namespace splinecast {

constexpr int scene_format_version = 1;

/// A scene is a value, which can be copied and kept. Making one checks its options, and reads none of the files that it
/// names.
class Scene {
public:
    struct Entry {
        Command kind = Command::sweep;
        Settings settings;  // The settings may point into the scene's document, so the scene must outlive them.
        Location place;     // Where the layer is in the scene file, for messages.
        Choices own;        // The layer's own keys, without those that it inherits.

        [[nodiscard]] bool has_own_path() const;
    };

    /// A path that reshapes the ground, with the options that say how.
    struct Carving {
        std::string layer;  // The name of the layer that asks for it. Empty for the top level, or a command.
        Settings settings;
    };

    /// Parses the text of a scene file. `file` need not exist: it is named in messages, and other files are found from
    /// its folder. `overrides` replace what the top level says.
    Scene(std::string_view text, const std::filesystem::path& file, const Choices& overrides = {});

    /// A scene of the one layer that a command makes. The settings must be as `settle` gave them, since their `choices`
    /// go into the layer's key in the assets.
    Scene(Command kind, Settings settings);

    /// Wherever the scene names a file `name`, this data is used instead. It replaces any earlier data of that name.
    void give(const std::string& name, GivenData::Contents contents);
    /// The data that was given for this value's name. Null if the value names a file, or is written out in the scene.
    [[nodiscard]] const GivenData* given(const Value& source) const;

    /// The files that the scene names are read through this view, in place of the disk. It must outlive the scene.
    void read_through(const FileView& view) { files_ = &view; }
    [[nodiscard]] const FileView& files() const { return *files_; }

    /// Drops the layer at this index. The others keep their names.
    void leave_out(std::size_t layer) { layers_.erase(layers_.begin() + static_cast<std::ptrdiff_t>(layer)); }

    [[nodiscard]] bool has_document() const { return document_ != nullptr; }
    [[nodiscard]] const std::vector<Entry>& layers() const { return layers_; }
    /// The top level's carving, if it has one, and then that of each layer with a `carve` of its own.
    [[nodiscard]] const std::vector<Carving>& carvings() const { return carvings_; }
    /// The settings of the top level's path, if it has one that is carved, or has headroom or junctions. Otherwise
    /// null.
    [[nodiscard]] const Settings* top_road() const { return top_road_.get(); }
    /// The settings of the animation that a layer looks at, or null if it names none. Throws if there is no such one.
    [[nodiscard]] const Settings* followed_by(const Settings& layer) const;
    /// If a layer paves only some of its roads, the other layers that do so, which it may have to meet at junctions.
    [[nodiscard]] std::vector<const Entry*> paved_with(const Settings& layer) const;
    /// The options that layers inherit: the scene's top level, with the overrides.
    [[nodiscard]] const Choices& inherited() const { return inherited_; }

private:
    struct Document;

    void add_layer(const JsonPlace& given);
    void name_layers();
    void find_carvings();

    std::shared_ptr<const Document> document_;
    Choices inherited_;
    std::vector<Entry> layers_;
    std::shared_ptr<const Settings> top_road_;
    std::vector<Carving> carvings_;
    std::map<std::string, std::shared_ptr<const GivenData>> given_;
    const FileView* files_ = &FileView::disk();
};

}  // namespace splinecast
