// Waits for a job's inputs to change.
#pragma once

#include <cstdint>
#include <map>

#include "platform/file_stamp.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// Polls files by name, which sees a file that an editor replaces, deletes or has yet to make, on any file system.
class Watcher {
public:
    /// Call this just before each build, so that a change during it is not missed.
    void start_build();

    /// Sets the files to watch to those that the build read or missed. A build that failed may have stopped before it
    /// reached all its files, so the old ones are then kept too.
    void end_build(const Diagnostics& diagnostics, bool succeeded);

    [[nodiscard]] std::size_t size() const { return stamps_.size(); }

    /// Returns once a file has changed, and all have then been still for a moment.
    void wait_for_change();

private:
    bool refresh();

    std::map<std::filesystem::path, FileStamp> stamps_;
    std::int64_t build_start_ = 0;
};

}  // namespace splinecast
