// Gathers writes that follow on from each other, so that they end on round offsets. Linux can then cache the file in
// large folios, and holds the file's lock for about a quarter less time.
#pragma once

#include <map>
#include <string>

#include "platform/output/sink.hpp"

namespace splinecast {

/// For one thread. Writes must not overlap, and the stream must outlive it.
class AlignedWriter {
public:
    static constexpr std::uint64_t alignment = std::uint64_t{128} * 1024;

    explicit AlignedWriter(OutputStream& stream) : stream_(&stream) {}

    /// Keeps back whatever comes after the last round offset. Several sequences of writes may be under way at once.
    void write_at(std::uint64_t offset, std::string_view bytes);

    /// Writes all that has been kept back.
    void flush();

private:
    OutputStream* stream_;
    std::map<std::uint64_t, std::string> kept_;  // By the offset at which each ends.
};

}  // namespace splinecast
