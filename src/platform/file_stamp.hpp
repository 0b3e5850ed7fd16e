// What a file's metadata says about whether it has changed.
#pragma once

#include <cstdint>
#include <filesystem>

namespace splinecast {

struct FileStamp {
    std::int64_t changed = 0;  // Nanoseconds since 1970, of the last change to its contents or its metadata.
    std::int64_t size = 0;
    std::uint64_t inode = 0;

    bool operator==(const FileStamp&) const = default;
};

/// The file's stamp, which is all zeros if there is no such file.
[[nodiscard]] FileStamp stamp_of(const std::filesystem::path& file);

/// The time now, by the clock that files are stamped by.
[[nodiscard]] std::int64_t file_clock_now();

}  // namespace splinecast
