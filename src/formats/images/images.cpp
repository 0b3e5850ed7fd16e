#include "formats/images/images.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "core/words.hpp"
#include "formats/images/pixels.hpp"
#include "platform/input_file.hpp"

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
    if (!read_image_header(bytes)) {
        return std::nullopt;
    }
    if (bytes.starts_with("\xFF\xD8")) {
        return Image{"image/jpeg", "jpg", bytes};
    }
    if (bytes.starts_with("\x89PNG")) {
        return Image{"image/png", "png", bytes};
    }
    const std::optional<Bitmap> bitmap = decode_bitmap(bytes);
    if (!bitmap) {
        return std::nullopt;
    }
    return Image{"image/png", "png",
                 encode_png(bitmap->pixels.data(), {bitmap->width, bitmap->height, sizeof(Bitmap::Pixel)})};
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
        diagnostics_->files_missed.push_back(mesh_.parent_path() / name);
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
