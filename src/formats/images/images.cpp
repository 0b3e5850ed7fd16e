#include "formats/images/images.hpp"

#include <algorithm>
#include <utility>

#include <fmt/core.h>

#include "formats/images/pixels.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

bool is_webp(std::string_view bytes) {
    constexpr std::size_t riff_type_offset = 8;
    return bytes.starts_with("RIFF") && bytes.size() > riff_type_offset &&
           bytes.substr(riff_type_offset).starts_with("WEBPVP8");
}

std::optional<Image> identify_image(const std::string& bytes) {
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

std::vector<fs::path> places_beside(const fs::path& mesh, std::string name) {
    const fs::path folder = mesh.parent_path();
    std::ranges::replace(name, '\\', '/');
    std::vector<fs::path> places{folder / name};
    for (const fs::path& other :
         {folder, folder / "textures", folder / "Textures", fs::path(mesh).replace_extension(".fbm")}) {
        if (fs::path place = other / places.front().filename(); place != places.front()) {
            places.push_back(std::move(place));
        }
    }
    return places;
}

}  // namespace

std::shared_ptr<const Image> checked_image(const std::string& bytes, const Location& place) {
    std::optional<Image> image = identify_image(bytes);
    if (!image) {
        throw Error(place, "this is not an image that can be read; save it as PNG or JPEG");
    }
    return std::make_shared<const Image>(std::move(*image));
}

std::optional<fs::path> find_beside(const fs::path& mesh, const std::string& name, Inputs& inputs) {
    for (const fs::path& place : places_beside(mesh, name)) {
        if (std::optional<fs::path> found = inputs.find_in_any_case(place.parent_path(), place.filename().string())) {
            return found;
        }
    }
    return std::nullopt;
}

void record_missing(const fs::path& mesh, const std::string& name, Diagnostics& diagnostics) {
    std::ranges::copy(places_beside(mesh, name), std::back_inserter(diagnostics.files_missed));
}

std::shared_ptr<const Image> ImageLoader::from_file(const std::string& name) {
    const auto [known, is_new] = files_.try_emplace(name);
    if (!is_new) {
        return known->second;
    }
    if (const std::optional<fs::path> file = find_beside(mesh_, name, *inputs_)) {
        known->second = from_bytes(inputs_->read(*file), name);
    } else {
        record_missing(mesh_, name, inputs_->diagnostics());
        warn(name, "was not found; put it beside the mesh");
    }
    return known->second;
}

std::shared_ptr<const Image> ImageLoader::from_bytes(const std::string& bytes, const std::string& name) {
    std::optional<Image> image = identify_image(bytes);
    if (!image) {
        warn(name, "is not an image that can be read, and is left out; save it as PNG or JPEG");
        return nullptr;
    }
    return std::make_shared<const Image>(std::move(*image));
}

void ImageLoader::warn(const std::string& name, const char* problem) {
    inputs_->diagnostics().warnings.push_back(
        {WarningKind::missing, fmt::format("{}: the texture '{}' {}", mesh_.string(), name, problem)});
}

}  // namespace splinecast
