#include "platform/input_file.hpp"

#include <algorithm>

#include <fcntl.h>
#include <fmt/core.h>
#include <glob.h>
#include <sys/stat.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/words.hpp"
#include "platform/descriptor.hpp"

namespace splinecast {
namespace {

constexpr std::size_t least_read = std::size_t{1} << 16U;
constexpr std::size_t most_read = std::size_t{1} << 24U;  // The most bytes read between two checks of the stop token.

void check_size(std::size_t size, const std::string& name) {
    if (size > limits::file_bytes) {
        throw Error({name}, "the file is larger than the limit of 1 GiB; split it or simplify it");
    }
}

[[noreturn]] void fail_to_read(const std::string& name) {
    throw Error({name}, fmt::format("cannot be read ({}); check the name and its permissions", last_failure()));
}

}  // namespace

std::string read_file(const std::filesystem::path& file) {
    const std::string name = input_name(file);
    const Descriptor input(file == standard_stream ? ::dup(STDIN_FILENO) : ::open(file.c_str(), O_RDONLY | O_CLOEXEC));
    struct stat status {};
    if (!input.is_open() || ::fstat(input.number(), &status) != 0) {
        fail_to_read(name);
    }
    const auto expected = static_cast<std::size_t>(S_ISREG(status.st_mode) ? status.st_size : 0);
    check_size(expected, name);

    std::string bytes(expected + least_read, '\0');
    std::size_t size = 0;
    while (true) {
        stop_if_cancelled();
        if (size == bytes.size()) {
            bytes.resize(std::min(2 * size, limits::file_bytes + 1));
        }
        const ssize_t count = ::read(input.number(), bytes.data() + size, std::min(most_read, bytes.size() - size));
        if (count == 0) {
            bytes.resize(size);
            return bytes;
        }
        if (count < 0 && errno != EINTR) {
            fail_to_read(name);
        }
        size += static_cast<std::size_t>(std::max<ssize_t>(count, 0));
        check_size(size, name);
    }
}

std::string extension_of(const std::filesystem::path& file) {
    const std::string extension = file.extension().string();
    return extension.empty() ? extension : lowercase(extension.substr(1));
}

std::string input_name(const std::filesystem::path& file) {
    return file == standard_stream ? "standard input" : file.string();
}

bool is_file(const std::filesystem::path& file) {
    std::error_code ignored;
    return std::filesystem::is_regular_file(file, ignored);
}

bool matches_other_files(const std::filesystem::path& name) {
    glob_t matches{};
    const bool has_others = name.string().find('[') != std::string::npos &&
                            ::glob(name.c_str(), GLOB_NOSORT, nullptr, &matches) == 0 &&
                            (matches.gl_pathc > 1 || name != matches.gl_pathv[0]);
    ::globfree(&matches);
    return has_others;
}

}  // namespace splinecast
