// One output file, from its opening until it replaces its target.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

#include "platform/descriptor.hpp"
#include "platform/output/sink.hpp"

namespace splinecast {

/// The bytes go to a temporary file beside the target, and the target changes only in `install`. Standard output,
/// pipes and devices cannot be replaced, and are written to.
class OutputFile final : public OutputStream {
public:
    OutputFile(const std::filesystem::path& file, Access access);
    ~OutputFile() override;

    void append(std::string_view bytes) override;
    [[nodiscard]] std::uint64_t size() const override { return size_; }
    void reserve(std::uint64_t size) override;
    void write_at(std::uint64_t offset, std::string_view bytes) override;

    /// Ends the writing.
    void finish();

    /// The file that `install` will replace. Empty for a stream.
    [[nodiscard]] const std::filesystem::path& target() const { return target_; }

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

    std::filesystem::path name_;    // The output's name, as it was given.
    std::filesystem::path target_;  // The file to replace, with symbolic links followed.
    std::filesystem::path temporary_;
    std::filesystem::path backup_;
    Descriptor file_;  // The temporary file, or a stream's spool.
    Descriptor stream_;
    std::uint64_t size_ = 0;
    bool made_target_ = false;
};

}  // namespace splinecast
