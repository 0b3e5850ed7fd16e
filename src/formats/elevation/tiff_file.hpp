// A TIFF file in memory, read by libtiff. That library and its codecs take milliseconds to load, so it is loaded here,
// and not when the program starts.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "terrain/height_grid.hpp"

namespace splinecast {

/// Every failure throws an Error that names the file.
class TiffFile {
public:
    /// Opens the file's first image. The bytes must outlive this object.
    TiffFile(std::string_view bytes, std::string file);
    TiffFile(const TiffFile&) = delete;
    TiffFile& operator=(const TiffFile&) = delete;
    ~TiffFile();

    /// The value of a tag that libtiff does not interpret. Empty if it is absent, or of another type.
    [[nodiscard]] std::vector<double> doubles(std::uint32_t tag) const;
    [[nodiscard]] std::vector<std::uint16_t> shorts(std::uint32_t tag) const;
    [[nodiscard]] std::string text(std::uint32_t tag) const;

    /// The first sample of each pixel. A pixel is NaN if it is transparent or masked, or the file leaves its block out.
    [[nodiscard]] Raster first_band() const;

    [[nodiscard]] std::size_t band_count() const;  // Without any alpha.

private:
    struct Handle;

    std::unique_ptr<Handle> handle_;
};

}  // namespace splinecast
