// Points along a run that are an exact straight-line distance apart.
#pragma once

#include <cstddef>
#include <functional>
#include <vector>

#include "path/curve/curve.hpp"
#include "path/curve/interval.hpp"

namespace splinecast {

struct Post {
    double distance = 0;
    Vec3 position{};
};

/// The chord length that each panel of a run should have, by the panel's index.
using Spacings = std::function<double(std::size_t)>;

/// Lays posts along one run. The curve must outlive it.
class Chords {
public:
    /// With `in_plan`, chords are measured on the curve in plan, and every height is 0.
    Chords(const Curve& curve, const Interval& run, Spacings spacings, bool in_plan);

    [[nodiscard]] const Post& start() const { return start_; }
    [[nodiscard]] const Post& end() const { return end_; }

    /// Posts from the run's start, each one spacing from the previous, for as long as they are within the run.
    [[nodiscard]] std::vector<Post> march() const;

    struct Division {
        std::vector<Post> posts;  // From the run's start to its end.
        bool even = true;         // False if equal chords could not be found.
    };

    /// Divides the run into `count` chords that are all one factor times their spacings. `guess` estimates that factor.
    [[nodiscard]] Division divide(std::size_t count, double guess) const;

private:
    struct Probe {
        Vec3 position;
        Vec3 tangent;
    };

    /// The position and tangent at a distance. Past the run's end the line goes straight on, so that a march can
    /// overshoot smoothly.
    [[nodiscard]] Probe probe(double distance) const;
    [[nodiscard]] Post next_post(const Post& from, double chord) const;
    [[nodiscard]] std::vector<Post> march_count(std::size_t count, double factor) const;
    [[nodiscard]] double chord_spread(const std::vector<Post>& posts) const;
    [[nodiscard]] std::vector<Post> spread(std::vector<Post> posts) const;
    [[nodiscard]] bool cuts_across(const std::vector<Post>& posts) const;
    bool relax(std::vector<Post>& posts) const;
    [[nodiscard]] std::vector<double> newton_moves(const std::vector<Post>& posts) const;

    const Curve* curve_;
    Spacings spacings_;
    Vec3 kept_axes_;
    Post start_;
    Post end_;
    Vec3 end_tangent_{};
    double rounding_ = 0;  // Metres. Positions and distances are no more exact than this.
};

}  // namespace splinecast
