// A number that varies along a path, such as roll or width.
#pragma once

#include <vector>

namespace splinecast {

/// A monotone cubic through its keys (Fritsch and Butland, 1984): no jump in rate, and no overshoot.
class Channel {
public:
    struct Key {
        double distance = 0;
        double value = 0;
        bool rests = false;  // The rate here is 0.
    };

    struct Sample {
        double value = 0;
        double rate = 0;  // Per metre.
    };

    explicit Channel(double constant = 0) : knots_{{0, constant, 0}} {}

    /// Keys are in order, and there is at least one. The value is held before the first and after the last.
    explicit Channel(const std::vector<Key>& keys);

    /// Like the constructor from keys, but the rate at each end key is the slope to its neighbour instead of 0.
    [[nodiscard]] static Channel running(const std::vector<Key>& keys);

    /// A channel through `keys` that repeats round a closed path of this length. Each lap adds `gain` to the value.
    [[nodiscard]] static Channel periodic(std::vector<Key> keys, double length, double gain = 0);

    /// Runs straight from each key to the next instead, so the rate jumps at them.
    void make_linear() { is_linear_ = true; }

    [[nodiscard]] Sample at(double distance) const;

    struct Knot {
        double distance;
        double value;
        double rate;
    };

    /// The cubic from one knot to another.
    [[nodiscard]] static Sample between(const Knot& a, const Knot& b, double distance);

    [[nodiscard]] bool is_constant() const { return knots_.size() == 1; }

private:
    [[nodiscard]] Sample in_span(std::size_t span, double distance) const;

    std::vector<Knot> knots_;
    bool is_linear_ = false;
};

}  // namespace splinecast
