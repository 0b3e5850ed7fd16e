// What builds have read and planned, kept so that the next one does only what an edit has changed.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <string>
#include <typeinfo>
#include <vector>

#include "platform/inputs.hpp"

namespace splinecast {

/// For work that was done with diagnostics of its own, as an asset is made.
void append_diagnostics(const Diagnostics& more, Diagnostics& diagnostics);

template <typename Value>
struct Asset {
    std::shared_ptr<const Value> value;
    std::uint64_t id = 0;  // Unique to this asset. Whatever is made from the asset has the id in its key.
};

/// A cache of assets. It outlives a job, and several jobs may use it at once.
class Assets {
public:
    /// How many builds an asset may go unused before it is dropped. So undoing up to this many edits to a
    /// scene costs nothing. Only the newest contents of a file are kept.
    static constexpr std::uint64_t builds_kept = 8;

    /// Gives what `make` gives, and adds to the diagnostics what `make` would add. It calls `make` only if it has no
    /// asset with this key, or the files that the asset was read from have other contents in `view`. So the key must
    /// stand for all else that `make` depends on. Nothing is kept of a `make` that throws. `uses` lists the ids of the
    /// assets that this one is made from: when one of those is replaced, this one is dropped.
    template <typename Make>
    auto fetch(const std::string& key, const FileView& view, Diagnostics& diagnostics, const Make& make,
               const std::vector<std::uint64_t>& uses = {}) {
        using Made = decltype(make(std::declval<Inputs&>()));
        const Asset<void> asset = fetch_any(typeid(Made).name() + key, uses, view, diagnostics,
                                            [&](Inputs& inputs) { return std::make_shared<const Made>(make(inputs)); });
        return Asset<Made>{std::static_pointer_cast<const Made>(asset.value), asset.id};
    }

    /// Counts one more build, and drops what has gone unused for too long.
    void start_build();

    [[nodiscard]] std::size_t size() const;

private:
    struct Entry {
        Asset<void> asset;
        std::vector<std::uint64_t> uses;
        Evidence evidence;
        Diagnostics diagnostics;
        std::uint64_t last_build = 0;
    };

    Asset<void> fetch_any(const std::string& key, const std::vector<std::uint64_t>& uses, const FileView& view,
                          Diagnostics& diagnostics, const std::function<std::shared_ptr<const void>(Inputs&)>& make);
    [[nodiscard]] std::optional<Entry> find(const std::string& key) const;
    Asset<void> keep(const std::string& key, Entry entry);

    mutable std::mutex mutex_;  // The mutex is never held while a file is read or an asset made.
    std::map<std::string, Entry> entries_;
    std::uint64_t build_ = 0;
    std::uint64_t last_id_ = 0;
};

}  // namespace splinecast
