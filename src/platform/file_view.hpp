// The files that a job can see.
#pragma once

#include <filesystem>
#include <optional>
#include <string>

#include "platform/file_stamp.hpp"

namespace splinecast {

/// This class shows the disk as it is. An editor derives from it to show unsaved text, and to hide what is not its own.
class FileView {
public:
    FileView() = default;
    FileView(const FileView&) = delete;
    FileView& operator=(const FileView&) = delete;
    virtual ~FileView() = default;

    [[nodiscard]] static const FileView& disk();

    /// The file's bytes. Throws an Error that names the file if they cannot be had.
    [[nodiscard]] virtual std::string read(const std::filesystem::path& file) const;

    /// Whether there is a regular file there. Never throws.
    [[nodiscard]] virtual bool has_file(const std::filesystem::path& file) const;

    /// A stamp that any later change to the file will alter. Nothing if only the file's bytes can tell.
    [[nodiscard]] virtual std::optional<FileStamp> settled_stamp(const std::filesystem::path& file) const;
};

}  // namespace splinecast
