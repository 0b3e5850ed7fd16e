#include "platform/output/file_sink.hpp"

#include <chrono>
#include <set>
#include <thread>

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/file.h>

#include "core/job.hpp"
#include "platform/input_file.hpp"
#include "platform/output/output_name.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

namespace {

namespace fs = std::filesystem;

/// Locks each folder, in order, until its descriptor is closed. A job holds a lock for just a few renames, so one that
/// is not free in time is some other program's, as under `flock . make`, and is done without.
std::vector<Descriptor> lock_folders(const std::set<fs::path>& folders) {
    constexpr std::chrono::seconds patience(3);
    constexpr std::chrono::milliseconds pause(1);
    const auto deadline = std::chrono::steady_clock::now() + patience;
    std::vector<Descriptor> locks;
    for (const fs::path& folder : folders) {
        const Descriptor& lock = locks.emplace_back(::open(folder.c_str(), O_RDONLY | O_DIRECTORY | O_CLOEXEC));
        while (::flock(lock.number(), LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK &&
               std::chrono::steady_clock::now() < deadline) {
            stop_if_cancelled();
            std::this_thread::sleep_for(pause);
        }
    }
    return locks;
}

}  // namespace

FileSink::~FileSink() {
    discard();
}

void FileSink::discard() noexcept {
    files_.clear();
    taken_.clear();
    std::error_code ignored;
    for (; !made_folders_.empty(); made_folders_.pop_back()) {
        fs::remove(made_folders_.back(), ignored);
    }
}

void FileSink::check(const fs::path& file) const {
    if (taken_.contains(resolved(file)) && resolved(file) != "/dev/null") {
        refuse_second_output(file);
    }
    if (file == standard_stream) {
        return;
    }
    std::error_code ignored;
    if (!file.has_filename() || fs::is_directory(file, ignored)) {
        throw Error({file.string()}, "this is a folder; give the output a file's name");
    }
    for (const fs::path& input : inputs_) {
        if (is_file(file) && fs::equivalent(file, input, ignored)) {
            throw Error(
                {file.string()},
                "writing this would replace one of the job's inputs; choose another name or folder for the output");
        }
    }
}

void FileSink::make_folders(const fs::path& folder) {
    std::error_code error;
    if (folder.empty() || fs::exists(folder, error) || folder == folder.parent_path()) {
        return;
    }
    make_folders(folder.parent_path());
    if (fs::create_directory(folder, error)) {
        made_folders_.push_back(folder);
    } else if (error) {
        throw Error({folder.string()},
                    fmt::format("the folder cannot be made ({}); check the name, and its parent's permissions",
                                error.message()));
    }
}

OutputFile& FileSink::open(const fs::path& file, Access access, Role role) {
    stop_if_cancelled();
    check(file);
    make_folders(file.parent_path());
    taken_.try_emplace(resolved(file));
    return *files_.emplace(role == Role::side ? files_.begin() : files_.end(), file, access);
}

void FileSink::add_side_file(const fs::path& file, std::string_view bytes) {
    if (const auto known = taken_.find(resolved(file)); known != taken_.end() && known->second == Digest().add(bytes)) {
        return;
    }
    OutputFile& output = open(file, Access::in_order, Role::side);
    output.append(bytes);
    output.finish();  // A model may have more images than a process may have open files.
    taken_[resolved(file)] = Digest().add(bytes);
}

void FileSink::commit() {
    for (OutputFile& file : files_) {
        file.finish();
    }
    stop_if_cancelled();
    // Two jobs that renamed their files at once could leave one's model with the other's side files.
    std::set<fs::path> folders;
    for (const OutputFile& file : files_) {
        if (files_.size() > 1 && !file.target().empty()) {
            folders.insert(file.target().parent_path());
        }
    }
    const std::vector<Descriptor> locks = lock_folders(folders);
    try {
        for (OutputFile& file : files_) {
            file.install(&file != &files_.back());
        }
    } catch (...) {
        for (OutputFile& file : files_) {
            file.undo();
        }
        throw;
    }
    made_folders_.clear();
}

}  // namespace splinecast
