// Evaluates a rule, through muparser.
#pragma once

#include "layout/rules/rule.hpp"

namespace splinecast {

struct Ruling {
    bool holds = false;
    /// A digest of how each comparison, `abs`, `min` and `max` came out. Where two neighbouring places differ in it,
    /// the rule may change between them, even if it is the same at both.
    std::uint64_t reasons = 0;

    bool operator==(const Ruling&) const = default;
};

/// Each thread needs a judge of its own.
class Judge {
public:
    /// Throws if muparser cannot be loaded.
    explicit Judge(const Rule& rule);
    Judge(const Judge&) = delete;
    Judge& operator=(const Judge&) = delete;
    ~Judge();

    /// A comparison with NaN is false.
    [[nodiscard]] Ruling verdict();

    Readings readings;  // What the next verdict is on.

private:
    void* parser_;
};

}  // namespace splinecast
