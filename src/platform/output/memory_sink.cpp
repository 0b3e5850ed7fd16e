#include "platform/output/memory_sink.hpp"

#include <algorithm>
#include <stdexcept>

#include "core/job.hpp"

namespace splinecast {

void MemorySink::Buffer::append(std::string_view bytes) {
    contents.replace(appended_, bytes.size(), bytes);
    appended_ += bytes.size();
}

void MemorySink::Buffer::reserve(std::uint64_t size) {
    // The buffer grows a step at a time, since clearing gigabytes would hold up a job that is cancelled.
    constexpr std::size_t step = std::size_t{1} << 24U;
    contents.reserve(size);
    while (contents.size() < size) {
        stop_if_cancelled();
        contents.resize(std::min<std::size_t>(size, contents.size() + step));
    }
}

void MemorySink::Buffer::write_at(std::uint64_t offset, std::string_view bytes) {
    if (offset + bytes.size() > contents.size()) {
        throw std::logic_error("a writer went past the room that it reserved");
    }
    bytes.copy(contents.data() + offset, bytes.size());
}

OutputStream& MemorySink::open(const std::filesystem::path& file, Access /*access*/, Role /*role*/) {
    const auto [entry, is_new] = open_.try_emplace(file.lexically_normal());
    if (!is_new) {
        refuse_second_output(file);
    }
    return entry->second;
}

void MemorySink::add_side_file(const std::filesystem::path& file, std::string_view bytes) {
    if (const auto known = open_.find(file.lexically_normal());
        known == open_.end() || known->second.contents != bytes) {
        open(file).append(bytes);
    }
}

void MemorySink::commit() {
    stop_if_cancelled();
    for (auto& [file, buffer] : open_) {
        committed_[file] = std::move(buffer.contents);
    }
    open_.clear();
}

}  // namespace splinecast
