// The frame's left vector, all along a curve, before any roll.
#pragma once

#include <vector>

#include "path/curve/curve.hpp"
#include "path/frames/transport.hpp"
#include "path/frames/zone.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

struct Orientation {
    Vec3 left{};
    double twist = 0;  // Radians a metre about the tangent. Positive raises the left side.
};

/// The frame's up vector at a knot. It must not lie along the curve there.
struct UpKey {
    double distance = 0;
    Vec3 up{};
};

class Frames {
public:
    /// `keys` are in order.
    Frames(const Curve& curve, FrameMode mode, const std::vector<UpKey>& keys);

    /// `forward` and `curvature` are the curve's at that place.
    [[nodiscard]] Orientation at(const Curve& curve, const CurvePlace& place, const Vec3& forward,
                                 const Vec3& curvature) const;

private:
    /// An up key, as its angles about the tangent from the transported frame and from its zone's frame.
    struct Turn {
        std::size_t step = 0;  // The step that starts at the key.
        double distance = 0;
        double from_transport = 0;
        double from_zone = 0;
    };

    [[nodiscard]] std::vector<Zone>::const_iterator zone_of(std::size_t step) const;
    [[nodiscard]] std::vector<Turn> measure_turns(const Curve& curve, const std::vector<UpKey>& keys) const;
    void append_turned_zones(std::size_t first_step, std::size_t end_step, double angle,
                             std::vector<Zone>& zones) const;
    [[nodiscard]] std::vector<Zone> zones_through(const Curve& curve, std::vector<Turn> turns) const;

    Transport transport_;
    std::vector<Zone> zones_;
};

}  // namespace splinecast
