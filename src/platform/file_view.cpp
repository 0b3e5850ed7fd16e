#include "platform/file_view.hpp"

#include "platform/input_file.hpp"

namespace splinecast {

const FileView& FileView::disk() {
    static const FileView view;
    return view;
}

std::string FileView::read(const std::filesystem::path& file) const {
    return read_file(file);
}

bool FileView::has_file(const std::filesystem::path& file) const {
    return is_file(file);
}

/// A file that changed very lately may get the same stamp from its next change: FAT's clock ticks every 2 s.
std::optional<FileStamp> FileView::settled_stamp(const std::filesystem::path& file) const {
    constexpr std::int64_t coarsest_tick = 2'000'000'000;
    const FileStamp stamp = stamp_of(file);
    return stamp.changed < file_clock_now() - coarsest_tick ? std::optional(stamp) : std::nullopt;
}

}  // namespace splinecast
