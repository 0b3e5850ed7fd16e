#include "formats/elevation/elevation_map.hpp"

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/words.hpp"

namespace splinecast {

void check_raster_size(double columns, double rows, const std::string& file) {
    if (!(columns >= 2 && rows >= 2)) {
        throw Error({file}, fmt::format("it is {:g} by {:g} pixels, which covers no ground; give it 2 or more each way",
                                        columns, rows));
    }
    if (columns * rows > limits::terrain_pixels) {
        throw Error({file}, fmt::format("its {:.0f} by {:.0f} pixels are past the limit of {}; crop it, as with "
                                        "gdal_translate -projwin",
                                        columns, rows, limits::terrain_pixels));
    }
}

void mark_voids(Raster& raster, std::optional<double> no_data, const std::string& file, Diagnostics& diagnostics) {
    constexpr std::array customary{-9999.0F, -32767.0F, -32768.0F, -99999.0F, 32767.0F};
    constexpr float absurd = 1e7F;
    const float declared = no_data && std::abs(*no_data) < absurd ? static_cast<float>(*no_data) : NAN;
    std::size_t undeclared = 0;
    float example = 0;
    for (float& value : raster.values) {
        const bool is_absurd = std::abs(value) >= absurd;
        const bool is_customary = std::abs(value) >= -customary[0] && std::ranges::count(customary, value) > 0;
        if (value != declared && (is_customary || (is_absurd && !no_data))) {
            ++undeclared;
            example = value;
        }
        value = value == declared || is_absurd || is_customary ? NAN : value;
    }
    if (undeclared > 0) {
        diagnostics.guesses.push_back(fmt::format("{}: a height of {:g}, in {}, is taken as no data", file, example,
                                                  counted(undeclared, "pixel")));
    }
}

}  // namespace splinecast
