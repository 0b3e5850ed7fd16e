// One output on its way to its place.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "platform/descriptor.hpp"

namespace splinecast {

/// Whether a file is written from start to end, or at any offset. A pipe gets the second kind by way of a spool.
enum class Access { in_order, anywhere };

/// The bytes go to a temporary file beside the target, and the target changes only in `install`. Standard output,
/// pipes and devices cannot be replaced, and are written to. Every failure throws an Error that names the target.
class OutputFile {
public:
    OutputFile(const std::filesystem::path& file, Access access);
    OutputFile(const OutputFile&) = delete;
    OutputFile& operator=(const OutputFile&) = delete;
    ~OutputFile();

    void append(std::string_view bytes);

    /// Safe from many threads. It does not move the place where `append` goes on.
    void write_at(std::uint64_t offset, std::string_view bytes) const;

    /// How much has been appended.
    [[nodiscard]] std::uint64_t size() const { return size_; }

    /// Sets aside room for the whole file, which makes writing faster and finds a full disk at once.
    void reserve(std::uint64_t size) const;

    /// Ends the writing.
    void finish();

    /// Puts the finished file in its place. With `undoable`, the old one is kept until this object ends.
    void install(bool undoable);

    /// Puts back what an undoable `install` replaced.
    void undo() noexcept;

private:
    void open_stream(Access access);
    void open_temporary();
    void send(std::string_view bytes) const;
    void send_spool() const;
    [[noreturn]] void fail() const;

    std::filesystem::path name_;    // As it was given.
    std::filesystem::path target_;  // With symbolic links followed.
    std::filesystem::path temporary_;
    std::filesystem::path backup_;
    Descriptor file_;  // The temporary file, or a stream's spool.
    Descriptor stream_;
    std::uint64_t size_ = 0;
    bool made_target_ = false;
};

/// The file that a write to this name would change.
[[nodiscard]] std::filesystem::path resolved(std::filesystem::path file);

/// What messages call an output.
[[nodiscard]] std::string output_name(const std::filesystem::path& file);

template <typename Values>
std::string_view bytes_of(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()};
}

}  // namespace splinecast
