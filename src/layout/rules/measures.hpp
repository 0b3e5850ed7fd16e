// What a rule can ask about a place on a path. docs/rules.md defines each measure.
#pragma once

#include "path/curve/stretches.hpp"
#include "path/offset/line.hpp"

namespace splinecast {

enum class Measure {
    distance,
    x,
    y,
    z,
    width,
    radius,
    turn,
    grade,
    bank,
    inside,
    outside,
    height,
    drop,
    bridge,
    tunnel
};

constexpr auto measure_names =
    std::to_array<std::string_view>({"distance", "x", "y", "z", "width", "radius", "turn", "grade", "bank", "inside",
                                     "outside", "height", "drop", "bridge", "tunnel"});

class MeasureSet {
public:
    constexpr MeasureSet(std::initializer_list<Measure> members = {}) {
        for (const Measure member : members) {
            add(member);
        }
    }

    constexpr void add(Measure member) { bits_ |= 1U << static_cast<unsigned>(member); }
    [[nodiscard]] constexpr bool meets(MeasureSet other) const { return (bits_ & other.bits_) != 0; }

private:
    unsigned bits_ = 0;
};

constexpr MeasureSet bend_measures{Measure::radius, Measure::turn, Measure::inside, Measure::outside};
/// The measures that differ from one side of a path to the other.
constexpr MeasureSet sided_measures{Measure::inside, Measure::outside, Measure::drop};
constexpr MeasureSet ground_measures{Measure::height, Measure::drop, Measure::bridge, Measure::tunnel};
/// The measures that need the path's profile.
constexpr MeasureSet profile_measures{Measure::y, Measure::grade, Measure::bank, Measure::height, Measure::drop};

/// A value for each measure. One that needs the ground is NaN where there is none, and a condition is 1 or 0.
struct Readings {
    std::array<double, measure_names.size()> values{};

    double& operator[](Measure measure) { return values.at(static_cast<std::size_t>(measure)); }
};

/// Takes the measures of one path, and of a layer's line beside it. It may be used from many threads.
class Measurer {
public:
    /// With no `ground`, the ground is at y = 0. `stands_on_ground` says that the line is draped by itself.
    Measurer(Spine spine, Offset offset, std::shared_ptr<const Ground> ground, bool stands_on_ground,
             MeasureSet wanted);

    [[nodiscard]] const Spline& path() const { return spine_.given.spline(); }

    /// Sets at least the wanted measures, at a distance on the first lap of the path as it was given.
    void read(double distance, Approach approach, Readings& readings) const;

    /// Reads a corner as a bend of no radius.
    void read_corner(double distance, Readings& readings) const;

private:
    void read_bend(double distance, double turn, Readings& readings) const;
    void read_profile(double distance, Approach approach, Readings& readings) const;
    [[nodiscard]] double drop_at(double distance, const Station& station) const;
    [[nodiscard]] double across_at(double distance) const;
    [[nodiscard]] double side_at(double distance) const;

    Spine spine_;
    Offset offset_;
    std::shared_ptr<const Ground> ground_;
    bool stands_on_ground_;
    MeasureSet wanted_;
    Stretches bridges_;
    Stretches tunnels_;
};

}  // namespace splinecast
