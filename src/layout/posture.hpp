// How a mesh sits on its line: in the line's frame or upright, and at its own width or the path's.
#pragma once

#include "path/offset/line.hpp"

namespace splinecast {

/// The mesh's x range, which is stretched to the path's width but for `edge` metres at each side.
struct WidthFit {
    double right = 0;  // The least x.
    double left = 0;
    double edge = 0;
};

/// A range of a mesh's x that one scale and one shift place. With kept edges there are three, and `whole` is their
/// outline: it puts the mesh's two sides in the same places.
enum class Strip { right_edge, middle, left_edge, whole };

struct Posture {
    bool upright = false;
    std::optional<WidthFit> width;
};

/// The point (x, y) of a section lies at `x * scale.x + shift` along `left`, and `y * scale.y` along `up`.
struct PosedStation : Station {
    explicit PosedStation(const Station& on_line) : Station(on_line), travel(on_line.forward) {}

    Vec3 travel;  // The line's own tangent. An upright frame's `forward` is this tangent in plan.
    double shift = 0;
    double shift_rate = 0;
    Width width;              // The path's width, if the mesh is fitted to it.
    Vec2 lean{};              // Toward a mitre: metres forward for each metre across, and up.
    Vec3 lean_axis{};         // The unit normal of that mitre's turn, or zero.
    double ground_level = 0;  // The ground's height. With a footing, the station is placed as if on flat ground at 0.

    /// The direction in which slices lean, and about which they twist: `forward`, moved into the plane of the mitre's
    /// turn. Along the line itself, their ends would rock with every change in its pitch, and a crease in the ground
    /// near a corner would leave a step across the road.
    [[nodiscard]] Vec3 lean_way() const {
        return lean_axis == Vec3(0) ? forward : unit_or(in_lean_plane(forward), forward);
    }

    /// Projects a vector into the plane of the mitre's turn. If that plane is nearly level the vector is moved
    /// vertically, so that it keeps its direction in plan.
    [[nodiscard]] Vec3 in_lean_plane(const Vec3& v) const {
        constexpr double level_cosine = 0.5;
        return std::abs(lean_axis.y) > level_cosine ? v - y_axis * (glm::dot(lean_axis, v) / lean_axis.y)
                                                    : perpendicular_to(lean_axis, v);
    }
};

[[nodiscard]] PosedStation posed_station(const Line& line, const Posture& posture, double distance, Approach approach);

/// The same station with the scale and shift of one strip, in place of the whole's.
[[nodiscard]] PosedStation for_strip(PosedStation station, const Posture& posture, Strip strip);

/// The stretches of a path, in order, over which its scale or its fitted width leaves next to nothing of a mesh.
[[nodiscard]] std::vector<Interval> find_pinches(const Spline& path, const Posture& posture);

/// How much more than the whole outline a strip of the mesh may be stretched across.
struct Widening {
    double size = 1;    // The greatest factor at any one place.
    double change = 1;  // The factor on a change of width from one place to another.
};

/// Throws if the run cannot hold the posture. Returns how much the mesh's strips are widened on it.
Widening check_posture(const Line& line, const Interval& run, const Posture& posture);

}  // namespace splinecast
