#include "platform/file_sink.hpp"

#include <fmt/core.h>

#include "core/job.hpp"
#include "platform/input_file.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

namespace fs = std::filesystem;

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
    if (taken_.contains(resolved(file))) {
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
    if (const auto known = taken_.find(resolved(file)); known != taken_.end() && known->second == bytes) {
        return;
    }
    OutputFile& output = open(file, Access::in_order, Role::side);
    output.append(bytes);
    output.finish();  // A model may have more images than a process may have open files.
    taken_[resolved(file)] = bytes;
}

void FileSink::commit() {
    for (OutputFile& file : files_) {
        file.finish();
    }
    stop_if_cancelled();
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
