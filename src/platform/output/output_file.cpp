#include "platform/output/output_file.hpp"

#include <atomic>
#include <cstdio>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/stat.h>

#include "core/job.hpp"
#include "platform/input_file.hpp"
#include "platform/output/output_name.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

constexpr mode_t anyone_may_write = 0666;  // The user's umask is taken from this.
constexpr mode_t permission_bits = 0777;
constexpr std::size_t copy_bytes = std::size_t{1} << 20U;

/// A name that no other job uses, and that is short enough however long the file's own is.
fs::path hidden_name(const fs::path& folder) {
    static std::atomic<unsigned> serial{0};
    return folder / fmt::format(".splinecast.{}.{}.tmp", ::getpid(), serial++);
}

Descriptor create_hidden(const fs::path& folder, fs::path& name) {
    while (true) {
        fs::path candidate = hidden_name(folder);
        Descriptor file(::open(candidate.c_str(), O_RDWR | O_CREAT | O_EXCL | O_CLOEXEC, anyone_may_write));
        if (file.is_open()) {
            name = std::move(candidate);
        }
        if (file.is_open() || errno != EEXIST) {
            return file;
        }
    }
}

const char* cure_for(int error) {
    switch (error) {
        case ENOSPC:
        case EDQUOT:
            return "free some space, or write somewhere else";
        case EFBIG:
            return "raise the limit on a file's size, or make a smaller model";
        case EMFILE:
        case ENFILE:
            return "raise the limit on open files, or write fewer outputs at once";
        case EBADF:
            return "open that descriptor for writing, as with 3>FILE";
        case EPIPE:
            return "the program that reads it must read it all";
        default:
            return "check the name, and its folder's permissions";
    }
}

/// Calls `write` with what is left until it has taken everything. False on a failure, with `errno` set.
template <typename Write>
bool write_all(std::string_view bytes, const Write& write) {
    while (!bytes.empty()) {
        stop_if_cancelled();
        const ssize_t count = write(bytes);
        if (count < 0 && errno != EINTR) {
            return false;
        }
        bytes.remove_prefix(count < 0 ? 0 : static_cast<std::size_t>(count));
    }
    return true;
}

}  // namespace

OutputFile::OutputFile(const fs::path& file, Access access) : name_(file) {
    std::error_code ignored;
    if (descriptor_named(file) || (fs::exists(file, ignored) && !is_file(file))) {
        open_stream(access);
    } else {
        open_temporary();
    }
}

OutputFile::~OutputFile() {
    for (const fs::path* file : {&temporary_, &backup_}) {
        if (!file->empty()) {
            ::unlink(file->c_str());
        }
    }
}

void OutputFile::open_stream(Access access) {
    // Opening /dev/stdout again would lose its offset, and its order to append.
    const std::optional<int> inherited = descriptor_named(name_);
    stream_ =
        Descriptor(inherited ? ::fcntl(*inherited, F_DUPFD_CLOEXEC, 0) : ::open(name_.c_str(), O_WRONLY | O_CLOEXEC));
    if (!stream_.is_open()) {
        fail();
    }
    if (access == Access::anywhere) {
        std::error_code error;
        const fs::path folder = fs::temp_directory_path(error);
        fs::path spool;
        file_ = create_hidden(error ? "." : folder, spool);
        if (!file_.is_open()) {
            throw Error(
                {output_name(name_)},
                fmt::format("no temporary file could be made in '{}' ({}); set TMPDIR to a folder that may be written",
                            folder.string(), last_failure()));
        }
        ::unlink(spool.c_str());
    }
}

void OutputFile::open_temporary() {
    target_ = resolved(name_);
    struct stat old {};
    const bool replaces = ::stat(target_.c_str(), &old) == 0;
    if (!replaces && errno != ENOENT) {
        fail();
    }
    file_ = create_hidden(target_.parent_path(), temporary_);
    if (!file_.is_open()) {
        fail();
    }
    if (replaces) {
        ::fchmod(file_.number(), old.st_mode & permission_bits);
    }
}

void OutputFile::append(std::string_view bytes) {
    if (file_.is_open()) {
        write_at(size_, bytes);
    } else {
        send(bytes);
    }
    size_ += bytes.size();
}

void OutputFile::write_at(std::uint64_t offset, std::string_view bytes) {
    const std::uint64_t end = offset + bytes.size();
    const auto write = [&](std::string_view rest) {
        return ::pwrite(file_.number(), rest.data(), rest.size(), static_cast<off_t>(end - rest.size()));
    };
    if (!write_all(bytes, write)) {
        fail();
    }
}

void OutputFile::send(std::string_view bytes) const {
    if (!write_all(bytes, [&](std::string_view rest) { return ::write(stream_.number(), rest.data(), rest.size()); })) {
        fail();
    }
}

void OutputFile::reserve(std::uint64_t size) {
    if (::fallocate(file_.number(), 0, 0, static_cast<off_t>(size)) != 0 &&
        (errno == ENOSPC || errno == EDQUOT || errno == EFBIG)) {
        fail();
    }
}

void OutputFile::send_spool() const {
    std::string buffer(copy_bytes, '\0');
    while (const ssize_t count = ::read(file_.number(), buffer.data(), buffer.size())) {
        if (count < 0) {
            fail();
        }
        send({buffer.data(), static_cast<std::size_t>(count)});
    }
}

void OutputFile::finish() {
    if (stream_.is_open() && file_.is_open()) {
        send_spool();
    }
    if (!file_.close() || !stream_.close()) {
        fail();
    }
}

void OutputFile::install(bool undoable) {
    if (temporary_.empty()) {
        return;
    }
    const bool replaces = is_file(target_);
    if (fs::path backup = hidden_name(target_.parent_path());
        undoable && replaces && ::link(target_.c_str(), backup.c_str()) == 0) {
        backup_ = std::move(backup);
    }
    if (std::rename(temporary_.c_str(), target_.c_str()) != 0) {
        fail();
    }
    temporary_.clear();
    made_target_ = !replaces;
}

void OutputFile::undo() noexcept {
    if (made_target_) {
        ::unlink(target_.c_str());
    } else if (!backup_.empty() && std::rename(backup_.c_str(), target_.c_str()) != 0) {
        backup_.clear();  // The backup is now the only copy of the old file, so it must stay.
    }
}

void OutputFile::fail() const {
    const char* cure = cure_for(errno);
    const std::string reason = last_failure();
    throw Error({output_name(name_)}, fmt::format("cannot be written ({}); {}", reason, cure));
}

}  // namespace splinecast
