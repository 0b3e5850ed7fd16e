#include "formats/assimp/assimp_import.hpp"

#include <filesystem>
#include <mutex>

#include <assimp/cfileio.h>
#include <assimp/config.h>
#include <assimp/postprocess.h>

namespace splinecast {
namespace {

struct OpenFile : aiFile {
    std::string_view bytes;
    std::size_t place = 0;

    static OpenFile& of(aiFile* file) { return *static_cast<OpenFile*>(file); }

    explicit OpenFile(std::string_view contents)
        : aiFile{.ReadProc = read,
                 .TellProc = [](aiFile* file) { return of(file).place; },
                 .FileSizeProc = [](aiFile* file) { return of(file).bytes.size(); },
                 .SeekProc = seek},
          bytes(contents) {}

    static std::size_t read(aiFile* file, char* into, std::size_t size, std::size_t count) {
        OpenFile& own = of(file);
        count = size == 0 ? 0 : std::min(count, (own.bytes.size() - own.place) / size);
        own.place += own.bytes.copy(into, size * count, own.place);
        return count;
    }

    static aiReturn seek(aiFile* file, std::size_t offset, aiOrigin origin) {
        OpenFile& own = of(file);
        offset += origin == aiOrigin_CUR ? own.place : 0;
        if (offset > own.bytes.size()) {
            return aiReturn_FAILURE;
        }
        own.place = origin == aiOrigin_END ? own.bytes.size() - offset : offset;
        return aiReturn_SUCCESS;
    }
};

struct OneFileInMemory : aiFileIO {
    std::string name;
    std::string_view bytes;

    static aiFile* open(aiFileIO* files, const char* wanted, const char* /*mode*/) {
        const auto& own = *static_cast<OneFileInMemory*>(files);
        return std::filesystem::path(wanted).filename() == own.name ? new OpenFile(own.bytes) : nullptr;
    }

    static void close(aiFileIO* /*files*/, aiFile* file) { delete &OpenFile::of(file); }
};

}  // namespace

const LibAssimp& libassimp() {
    static const LibAssimp loaded;
    return loaded;
}

AssimpImport import_with_assimp(const std::string& extension, std::string_view bytes) {
    const LibAssimp& assimp = libassimp();
    OneFileInMemory files{{OneFileInMemory::open, OneFileInMemory::close}, "mesh." + extension, bytes};
    const std::shared_ptr<aiPropertyStore> properties(assimp.new_properties(), assimp.free_properties);
    assimp.set_property(properties.get(), AI_CONFIG_IMPORT_COLLADA_USE_COLLADA_NAMES, 1);  // An editor shows no ids.
    assimp.set_property(properties.get(), AI_CONFIG_IMPORT_NO_SKELETON_MESHES, 1);
    static std::mutex importing;  // The C interface has one error for the whole process.
    const std::scoped_lock lock(importing);
    // Without the global scale, FBX comes in centimetres.
    const aiScene* scene = assimp.import_file(
        files.name.c_str(), aiProcess_ValidateDataStructure | aiProcess_GlobalScale, &files, properties.get());
    return scene != nullptr ? AssimpImport{{scene, assimp.free_scene}} : AssimpImport{nullptr, assimp.last_error()};
}

}  // namespace splinecast
