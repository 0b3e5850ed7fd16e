// Where a writer puts its files: on disk, or in memory.
#pragma once

#include <cstdint>
#include <filesystem>
#include <span>
#include <string>
#include <string_view>

namespace splinecast {

/// Whether a file is written from start to end, or at any offset. A pipe gets the second kind by way of a spool.
enum class Access { in_order, anywhere };

/// A side file is one that a main file refers to. It is put in place first, so that no reader finds it missing.
enum class Role { side, main };

/// One file of a sink. Every failure throws an Error that names the file.
class OutputStream {
public:
    OutputStream() = default;
    OutputStream(const OutputStream&) = delete;
    OutputStream& operator=(const OutputStream&) = delete;
    virtual ~OutputStream() = default;

    virtual void append(std::string_view bytes) = 0;
    /// How many bytes have been appended.
    [[nodiscard]] virtual std::uint64_t size() const = 0;

    /// Sets aside room for the whole file, which makes writing faster and finds a full disk at once.
    virtual void reserve(std::uint64_t size) = 0;
    /// Writes within what has been appended or reserved, without moving the place where `append` goes on. It is safe
    /// from many threads.
    virtual void write_at(std::uint64_t offset, std::string_view bytes) = 0;
};

/// The files of one job, which take effect all together in `commit`, or not at all.
class Sink {
public:
    Sink() = default;
    Sink(const Sink&) = delete;
    Sink& operator=(const Sink&) = delete;
    virtual ~Sink() = default;

    /// Opens a file. Its stream lives until `commit` or `discard`. Throws if the name is taken.
    virtual OutputStream& open(const std::filesystem::path& file, Access access, Role role) = 0;
    /// Opens a main file that is written from start to end.
    OutputStream& open(const std::filesystem::path& file) { return open(file, Access::in_order, Role::main); }

    /// Two main files may ask for the same side file, if they agree on its bytes.
    virtual void add_side_file(const std::filesystem::path& file, std::string_view bytes) = 0;

    virtual void commit() = 0;

    /// Drops every file that has not been committed.
    virtual void discard() noexcept = 0;

protected:
    [[noreturn]] static void refuse_second_output(const std::filesystem::path& file);
};

/// What messages call an output.
[[nodiscard]] std::string output_name(const std::filesystem::path& file);

template <typename Values>
std::string_view bytes_of(const Values& values) {
    return {reinterpret_cast<const char*>(values.data()), std::span(values).size_bytes()};
}

}  // namespace splinecast
