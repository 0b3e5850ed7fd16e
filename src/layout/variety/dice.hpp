// Random numbers that depend only on a seed and on what they are for, and so not on the order in which they are drawn.
#pragma once

#include <array>
#include <cstdint>
#include <utility>

namespace splinecast {

class Dice {
public:
    explicit Dice(std::uint64_t seed) : state_(scrambled(seed)) {}

    /// Independent dice for each number.
    [[nodiscard]] Dice operator[](std::uint64_t number) const { return Dice(state_ + number); }

    [[nodiscard]] std::uint64_t bits() const { return state_; }

    /// From 0 up to 1.
    [[nodiscard]] double fraction() const {
        constexpr unsigned spare_bits = 11;
        constexpr double unit = 0x1p-53;
        return static_cast<double>(state_ >> spare_bits) * unit;
    }

    /// From -reach to reach.
    [[nodiscard]] double within(double reach) const { return reach * (2 * fraction() - 1); }

private:
    /// SplitMix64's finaliser (Steele, Lea and Flood, 2014). The standard's distributions differ from one library to
    /// another.
    static std::uint64_t scrambled(std::uint64_t value) {
        constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;
        constexpr std::array<std::pair<unsigned, std::uint64_t>, 3> rounds{
            {{30, 0xBF58476D1CE4E5B9}, {27, 0x94D049BB133111EB}, {31, 1}}};
        value += increment;
        for (const auto& [shift, factor] : rounds) {
            value = (value ^ (value >> shift)) * factor;
        }
        return value;
    }

    std::uint64_t state_;
};

}  // namespace splinecast
