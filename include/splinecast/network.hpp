// Paths that meet. The manual's page on networks says which do, and what shape their junctions get.
#pragma once

#include <memory>

#include "splinecast/version.hpp"

namespace splinecast {

/// Metres in plan within which the end of a path meets another, unless its options say otherwise.
constexpr double default_snap = 0.5;

struct JunctionOptions {
    static constexpr double default_corner_radius = 4;

    double snap = default_snap;
    double corner_radius = default_corner_radius;  ///< Metres, of the kerb between two arms, where there is room.
};

class Network;

/// The junctions of some paths, and those paths' heights. It never changes, and is cheap to copy.
class Junctions {
public:
    /// For the library's own use: junctions come from `find_junctions`.
    explicit Junctions(std::shared_ptr<const Network> network) : network_(std::move(network)) {}

    /// For the library's own use.
    [[nodiscard]] const std::shared_ptr<const Network>& network() const { return network_; }

private:
    std::shared_ptr<const Network> network_;
};

}  // namespace splinecast
