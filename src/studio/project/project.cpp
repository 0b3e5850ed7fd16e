#include "studio/project/project.hpp"

#include <algorithm>
#include <deque>

#include <fmt/core.h>

#include "platform/input_file.hpp"
#include "platform/output/output_name.hpp"

namespace splinecast::studio {
namespace {

constexpr const char* samples_folder = "samples";

bool lies_within(const fs::path& file, const fs::path& folder) {
    return !file.empty() && !folder.empty() && std::ranges::mismatch(folder, file).in1 == folder.end();
}

/// Lists a folder breadth first, in order of name. It passes over hidden files, and does not follow links to folders.
std::vector<fs::path> files_under(const fs::path& top) {
    constexpr std::size_t most_entries = 20'000;
    std::vector<fs::path> files;
    std::size_t seen = 0;
    for (std::deque<fs::path> folders{top}; !folders.empty(); folders.pop_front()) {
        std::set<fs::path> entries;
        std::error_code error;
        for (fs::directory_iterator entry(folders.front(), error);
             !error && entry != fs::directory_iterator() && ++seen <= most_entries; entry.increment(error)) {
            entries.insert(entry->path());
        }
        for (const fs::path& entry : entries) {
            if (entry.filename().string().starts_with('.')) {
                continue;
            }
            if (fs::is_directory(fs::symlink_status(entry, error))) {
                folders.push_back(entry);
            } else if (is_file(entry)) {
                files.push_back(entry.lexically_relative(top));
            }
        }
    }
    return files;
}

}  // namespace

Project::Project(const fs::path& folder, const fs::path& samples)
    : folder_(fs::canonical(folder)), samples_(fs::is_directory(samples) ? fs::canonical(samples) : fs::path()) {}

/// Empty if the name leads nowhere. One pass is not enough: `missing/../link` resolves only as far as `link`.
fs::path Project::real_place(const fs::path& name) const {
    constexpr int most_passes = 8;
    if (name.string().find('\0') != std::string::npos) {
        return {};
    }
    fs::path place = folder_ / name;
    for (int pass = 0; pass < most_passes; ++pass) {
        fs::path next = resolved(place);
        if (std::error_code ignored; next == place) {
            return place == place.lexically_normal() && !fs::is_symlink(place, ignored) ? place : fs::path();
        }
        place = std::move(next);
    }
    return {};
}

void Project::admit(const fs::path& name) {
    if (const fs::path place = real_place(name); !place.empty()) {
        admitted_.insert(place);
    }
}

std::optional<fs::path> Project::place_of(const fs::path& name) const {
    fs::path place = real_place(name);
    const bool is_ours = lies_within(place, folder_) || lies_within(place, samples_) || admitted_.contains(place);
    return is_ours ? std::optional(std::move(place)) : std::nullopt;
}

std::optional<fs::path> Project::sample_behind(const fs::path& name) const {
    const fs::path place = real_place(name);
    if (samples_.empty() || !lies_within(place, folder_ / samples_folder) || is_file(place)) {
        return std::nullopt;
    }
    const std::optional<fs::path> sample = place_of(samples_ / place.lexically_relative(folder_ / samples_folder));
    return sample && is_file(*sample) ? sample : std::nullopt;
}

fs::path Project::source_of(const fs::path& name) const {
    const std::optional<fs::path> place = place_of(name);
    if (!place) {
        throw Forbidden({name.string()},
                        "this is outside the scene's folder; copy it in, or save the scene and start the studio again");
    }
    return sample_behind(name).value_or(*place);
}

fs::path Project::target_of(const fs::path& name) const {
    fs::path place = real_place(name);
    if (!lies_within(place, folder_) && !admitted_.contains(place)) {
        throw Forbidden({name.string()}, "the studio writes only in the scene's folder; choose a name there");
    }
    if (std::error_code ignored; fs::exists(place, ignored) && !is_file(place)) {
        throw Forbidden({name.string()}, "this is not a plain file; choose another name");
    }
    return place;
}

fs::path Project::export_target_of(const fs::path& name) const {
    fs::path place = target_of(name);
    if (admitted_.contains(place)) {
        throw Forbidden({name.string()}, "the scene used this file when it was opened; choose another name");
    }
    return place;
}

std::string Project::usual_name(const fs::path& name) const {
    const std::optional<fs::path> place = place_of(name);
    return (place ? place->lexically_relative(folder_) : name).string();
}

std::string Project::free_name(const std::string& stem, const std::set<std::string>& taken) const {
    std::string name = stem + ".json";
    std::error_code ignored;
    for (int number = 2; taken.contains(name) || fs::exists(fs::symlink_status(folder_ / name, ignored)); ++number) {
        name = fmt::format("{}-{}.json", stem, number);
    }
    return name;
}

std::vector<std::string> Project::listing() const {
    std::vector<std::string> names;
    for (const fs::path& file : files_under(folder_)) {
        if (place_of(file)) {
            names.push_back(file.string());
        }
    }
    for (const fs::path& sample : samples_.empty() ? std::vector<fs::path>() : files_under(samples_)) {
        if (const fs::path name = samples_folder / sample; sample_behind(name)) {
            names.push_back(name.string());
        }
    }
    return names;
}

}  // namespace splinecast::studio
