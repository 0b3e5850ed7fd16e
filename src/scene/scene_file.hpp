// Scene files, whose keys are the options. docs/scenes.md describes them.
#pragma once

#include <memory>

#include "formats/common/json_document.hpp"
#include "options/settings.hpp"

namespace splinecast {

constexpr int scene_format_version = 1;

class Scene {
public:
    struct Entry {
        Command kind = Command::sweep;
        Settings settings;  // They may point into the scene, which must outlive them.
        Location place;     // For messages.
        Choices own;        // Its own keys, without those that it inherits.
    };

    /// `overrides` replace what the top level says.
    Scene(const std::filesystem::path& file, const Choices& overrides, Diagnostics& diagnostics);
    Scene(const Scene&) = delete;
    Scene& operator=(const Scene&) = delete;

    [[nodiscard]] const std::vector<Entry>& layers() const { return layers_; }

    /// The top level, with the overrides.
    [[nodiscard]] const Choices& inherited() const { return inherited_; }

private:
    void add_layer(const JsonPlace& given);
    void name_layers();

    std::string name_;
    std::filesystem::path file_;
    std::filesystem::path folder_;
    Json json_;
    Choices inherited_;
    std::vector<Entry> layers_;
};

}  // namespace splinecast
