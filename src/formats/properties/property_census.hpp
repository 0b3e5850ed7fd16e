// Counts the keys and values that some paths have, for `info` and for messages.
#pragma once

#include <map>
#include <span>

#include "formats/common/path_reading.hpp"

namespace splinecast {

/// The paths that are counted must outlive the census, with their properties unchanged.
class PropertyCensus {
public:
    struct Tally {
        std::string_view text;
        std::size_t paths = 0;
    };

    PropertyCensus() = default;
    explicit PropertyCensus(std::span<const ListedPath> paths);

    void add(const Properties& properties);

    [[nodiscard]] bool has(std::string_view key) const { return counts_.contains(key); }

    /// These two give the commonest first, and equals in alphabetical order.
    [[nodiscard]] std::vector<Tally> keys() const;
    [[nodiscard]] std::vector<Tally> values(std::string_view key) const;

    /// For a key that no path has: "did you mean 'highway'?", or else the keys that there are.
    [[nodiscard]] std::string advice_on_key(std::string_view key) const;

    /// The key's commonest values, in quotes.
    [[nodiscard]] std::string listed_values(std::string_view key) const;

private:
    std::map<std::string_view, std::map<std::string_view, std::size_t>> counts_;
};

}  // namespace splinecast
