#include "support/image.hpp"

#include <zlib.h>

#include "formats/images/pixels.hpp"

namespace splinecast {
namespace {

std::string big_endian(std::size_t value, int bytes = 4) {
    std::string text;
    while (bytes-- > 0) {
        text += static_cast<char>(value >> (8 * bytes));
    }
    return text;
}

std::string png_chunk(const std::string& typed) {
    return big_endian(typed.size() - 4) + typed +
           big_endian(crc32(0, reinterpret_cast<const Bytef*>(typed.data()), static_cast<uInt>(typed.size())));
}

}  // namespace

Png::Png(const std::string& bytes) : bitmap(decode_bitmap(bytes).value()) {}

Vec3 Png::at(double across, double down) const {
    const Bitmap::Pixel& pixel = bitmap.pixels.at(
        static_cast<std::size_t>(std::floor(down * bitmap.height) * bitmap.width + across * bitmap.width));
    return {pixel[0], pixel[1], pixel[2]};
}

double Png::share(const std::function<bool(const Vec3&)>& test) const {
    const auto passes = [&](const Bitmap::Pixel& pixel) { return test({pixel[0], pixel[1], pixel[2]}); };
    return static_cast<double>(std::ranges::count_if(bitmap.pixels, passes)) /
           static_cast<double>(bitmap.pixels.size());
}

Box Png::drawn() const {
    Box box;
    for (int y = 0; y < bitmap.height; ++y) {
        for (int x = 0; x < bitmap.width; ++x) {
            if (const Vec3 place((x + 0.5) / bitmap.width, (y + 0.5) / bitmap.height, 0);
                at(place.x, place.y) != at(0, 0)) {
                box.add(place);
            }
        }
    }
    return box;
}

std::string grey_png(int columns, int rows, int bits, const std::function<int(int, int)>& level) {
    std::string raw;
    for (int row = 0; level && row < rows; ++row) {
        raw += '\0';
        for (int column = 0; column < columns; ++column) {
            raw += big_endian(static_cast<std::size_t>(level(column, row)), bits / 8);
        }
    }
    uLongf size = compressBound(raw.size());
    std::string packed(size, '\0');
    compress(reinterpret_cast<Bytef*>(packed.data()), &size, reinterpret_cast<const Bytef*>(raw.data()), raw.size());
    const std::string header = big_endian(static_cast<std::size_t>(columns)) +
                               big_endian(static_cast<std::size_t>(rows)) + static_cast<char>(bits) +
                               std::string(4, '\0');
    return "\x89PNG\r\n\x1A\n" + png_chunk("IHDR" + header) + png_chunk("IDAT" + packed.substr(0, size)) +
           png_chunk("IEND");
}

}  // namespace splinecast
