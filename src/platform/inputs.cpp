#include "platform/inputs.hpp"

#include <algorithm>

#include "core/digest.hpp"
#include "core/words.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

namespace fs = std::filesystem;

struct SameContents {
    fs::path file;
    std::optional<FileStamp> stamp;  // From before the file was read, so that a change during the read shows.
    Digest digest;

    bool operator()(const FileView& view) {
        if (file == standard_stream || !view.has_file(file)) {
            return false;
        }
        const std::optional<FileStamp> now = view.settled_stamp(file);
        try {
            if ((!stamp || now != stamp) && Digest().add(view.read(file)) != digest) {
                return false;
            }
        } catch (const Error&) {
            return false;  // The reader will meet the same fault, and report it.
        }
        stamp = now;
        return true;
    }
};

std::optional<fs::path> search_folder(const FileView& view, const fs::path& folder, const std::string& name) {
    if (view.has_file(folder / name)) {
        return folder / name;
    }
    std::optional<fs::path> found;
    std::error_code error;
    for (fs::directory_iterator entry(folder.empty() ? "." : folder, error);
         !error && entry != fs::directory_iterator(); entry.increment(error)) {
        const fs::path file = folder / entry->path().filename();
        if (lowercase(file.filename().string()) == lowercase(name) && view.has_file(file) &&
            (!found || file < *found)) {
            found = file;
        }
    }
    return found;
}

}  // namespace

bool Evidence::still_holds(const FileView& view) {
    return std::ranges::all_of(checks_, [&](const auto& check) { return check(view); });
}

std::string Inputs::read(const fs::path& file) {
    if (file != standard_stream) {
        diagnostics_->files_read.push_back(file);
    }
    const std::optional<FileStamp> stamp = view_->settled_stamp(file);
    std::string bytes = view_->read(file);
    evidence_.checks_.emplace_back(SameContents{file, stamp, Digest().add(bytes)});
    return bytes;
}

std::string Inputs::read_text(const fs::path& file) {
    return decode_text(read(file), input_name(file));
}

bool Inputs::has_file(const fs::path& file) {
    const bool found = view_->has_file(file);
    evidence_.checks_.emplace_back([=](const FileView& view) { return view.has_file(file) == found; });
    return found;
}

std::optional<fs::path> Inputs::find_in_any_case(const fs::path& folder, const std::string& name) {
    std::optional<fs::path> found = search_folder(*view_, folder, name);
    evidence_.checks_.emplace_back([=](const FileView& view) { return search_folder(view, folder, name) == found; });
    return found;
}

}  // namespace splinecast
