#include "platform/file_stamp.hpp"

#include <ctime>
#include <ratio>

#include <sys/stat.h>

namespace splinecast {
namespace {

std::int64_t nanoseconds_of(const timespec& time) {
    return time.tv_sec * std::nano::den + time.tv_nsec;
}

}  // namespace

FileStamp stamp_of(const std::filesystem::path& file) {
    struct stat status {};
    if (::stat(file.c_str(), &status) != 0) {
        return {};
    }
    return {nanoseconds_of(status.st_ctim), status.st_size, status.st_ino};
}

std::int64_t file_clock_now() {
    timespec now{};
    ::clock_gettime(CLOCK_REALTIME_COARSE, &now);
    return nanoseconds_of(now);
}

}  // namespace splinecast
