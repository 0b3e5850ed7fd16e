#include "platform/inputs.hpp"

#include <algorithm>

#include "core/digest.hpp"
#include "core/words.hpp"
#include "platform/encoding.hpp"
#include "platform/file_stamp.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

/// The file's stamp, or nothing if the file changed so lately that another change might get the same stamp. FAT's clock
/// ticks every 2 s.
std::optional<FileStamp> settled_stamp(const fs::path& file) {
    constexpr std::int64_t coarsest_tick = 2'000'000'000;
    const FileStamp stamp = stamp_of(file);
    return stamp.changed < file_clock_now() - coarsest_tick ? std::optional(stamp) : std::nullopt;
}

struct SameContents {
    fs::path file;
    std::optional<FileStamp> stamp;  // From before the file was read, so that a change during the read shows.
    Digest digest;

    bool operator()() {
        if (file == standard_stream || !is_file(file)) {
            return false;
        }
        const std::optional<FileStamp> now = settled_stamp(file);
        try {
            if ((!stamp || now != stamp) && Digest().add(read_file(file)) != digest) {
                return false;
            }
        } catch (const Error&) {
            return false;  // The reader will meet the same fault, and report it.
        }
        stamp = now;
        return true;
    }
};

std::optional<fs::path> search_folder(const fs::path& folder, const std::string& name) {
    if (is_file(folder / name)) {
        return folder / name;
    }
    std::optional<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path file = folder / entry->path().filename();
        if (lowercase(file.filename().string()) == lowercase(name) && is_file(file) && (!found || file < *found)) {
            found = file;
        }
    }
    return found;
}

}  // namespace

bool Evidence::still_holds() {
    return std::ranges::all_of(checks_, [](const std::function<bool()>& check) { return check(); });
}

std::string Inputs::read(const fs::path& file) {
    if (file != standard_stream) {
        diagnostics_->files_read.push_back(file);
    }
    const std::optional<FileStamp> stamp = settled_stamp(file);
    std::string bytes = read_file(file);
    evidence_.checks_.emplace_back(SameContents{file, stamp, Digest().add(bytes)});
    return bytes;
}

std::string Inputs::read_text(const fs::path& file) {
    return decode_text(read(file), input_name(file));
}

bool Inputs::has_file(const fs::path& file) {
    const bool found = is_file(file);
    evidence_.checks_.emplace_back([=] { return is_file(file) == found; });
    return found;
}

std::optional<fs::path> Inputs::find_in_any_case(const fs::path& folder, const std::string& name) {
    std::optional<fs::path> found = search_folder(folder, name);
    evidence_.checks_.emplace_back([=] { return search_folder(folder, name) == found; });
    return found;
}

}  // namespace splinecast
