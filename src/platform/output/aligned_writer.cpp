#include "platform/output/aligned_writer.hpp"

namespace splinecast {

void AlignedWriter::write_at(std::uint64_t offset, std::string_view bytes) {
    if (bytes.empty()) {
        return;
    }
    auto earlier = kept_.extract(offset);
    std::string gathered = earlier ? std::move(earlier.mapped()) : std::string();
    const std::uint64_t end = offset + bytes.size();
    if (const std::uint64_t last_round = end / alignment * alignment; last_round > offset) {
        const std::size_t head = gathered.empty() ? 0 : alignment - offset % alignment;
        const std::size_t body = last_round - offset;
        const std::uint64_t start = offset - gathered.size();
        stream_->write_at(start, gathered.append(bytes.substr(0, head)));
        stream_->write_at(offset + head, bytes.substr(head, body - head));
        gathered.clear();
        bytes.remove_prefix(body);
    }
    kept_.emplace(end, std::move(gathered.append(bytes)));
}

void AlignedWriter::flush() {
    for (const auto& [end, gathered] : kept_) {
        stream_->write_at(end - gathered.size(), gathered);
    }
    kept_.clear();
}

}  // namespace splinecast
