#include "platform/watcher.hpp"

#include <chrono>
#include <ctime>
#include <thread>
#include <utility>

#include <sys/stat.h>

namespace splinecast {
namespace {

constexpr std::chrono::milliseconds between_looks(60);

std::int64_t nanoseconds_of(const timespec& time) {
    return time.tv_sec * std::nano::den + time.tv_nsec;
}

}  // namespace

Watcher::Stamp Watcher::stamp_of(const std::filesystem::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) {
        return {};
    }
    return {nanoseconds_of(status.st_ctim), status.st_size, static_cast<std::int64_t>(status.st_ino)};
}

/// True if any has changed.
bool Watcher::refresh() {
    bool changed = false;
    for (auto& [file, stamp] : stamps_) {
        const Stamp now = stamp_of(file);
        changed = std::exchange(stamp, now) != now || changed;
    }
    return changed;
}

void Watcher::start_build() {
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME_COARSE, &now);  // The clock that files are stamped by.
    build_start_ = nanoseconds_of(now);
    refresh();
}

void Watcher::end_build(const Diagnostics& diagnostics, bool succeeded) {
    std::map<std::filesystem::path, Stamp> stamps;
    for (const auto* files : {&diagnostics.files_read, &diagnostics.files_missed}) {
        for (const std::filesystem::path& file : *files) {
            const Stamp now = stamp_of(file);
            const Stamp as_read = now.front() < build_start_ ? now : Stamp{};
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
