#include "io/images.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>
#include <stb_image.h>
#include <stb_image_write.h>

#include "core/limits.hpp"
#include "core/words.hpp"
#include "io/input_file.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

std::optional<fs::path> find_in_any_case(const fs::path& folder, const std::string& name) {
    if (is_file(folder / name)) {
        return folder / name;
    }
    std::optional<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path file = folder / entry->path().filename();
        if (lowercase(file.filename().string()) == lowercase(name) && is_file(file) && (!found || file < *found)) {
            found = file;
        }
    }
    return found;
}

struct Picture {
    int width = 0;
    int height = 0;
    int channels = 0;
};

const stbi_uc* unsigned_bytes(const std::string& bytes) {
    return reinterpret_cast<const stbi_uc*>(bytes.data());
}

std::optional<Picture> read_header(const std::string& bytes) {
    Picture picture;
    const int known = stbi_info_from_memory(unsigned_bytes(bytes), static_cast<int>(bytes.size()), &picture.width,
                                            &picture.height, &picture.channels);
    return known != 0 && picture.width > 0 && picture.height > 0 ? std::optional(picture) : std::nullopt;
}

/// Empty if it cannot be decoded.
std::string convert_to_png(const std::string& bytes, Picture picture) {
    std::string png;
    if (static_cast<std::size_t>(picture.width) * static_cast<std::size_t>(picture.height) > limits::image_pixels) {
        return png;
    }
    const std::unique_ptr<stbi_uc, void (*)(void*)> pixels(
        stbi_load_from_memory(unsigned_bytes(bytes), static_cast<int>(bytes.size()), &picture.width, &picture.height,
                              &picture.channels, 0),
        stbi_image_free);
    const auto append = [](void* text, void* data, int size) {
        static_cast<std::string*>(text)->append(static_cast<const char*>(data), static_cast<std::size_t>(size));
    };
    if (pixels) {
        stbi_write_png_to_func(append, &png, picture.width, picture.height, picture.channels, pixels.get(), 0);
    }
    return png;
}

bool is_webp(std::string_view bytes) {
    constexpr std::size_t riff_type_offset = 8;
    return bytes.starts_with("RIFF") && bytes.size() > riff_type_offset &&
           bytes.substr(riff_type_offset).starts_with("WEBPVP8");
}

std::optional<Image> identify(const std::string& bytes) {
    if (is_webp(bytes)) {
        return Image{"image/webp", "webp", bytes};
    }
    if (bytes.starts_with("\xABKTX 20\xBB\r\n\x1A\n")) {
        return Image{"image/ktx2", "ktx2", bytes};
    }
    const std::optional<Picture> picture = read_header(bytes);
    if (!picture) {
        return std::nullopt;
    }
    if (bytes.starts_with("\xFF\xD8")) {
        return Image{"image/jpeg", "jpg", bytes};
    }
    std::string png = bytes.starts_with("\x89PNG") ? bytes : convert_to_png(bytes, *picture);
    return png.empty() ? std::nullopt : std::optional(Image{"image/png", "png", std::move(png)});
}

}  // namespace

std::optional<fs::path> find_beside(const fs::path& mesh, std::string name) {
    const fs::path folder = mesh.parent_path();
    std::ranges::replace(name, '\\', '/');
    const fs::path named = folder / name;
    for (const fs::path& place : {named.parent_path(), folder, folder / "textures", folder / "Textures",
                                  fs::path(mesh).replace_extension(".fbm")}) {
        if (std::optional<fs::path> found = find_in_any_case(place, named.filename().string())) {
            return found;
        }
    }
    return std::nullopt;
}

std::shared_ptr<const Image> ImageLoader::from_file(const std::string& name) {
    const auto [known, is_new] = files_.try_emplace(name);
    if (!is_new) {
        return known->second;
    }
    if (const std::optional<fs::path> file = find_beside(mesh_, name)) {
        known->second = from_bytes(read_file(*file, *diagnostics_), name);
    } else {
        warn(name, "was not found; put it beside the mesh");
    }
    return known->second;
}

std::shared_ptr<const Image> ImageLoader::from_bytes(const std::string& bytes, const std::string& name) {
    std::optional<Image> image = identify(bytes);
    if (!image) {
        warn(name, "is not an image that can be read, and is left out; save it as PNG or JPEG");
        return nullptr;
    }
    return std::make_shared<const Image>(std::move(*image));
}

void ImageLoader::warn(const std::string& name, const char* problem) {
    diagnostics_->warnings.push_back(
        {WarningKind::missing, fmt::format("{}: the texture '{}' {}", mesh_.string(), name, problem)});
}

}  // namespace splinecast
