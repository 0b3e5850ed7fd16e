// The one call to Assimp, which the library and its trial process both make.
#pragma once

#include <filesystem>
#include <string>

#include <assimp/IOSystem.hpp>
#include <assimp/Importer.hpp>
#include <assimp/MemoryIOWrapper.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace splinecast {

/// Assimp sees only the one file that was read and checked for it.
class OneFileInMemory final : public Assimp::IOSystem {
public:
    OneFileInMemory(std::string name, std::string bytes) : name_(std::move(name)), bytes_(std::move(bytes)) {}

    bool Exists(const char* name) const override { return std::filesystem::path(name).filename() == name_; }
    [[nodiscard]] char getOsSeparator() const override { return '/'; }
    void Close(Assimp::IOStream* stream) override { delete stream; }

    Assimp::IOStream* Open(const char* name, const char* /*mode*/) override {
        if (!Exists(name)) {
            return nullptr;
        }
        return new Assimp::MemoryIOStream(reinterpret_cast<const std::uint8_t*>(bytes_.data()), bytes_.size());
    }

private:
    std::string name_;
    std::string bytes_;
};

/// Imports a file from its bytes. The importer owns the scene, which is null if Assimp refuses the file.
inline const aiScene* import_with_assimp(Assimp::Importer& importer, const std::string& extension, std::string bytes) {
    const std::string name = "mesh." + extension;
    importer.SetIOHandler(new OneFileInMemory(name, std::move(bytes)));
    importer.SetPropertyBool(AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, true);  // An editor shows names, not ids.
    importer.SetPropertyBool(AI_CONFIG_IMPORT_NO_SKELETON_MESHES, true);
    // Without the global scale, FBX comes in centimetres.
    return importer.ReadFile(name, aiProcess_ValidateDataStructure | aiProcess_GlobalScale);
}

}  // namespace splinecast
