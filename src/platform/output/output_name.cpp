#include "platform/output/output_name.hpp"

#include <charconv>

#include "platform/input_file.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

constexpr const char* descriptor_folder = "/dev/fd";

bool is_among_descriptors(const fs::path& file) {
    std::error_code ignored;
    return file.parent_path() == descriptor_folder || fs::equivalent(file.parent_path(), "/proc/self/fd", ignored);
}

}  // namespace

fs::path resolved(fs::path file) {
    constexpr int most_links = 40;  // As the kernel allows.
    if (file == standard_stream) {
        return fs::path(descriptor_folder) / "1";
    }
    std::error_code error;
    for (int i = 0; i < most_links && !is_among_descriptors(file) && fs::is_symlink(file, error); ++i) {
        file = file.parent_path() / fs::read_symlink(file, error);
    }
    if (is_among_descriptors(file)) {
        return descriptor_folder / file.filename();
    }
    const fs::path whole = fs::weakly_canonical(fs::absolute(file, error), error);
    return error ? file : whole;
}

std::optional<int> descriptor_named(const fs::path& file) {
    const fs::path target = resolved(file);
    const std::string name = target.filename().string();
    int number = 0;
    const auto [end, error] = std::from_chars(name.data(), name.data() + name.size(), number);
    const bool is_number = error == std::errc() && end == name.data() + name.size();
    return is_number && target.parent_path() == descriptor_folder ? std::optional(number) : std::nullopt;
}

bool can_have_side_files(const fs::path& file) {
    std::error_code ignored;
    return !descriptor_named(file) && !fs::is_character_file(file, ignored);
}

}  // namespace splinecast
