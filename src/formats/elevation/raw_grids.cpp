#include "formats/elevation/raw_grids.hpp"

#include <bit>
#include <climits>

#include <fmt/core.h>

#include "core/words.hpp"

namespace splinecast {
namespace {

template <typename Value>
Raster square_raster(std::string_view bytes, std::endian order, const std::string& file) {
    const double side = std::round(std::sqrt(static_cast<double>(bytes.size()) / 2));
    if (2 * side * side != static_cast<double>(bytes.size())) {
        throw Error({file}, fmt::format("its {} are not a square of 16-bit heights; download or export it again, and "
                                        "unzip it if it is zipped",
                                        counted(bytes.size(), "byte")));
    }
    check_raster_size(side, side, file);
    Raster raster{static_cast<std::size_t>(side), static_cast<std::size_t>(side), std::vector<float>(bytes.size() / 2)};
    const std::size_t high = order == std::endian::big ? 0 : 1;
    const auto byte = [&](std::size_t at) { return static_cast<unsigned>(static_cast<unsigned char>(bytes[at])); };
    for (std::size_t i = 0; i < raster.values.size(); ++i) {
        raster.values[i] = static_cast<Value>(byte(2 * i + high) << CHAR_BIT | byte(2 * i + 1 - high));
    }
    return raster;
}

/// The sum of the steps between each value and the next.
double roughness_of(const Raster& raster) {
    double sum = 0;
    for (std::size_t i = 1; i < raster.values.size(); ++i) {
        sum += std::abs(raster.values[i] - raster.values[i - 1]);
    }
    return sum;
}

/// The south-west corner that a name such as N44W072 gives, anywhere in the text.
std::optional<Vec2> corner_named(const std::string& name) {
    constexpr std::string_view pattern = "n00e000";
    const std::string text = lowercase(name);
    std::string shape = text;
    for (char& letter : shape) {
        letter = letter >= '0' && letter <= '9' ? '0' : letter;
    }
    std::ranges::replace(shape, 's', 'n');
    std::ranges::replace(shape, 'w', 'e');
    const std::size_t at = shape.find(pattern);
    if (at == std::string::npos) {
        return std::nullopt;
    }
    return Vec2(parse_number(text.substr(at + 4, 3)).value_or(0) * (text[at + 3] == 'w' ? -1 : 1),
                parse_number(text.substr(at + 1, 2)).value_or(0) * (text[at] == 's' ? -1 : 1));
}

}  // namespace

ElevationMap read_hgt(std::string_view bytes, const std::filesystem::path& file, Diagnostics& diagnostics) {
    const std::optional<Vec2> corner = corner_named(file.filename().string());
    if (!corner) {
        throw Error({file.string()},
                    "only an SRTM tile's name says where it lies; give it back a name like N44W072.hgt");
    }
    ElevationMap map{
        square_raster<std::int16_t>(bytes, std::endian::big, file.string()), {}, {MapSystem::Kind::degrees}};
    const double step = 1.0 / static_cast<double>(map.raster.columns - 1);
    map.frame = {*corner + Vec2(0, 1), scaling_matrix({step, -step})};
    mark_voids(map.raster, INT16_MIN, file.string(), diagnostics);
    return map;
}

Raster read_r16(std::string_view bytes, const std::string& file, Diagnostics& diagnostics) {
    constexpr double usual_step = 4096;     // Values. Ground is never this rough from one pixel to the next.
    constexpr std::size_t least_side = 16;  // Fewer pixels may well be that far apart.
    Raster raster = square_raster<std::uint16_t>(bytes, std::endian::little, file);
    if (const double roughness = roughness_of(raster);
        roughness > usual_step * static_cast<double>(raster.values.size()) && raster.columns > least_side &&
        roughness > 4 * roughness_of(square_raster<std::uint16_t>(bytes, std::endian::big, file))) {
        diagnostics.warnings.push_back(
            {WarningKind::doubt, file + ": its heights are noise, and would be smooth with their bytes swapped; export "
                                        "it again in little-endian, or Windows, byte order"});
    }
    return raster;
}

}  // namespace splinecast
