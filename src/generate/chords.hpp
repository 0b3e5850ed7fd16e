// Points along a run that are an exact straight-line distance apart.
#pragma once

#include <cstddef>
#include <vector>

#include "path/curve.hpp"
#include "path/run.hpp"

namespace splinecast {

struct Post {
    double distance = 0;
    Vec3 position{};
};

/// Lays posts along one run. The curve must outlive it.
class Chords {
public:
    Chords(const Curve& curve, const Run& run);

    [[nodiscard]] const Post& start() const { return start_; }
    [[nodiscard]] const Post& end() const { return end_; }

    /// From the run's start, `chord` apart, for as long as they are within the run.
    [[nodiscard]] std::vector<Post> march(double chord) const;

    struct Division {
        std::vector<Post> posts;  // From the run's start to its end.
        bool even = true;         // False if equal chords could not be found.
    };

    /// `count` equal chords, of about `guess`.
    [[nodiscard]] Division divide(std::size_t count, double guess) const;

private:
    struct Probe {
        Vec3 position;
        Vec3 tangent;
    };

    /// Past the run's end the line goes straight on, so that a march can overshoot smoothly.
    [[nodiscard]] Probe probe(double distance) const;
    [[nodiscard]] Post next_post(const Post& from, double chord) const;
    [[nodiscard]] std::vector<Post> march_count(std::size_t count, double chord) const;
    [[nodiscard]] std::vector<Post> spread(std::vector<Post> posts) const;
    bool relax(std::vector<Post>& posts) const;
    [[nodiscard]] std::vector<double> newton_moves(const std::vector<Post>& posts) const;

    const Curve* curve_;
    Post start_;
    Post end_;
    Vec3 end_tangent_{};
    double rounding_ = 0;  // Metres. Positions and distances are no more exact than this.
};

}  // namespace splinecast
