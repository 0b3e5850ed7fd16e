#include "scene/assets.hpp"

#include <algorithm>

namespace splinecast {

void append_diagnostics(const Diagnostics& more, Diagnostics& diagnostics) {
    const auto append = [](const auto& from, auto& to) { to.insert(to.end(), from.begin(), from.end()); };
    const auto& [warnings, guesses, files_read, files_missed] = more;
    append(warnings, diagnostics.warnings);
    append(guesses, diagnostics.guesses);
    append(files_read, diagnostics.files_read);
    append(files_missed, diagnostics.files_missed);
}

void Assets::start_build() {
    const std::scoped_lock lock(mutex_);
    ++build_;
    std::erase_if(entries_, [&](const auto& entry) { return build_ - entry.second.last_build > builds_kept; });
}

std::size_t Assets::size() const {
    const std::scoped_lock lock(mutex_);
    return entries_.size();
}

std::optional<Assets::Entry> Assets::find(const std::string& key) const {
    const std::scoped_lock lock(mutex_);
    const auto found = entries_.find(key);
    return found == entries_.end() ? std::nullopt : std::optional(found->second);
}

Asset<void> Assets::keep(const std::string& key, Entry entry) {
    const std::scoped_lock lock(mutex_);
    entry.last_build = build_;
    entry.asset.id = entry.asset.id != 0 ? entry.asset.id : ++last_id_;
    if (const auto old = entries_.find(key); old != entries_.end() && old->second.asset.id != entry.asset.id) {
        const std::uint64_t replaced = old->second.asset.id;
        std::erase_if(entries_, [&](const auto& other) { return std::ranges::count(other.second.uses, replaced) > 0; });
    }
    return (entries_[key] = std::move(entry)).asset;
}

Asset<void> Assets::fetch_any(const std::string& key, const std::vector<std::uint64_t>& uses, const FileView& view,
                              Diagnostics& diagnostics,
                              const std::function<std::shared_ptr<const void>(Inputs&)>& make) {
    std::optional<Entry> entry = find(key);
    if (!entry || !entry->evidence.still_holds(view)) {
        entry = Entry{.uses = uses};
        Inputs inputs(entry->diagnostics, view);
        try {
            entry->asset.value = make(inputs);
        } catch (...) {
            append_diagnostics(entry->diagnostics, diagnostics);  // A guess may explain the failure.
            throw;
        }
        entry->evidence = inputs.evidence();
    }
    append_diagnostics(entry->diagnostics, diagnostics);
    return keep(key, std::move(*entry));
}

}  // namespace splinecast
