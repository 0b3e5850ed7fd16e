// libtiff, loaded on demand, and the callbacks through which it reads bytes in memory.
#pragma once

#include <algorithm>
#include <array>
#include <cstdarg>
#include <cstdio>
#include <string>

#include <tiffio.h>

#include "platform/encoding.hpp"
#include "platform/shared_library.hpp"

namespace splinecast {

/// The functions that are used. Making one throws if the library cannot be loaded.
struct Libtiff {
    SharedLibrary library{SPLINECAST_TIFF_SONAME};
    SPLINECAST_LOADED_FUNCTION(new_options, TIFFOpenOptionsAlloc);
    SPLINECAST_LOADED_FUNCTION(free_options, TIFFOpenOptionsFree);
    SPLINECAST_LOADED_FUNCTION(limit_memory, TIFFOpenOptionsSetMaxSingleMemAlloc);
    SPLINECAST_LOADED_FUNCTION(on_error, TIFFOpenOptionsSetErrorHandlerExtR);
    SPLINECAST_LOADED_FUNCTION(on_warning, TIFFOpenOptionsSetWarningHandlerExtR);
    SPLINECAST_LOADED_FUNCTION(open, TIFFClientOpenExt);
    SPLINECAST_LOADED_FUNCTION(close, TIFFClose);
    SPLINECAST_LOADED_FUNCTION(get, TIFFGetFieldDefaulted);
    SPLINECAST_LOADED_FUNCTION(find_field, TIFFFindField);
    SPLINECAST_LOADED_FUNCTION(passes_count, TIFFFieldPassCount);
    SPLINECAST_LOADED_FUNCTION(count_kind, TIFFFieldReadCount);
    SPLINECAST_LOADED_FUNCTION(next_image, TIFFReadDirectory);
    SPLINECAST_LOADED_FUNCTION(go_to_image, TIFFSetDirectory);
    SPLINECAST_LOADED_FUNCTION(is_tiled, TIFFIsTiled);
    SPLINECAST_LOADED_FUNCTION(stored_size, TIFFGetStrileByteCount);
    SPLINECAST_LOADED_FUNCTION(read_strip, TIFFReadEncodedStrip);
    SPLINECAST_LOADED_FUNCTION(read_tile, TIFFReadEncodedTile);
};

/// The bytes as libtiff reads a file, and the first fault that it found in them.
struct TiffStream {
    std::string_view bytes;
    std::uint64_t place = 0;
    std::string fault;

    static TiffStream& of(void* handle) { return *static_cast<TiffStream*>(handle); }

    static tmsize_t read(thandle_t handle, void* into, tmsize_t size) {
        TiffStream& own = of(handle);
        const std::size_t count = own.bytes.copy(static_cast<char*>(into), static_cast<std::size_t>(size),
                                                 std::min<std::uint64_t>(own.place, own.bytes.size()));
        own.place += count;
        return static_cast<tmsize_t>(count);
    }

    static toff_t seek(thandle_t handle, toff_t offset, int whence) {
        TiffStream& own = of(handle);
        own.place = whence == SEEK_END ? own.bytes.size() : own.place;
        return own.place = offset + (whence == SEEK_SET ? 0 : own.place);
    }

    [[gnu::format(printf, 4, 0)]] static int keep_fault(TIFF*, void* handle, const char*, const char* format,
                                                        va_list values) {
        constexpr std::size_t longest = 160;
        std::array<char, longest> text{};
        if (of(handle).fault.empty() && std::vsnprintf(text.data(), text.size(), format, values) > 0) {
            of(handle).fault = as_utf8(text.data());
        }
        return 1;
    }

    /// libtiff only warns of a tag that the file's end cuts off, and without that tag the heights may mean otherwise.
    [[gnu::format(printf, 4, 0)]] static int keep_if_cut_short(TIFF* tiff, void* handle, const char* module,
                                                               const char* format, va_list values) {
        return std::string_view(format).starts_with("IO error") ? keep_fault(tiff, handle, module, format, values) : 1;
    }
};

}  // namespace splinecast
