#include "platform/watcher.hpp"

#include <chrono>
#include <thread>
#include <utility>

namespace splinecast {
namespace {

constexpr std::chrono::milliseconds between_looks(60);

}  // namespace

/// Takes a new stamp of each file. True if any has changed.
bool Watcher::refresh() {
    bool changed = false;
    for (auto& [file, stamp] : stamps_) {
        const FileStamp now = stamp_of(file);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return changed;
}

void Watcher::start_build() {
    build_start_ = file_clock_now();
    refresh();
}

void Watcher::end_build(const Diagnostics& diagnostics, bool succeeded) {
    std::map<std::filesystem::path, FileStamp> stamps;
    for (const auto* files : {&diagnostics.files_read, &diagnostics.files_missed}) {
        for (const std::filesystem::path& file : *files) {
            const FileStamp now = stamp_of(file);
            const FileStamp as_read = now.changed < build_start_ ? now : FileStamp{};
            stamps[file] = stamps_.contains(file) ? stamps_[file] : as_read;
        }
    }
    if (!succeeded) {
        stamps.merge(stamps_);
    }
    stamps_ = std::move(stamps);
}

void Watcher::wait_for_change() {
    for (const bool changing : {false, true}) {
        do {
            std::this_thread::sleep_for(between_looks);
        } while (refresh() == changing);
    }
}

}  // namespace splinecast
