// Slices near a corner lean along the line. At a slight kink within that lean, such as a crease in the ground, their
// ends would jump and leave a step across the road. So the way in which they lean turns gradually there.
#pragma once

#include <span>
#include <vector>

#include "generate/mitre.hpp"

namespace splinecast {

class Sways {
public:
    Sways() = default;

    /// Both lists are in order, and their reaches have been limited.
    Sways(std::span<const Mitre> greater, std::span<const Mitre> slight);

    [[nodiscard]] bool empty() const { return sways_.empty(); }

    /// What to add to the line's direction, for the way to lean.
    [[nodiscard]] Vec3 at(double distance, Approach approach) const;

    /// Adds the distances strictly between these two at which a sway starts or ends.
    void append_ends(double from, double to, std::vector<double>& distances) const;

private:
    struct Sway {
        double distance = 0;
        Vec3 swerve{};
        double before = 0;  // Metres over which it is spread.
        double after = 0;
    };

    void add(std::span<const Mitre> greater, const Mitre& slight);
    [[nodiscard]] std::span<const Sway> near(double from, double to) const;

    std::vector<Sway> sways_;
    double longest_ = 0;
};

}  // namespace splinecast
