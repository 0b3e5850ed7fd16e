#include "layout/picks.hpp"

#include <algorithm>
#include <array>
#include <utility>

namespace splinecast {
namespace {

/// SplitMix64's finaliser (Steele, Lea and Flood, 2014). The standard's distributions differ from one library to
/// another.
std::uint64_t scrambled(std::uint64_t value) {
    constexpr std::uint64_t increment = 0x9E3779B97F4A7C15;
    constexpr std::array<std::pair<unsigned, std::uint64_t>, 3> rounds{
        {{30, 0xBF58476D1CE4E5B9}, {27, 0x94D049BB133111EB}, {31, 1}}};
    value += increment;
    for (const auto& [shift, factor] : rounds) {
        value = (value ^ (value >> shift)) * factor;
    }
    return value;
}

}  // namespace

Picker::Picker(const LayoutOptions& options, std::size_t choices, std::size_t route)
    : pick_(options.pick),
      series_(scrambled(scrambled(options.seed) + route)),
      choices_(std::max<std::size_t>(1, choices)) {}

std::uint32_t Picker::operator()(std::size_t piece) const {
    return static_cast<std::uint32_t>((pick_ == Pick::cycle ? piece : scrambled(series_ + piece)) % choices_);
}

}  // namespace splinecast
