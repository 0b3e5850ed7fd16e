// The program asks for huge pages for its large blocks. Assimp fills 16 MB to read any OBJ file, and the page faults
// for that alone would be a quarter of a 5 km sweep. A sanitizer has its own allocator, which must stay.
#ifndef SPLINECAST_SANITIZED

#include <cstdlib>
#include <memory>
#include <new>

#include <sys/mman.h>

void* operator new(std::size_t size) {
    constexpr std::size_t huge_page = std::size_t{1} << 21U;
    void* block = std::malloc(size > 0 ? size : 1);
    if (block == nullptr) {
        throw std::bad_alloc();
    }
    if (void* start = block; size >= 2 * huge_page && std::align(huge_page, huge_page, start, size) != nullptr) {
        ::madvise(start, size / huge_page * huge_page, MADV_HUGEPAGE);
    }
    return block;
}

void operator delete(void* block) noexcept {
    std::free(block);
}

void operator delete(void* block, std::size_t /*size*/) noexcept {
    std::free(block);
}

#endif
