#include "formats/elevation/tiff_file.hpp"

#include <climits>
#include <cstring>
#include <span>

#include <fmt/core.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "formats/elevation/elevation_map.hpp"
#include "formats/elevation/libtiff.hpp"

namespace splinecast {

namespace {

const Libtiff& libtiff(const std::string& file) {
    try {
        static const Libtiff loaded;
        return loaded;
    } catch (const Error& error) {
        throw Error({file}, fmt::format("reading it needs libtiff 4.5 or later, and {}; install that", error.what()));
    }
}

/// Converts `count` samples that lie `stride` samples apart.
using SampleReader = void (*)(const char* bytes, std::size_t stride, std::size_t count, float* values);

template <typename Sample>
void read_samples(const char* bytes, std::size_t stride, std::size_t count, float* values) {
    constexpr double largest = std::numeric_limits<float>::max();
    for (std::size_t i = 0; i < count; ++i) {
        Sample sample{};
        std::memcpy(&sample, bytes + i * stride * sizeof sample, sizeof sample);
        values[i] = static_cast<float>(std::clamp<double>(sample, -largest, largest));
    }
}

/// A mask has one bit for each pixel, with the first in the highest place.
void read_bits(const char* bytes, std::size_t /*stride*/, std::size_t count, float* values) {
    for (std::size_t i = 0; i < count; ++i) {
        values[i] =
            static_cast<float>(static_cast<unsigned char>(bytes[i / CHAR_BIT]) >> (CHAR_BIT - 1 - i % CHAR_BIT) & 1);
    }
}

struct SampleType {
    std::uint16_t format;
    std::size_t bits;
    SampleReader read;
};

template <typename Sample>
constexpr SampleType sample_type_of(std::uint16_t format) {
    return {format, sizeof(Sample) * CHAR_BIT, read_samples<Sample>};
}

constexpr auto sample_types = std::to_array<SampleType>({
    {SAMPLEFORMAT_UINT, 1, read_bits},
    sample_type_of<std::uint8_t>(SAMPLEFORMAT_UINT),
    sample_type_of<std::uint16_t>(SAMPLEFORMAT_UINT),
    sample_type_of<std::uint32_t>(SAMPLEFORMAT_UINT),
    sample_type_of<std::int8_t>(SAMPLEFORMAT_INT),
    sample_type_of<std::int16_t>(SAMPLEFORMAT_INT),
    sample_type_of<std::int32_t>(SAMPLEFORMAT_INT),
    sample_type_of<float>(SAMPLEFORMAT_IEEEFP),
    sample_type_of<double>(SAMPLEFORMAT_IEEEFP),
});

}  // namespace

struct TiffFile::Handle {
    std::string file;
    const Libtiff& library = libtiff(file);
    TiffStream stream;
    std::unique_ptr<TIFF, void (*)(TIFF*)> tiff{nullptr, library.close};

    [[noreturn]] void fail() const {
        throw Error({file}, fmt::format("it is damaged, or is not a TIFF{}; download or export it again",
                                        stream.fault.empty() ? "" : " (" + stream.fault + ")"));
    }

    template <typename Value>
    [[nodiscard]] Value field(std::uint32_t tag) const {
        Value value = 0;
        library.get(tiff.get(), tag, &value);
        return value;
    }

    template <typename Value>
    [[nodiscard]] std::span<const Value> array(std::uint32_t tag, TIFFDataType type) const {
        const TIFFField* known = library.find_field(tiff.get(), tag, type);
        const Value* values = nullptr;
        std::uint32_t count = 0;
        std::uint16_t short_count = 0;
        if (known != nullptr && library.passes_count(known) != 0) {
            library.count_kind(known) == TIFF_VARIABLE2 ? library.get(tiff.get(), tag, &count, &values)
                                                        : library.get(tiff.get(), tag, &short_count, &values);
        } else if (known != nullptr && type == TIFF_ASCII && library.get(tiff.get(), tag, &values) != 0) {
            count = static_cast<std::uint32_t>(std::strlen(reinterpret_cast<const char*>(values)));
        }
        return {values, values == nullptr ? 0 : count + short_count};
    }

    [[nodiscard]] bool has_alpha() const {
        std::uint16_t count = 0;
        const std::uint16_t* kinds = nullptr;
        library.get(tiff.get(), TIFFTAG_EXTRASAMPLES, &count, &kinds);
        return count > 0 && kinds[count - 1] != EXTRASAMPLE_UNSPECIFIED &&
               field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) > 1;
    }

    [[nodiscard]] const SampleType& sample_type() const {
        const auto format = field<std::uint16_t>(TIFFTAG_SAMPLEFORMAT);
        const auto bits = field<std::uint16_t>(TIFFTAG_BITSPERSAMPLE);
        const auto* type = std::ranges::find_if(
            sample_types, [&](const SampleType& own) { return own.format == format && own.bits == bits; });
        if (type == sample_types.end()) {
            throw Error(
                {file},
                fmt::format("its {}-bit {} are not read; convert it with: gdal_translate -ot Float32 {} floats.tif",
                            bits, format == SAMPLEFORMAT_IEEEFP ? "floats" : "integers or complex numbers", file));
        }
        return *type;
    }

    /// The mask that follows the first image and is of its size, if there is one. Overviews may lie between.
    [[nodiscard]] std::optional<Raster> mask() const {
        constexpr int most_images = 64;
        std::optional<Raster> found;
        for (int image = 0; !found && image < most_images && library.next_image(tiff.get()) != 0; ++image) {
            if (field<std::uint32_t>(TIFFTAG_SUBFILETYPE) == FILETYPE_MASK) {
                found = band(0);
            }
        }
        if (library.go_to_image(tiff.get(), 0) == 0) {
            fail();
        }
        return found;
    }

    /// A strip is read as a tile that is as wide as the image.
    struct Blocks {
        bool are_tiles = false;
        std::size_t columns = 0;
        std::size_t rows = 0;
        std::size_t stride = 1;  // Samples from one pixel to the next.
        std::size_t row_bytes = 0;
    };

    [[nodiscard]] Blocks blocks_of(const Raster& raster, bool is_planar) const {
        Blocks blocks{true, field<std::uint32_t>(TIFFTAG_TILEWIDTH), field<std::uint32_t>(TIFFTAG_TILELENGTH)};
        if (library.is_tiled(tiff.get()) == 0) {
            blocks = {false, raster.columns,
                      std::min<std::size_t>(field<std::uint32_t>(TIFFTAG_ROWSPERSTRIP), raster.rows)};
        }
        blocks.stride = is_planar ? 1 : field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL);
        blocks.row_bytes = (blocks.columns * blocks.stride * sample_type().bits + CHAR_BIT - 1) / CHAR_BIT;
        if (blocks.row_bytes == 0 || blocks.rows == 0 || blocks.rows > limits::file_bytes / blocks.row_bytes) {
            fail();
        }
        return blocks;
    }

    /// Decodes a block, of which so many rows are in the image. Gives false if the file leaves it out.
    bool decode(const Blocks& blocks, std::uint32_t number, std::size_t rows, char* bytes) const {
        stop_if_cancelled();
        const bool is_stored = library.stored_size(tiff.get(), number) > 0;
        const auto wanted = static_cast<tmsize_t>((blocks.are_tiles ? blocks.rows : rows) * blocks.row_bytes);
        const auto read = blocks.are_tiles ? library.read_tile : library.read_strip;
        if ((is_stored && read(tiff.get(), number, bytes, wanted) != wanted) || !stream.fault.empty()) {
            fail();
        }
        return is_stored;
    }

    /// The raster grows as blocks are decoded, so a damaged header alone takes no memory.
    [[nodiscard]] Raster band(std::size_t sample) const {
        const Vec2 size(field<std::uint32_t>(TIFFTAG_IMAGEWIDTH), field<std::uint32_t>(TIFFTAG_IMAGELENGTH));
        check_raster_size(size.x, size.y, file);
        Raster raster{static_cast<std::size_t>(size.x), static_cast<std::size_t>(size.y)};
        const bool is_planar = field<std::uint16_t>(TIFFTAG_PLANARCONFIG) == PLANARCONFIG_SEPARATE;
        const Blocks blocks = blocks_of(raster, is_planar);
        const SampleType& type = sample_type();
        // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would touch all of its memory.
        const auto bytes = std::make_unique_for_overwrite<char[]>(blocks.rows * blocks.row_bytes);
        const char* first_sample = bytes.get() + (is_planar ? 0 : sample * type.bits / CHAR_BIT);
        const std::size_t count = ((raster.columns - 1) / blocks.columns + 1) * ((raster.rows - 1) / blocks.rows + 1);
        auto number = static_cast<std::uint32_t>(is_planar ? sample * count : 0);
        raster.values.reserve(raster.columns * raster.rows);
        for (std::size_t top = 0; top < raster.rows; top += blocks.rows) {
            const std::size_t rows = std::min(blocks.rows, raster.rows - top);
            for (std::size_t left = 0; left < raster.columns; left += blocks.columns) {
                const bool is_stored = decode(blocks, number++, rows, bytes.get());
                raster.values.resize((top + rows) * raster.columns, NAN);
                for (std::size_t row = 0; is_stored && row < rows; ++row) {
                    type.read(first_sample + row * blocks.row_bytes, blocks.stride,
                              std::min(blocks.columns, raster.columns - left),
                              &raster.values[(top + row) * raster.columns + left]);
                }
            }
        }
        return raster;
    }
};

TiffFile::TiffFile(std::string_view bytes, std::string file) : handle_(new Handle{std::move(file)}) {
    const Libtiff& library = handle_->library;
    TiffStream* stream = &handle_->stream;
    stream->bytes = bytes;
    const std::unique_ptr<TIFFOpenOptions, void (*)(TIFFOpenOptions*)> options(library.new_options(),
                                                                               library.free_options);
    library.limit_memory(options.get(), limits::file_bytes);
    library.on_error(options.get(), TiffStream::keep_fault, stream);
    library.on_warning(options.get(), TiffStream::keep_if_cut_short, stream);
    handle_->tiff.reset(library.open(
        "TIFF", "rm", stream, TiffStream::read, [](thandle_t, void*, tmsize_t) -> tmsize_t { return 0; },
        TiffStream::seek, [](thandle_t) { return 0; },
        [](thandle_t own) -> toff_t { return TiffStream::of(own).bytes.size(); }, nullptr, nullptr, options.get()));
    if (!handle_->tiff || stream->fault.starts_with("IO error")) {
        handle_->fail();
    }
    stream->fault.clear();
}

TiffFile::~TiffFile() = default;

std::vector<double> TiffFile::doubles(std::uint32_t tag) const {
    const std::span<const double> values = handle_->array<double>(tag, TIFF_DOUBLE);
    return {values.begin(), values.end()};
}

std::vector<std::uint16_t> TiffFile::shorts(std::uint32_t tag) const {
    const std::span<const std::uint16_t> values = handle_->array<std::uint16_t>(tag, TIFF_SHORT);
    return {values.begin(), values.end()};
}

std::string TiffFile::text(std::uint32_t tag) const {
    const std::span<const char> letters = handle_->array<char>(tag, TIFF_ASCII);
    return {letters.begin(), std::ranges::find(letters, '\0')};
}

std::size_t TiffFile::band_count() const {
    return handle_->field<std::uint16_t>(TIFFTAG_SAMPLESPERPIXEL) - (handle_->has_alpha() ? 1U : 0U);
}

Raster TiffFile::first_band() const {
    if (const auto colours = handle_->field<std::uint16_t>(TIFFTAG_PHOTOMETRIC); colours > PHOTOMETRIC_MINISBLACK) {
        throw Error({handle_->file},
                    "it is a picture in colour, and not heights; use the elevation model itself, or "
                    "save encoded heights as a PNG and give --terrain-encoding");
    }
    Raster raster = handle_->band(0);
    const std::optional<Raster> mask = handle_->has_alpha() ? handle_->band(band_count()) : handle_->mask();
    if (mask && mask->columns == raster.columns && mask->rows == raster.rows) {
        std::ranges::transform(raster.values, mask->values, raster.values.begin(),
                               [](float value, float opacity) { return opacity > 0 ? value : NAN; });
    }
    return raster;
}

}  // namespace splinecast
