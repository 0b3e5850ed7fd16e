#include "platform/program/heap.hpp"

#include <malloc.h>

namespace splinecast {

void keep_freed_buffers() {
#ifdef __GLIBC__
    constexpr int largest_buffer = 8 * 1024 * 1024;
    mallopt(M_MMAP_THRESHOLD, largest_buffer);
    mallopt(M_TRIM_THRESHOLD, 2 * largest_buffer);
#endif
}

}  // namespace splinecast
