// Paths: how one is described, and the frames along it.
//
// Everything is in metres, degrees and seconds, right-handed with +Y up.
#pragma once

#include <map>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include <glm/vec2.hpp>
#include <glm/vec3.hpp>
#include <glm/vec4.hpp>

#include "splinecast/version.hpp"

namespace splinecast {

/// How the path runs through points that have no handles.
enum class Interpolation {
    smooth,  ///< Centripetal Catmull-Rom.
    linear,
    bezier,   ///< 3n + 1 absolute points: start, two controls, end, and so on.
    bspline,  ///< The points are the controls of a cubic B-spline, clamped at open ends.
};

enum class FrameMode {
    level,    ///< The left axis stays horizontal, but is carried through loops and vertical stretches.
    minimal,  ///< A rotation-minimising frame: it starts level and never twists.
    road,     ///< Left is always horizontal and up never points down, so a reversal turns about the vertical.
};

enum class UpAxis { y, z };

struct PathPoint {
    glm::dvec3 position{};
    std::optional<glm::dvec3> in;  ///< Bézier handles, relative to `position`. One alone is mirrored.
    std::optional<glm::dvec3> out;
    bool corner = false;              ///< Give this point no automatic handles.
    std::optional<double> roll;       ///< Rotation about the tangent. Positive raises the left side.
    std::optional<glm::dvec2> scale;  ///< The cross-section's scale factors: across and up.
    std::optional<glm::dvec2> width;  ///< The distances from the path to its left edge and its right edge.
    std::optional<glm::dvec3> up;     ///< The frame's up vector here, before `roll`.

    // Keys for an animation.
    std::optional<double> time;
    std::optional<glm::dvec4> rotation;  ///< A quaternion: x, y, z, w.
    std::optional<glm::dvec3> look_at;

    std::vector<std::string> names;  ///< What a Distance may call this place.
};

enum class PieceType { straight, turn, slope, s_bend, loop, corkscrew };

/// A stretch of track that starts and ends level and upright. Each type of track piece reads only the fields whose
/// comments name it.
struct TrackPiece {
    PieceType type = PieceType::straight;
    double length = 0;      ///< straight, slope, s_bend, corkscrew: how far ahead it ends.
    double angle = 0;       ///< turn: positive goes left.
    double radius = 0;      ///< turn, corkscrew.
    double rise = 0;        ///< turn, slope.
    double bank = 0;        ///< turn: positive leans into it.
    double transition = 0;  ///< turn: the length of a clothoid at each end, counted in `angle`.
    double shift = 0;       ///< s_bend, loop: how far to the left it ends.
    double height = 0;      ///< loop.
    double turns = 1;       ///< corkscrew: a whole number. Positive raises the left side first.
    std::string name;       ///< Any type: what a Distance may call its start, and with ".end" its end.
};

/// What a file says of a path besides its shape, such as a map's tags. Numbers are held as text.
using Properties = std::map<std::string, std::string, std::less<>>;

/// A path as a file gives it.
struct PathDescription {
    std::vector<PathPoint> points;
    bool closed = false;  ///< A path whose last point repeats its first is closed whatever this says.
    Interpolation interpolation = Interpolation::smooth;
    FrameMode frame = FrameMode::level;
    std::string name;
    std::string file;                ///< The file name that errors give.
    std::vector<TrackPiece> pieces;  ///< Track pieces, which go on from the last point, or from the origin heading +Z.
    bool linear_roll = false;        ///< Roll changes at an even rate from each point to the next, and is not eased.
    double layer = 0;  ///< As on a map: where two paths cross, that with the higher layer is the upper one.
    Properties properties;
};

/// Changes to a description. An empty value leaves the description's own.
struct PathOptions {
    static constexpr double default_corner_angle = 20;

    std::optional<bool> closed;
    std::optional<Interpolation> interpolation;
    std::optional<FrameMode> frame;
    double roll = 0;                             ///< Roll that is added all along the path.
    double corner_angle = default_corner_angle;  ///< A sharper kink than this is a corner.
    double scale = 1;                            ///< A factor for positions, handles, widths and track pieces.
    double length = 0;                           ///< Scale the path to this length instead. 0: use `scale`.
    double smooth = 0;                           ///< Filter out wiggles shorter than about this length.
    double bank_speed = 0;  ///< Add the roll that cancels sideways force at this speed, in metres a second.

    /// For a path whose points give no width: the distances to its left edge and its right edge. It is not scaled.
    std::optional<glm::dvec2> width;
};

/// A place on a path, with three unit axes: `left` is +X, `up` is +Y and `forward` is +Z.
struct Frame {
    glm::dvec3 position{};
    glm::dvec3 left{};
    glm::dvec3 up{};
    glm::dvec3 forward{};
    double curvature = 0;  ///< One over the radius of the bend.
};

class Spline;

/// A path measured by arc length. It never changes, is cheap to copy, and may be used from many threads. Only its
/// constructor throws Error.
class Path {
public:
    /// Needs two points in different places, or a track piece. Throws Error, naming the description's `file`, if the
    /// path has no length, or a value in it or in the options is not finite or is out of range. Also throws if an up
    /// vector is zero or parallel to the tangent, or `bezier` interpolation has the wrong number of points.
    explicit Path(PathDescription description, const PathOptions& options = {});

    /// For the library's own use.
    explicit Path(std::shared_ptr<const Spline> spline) : spline_(std::move(spline)) {}

    /// The arc length in metres, above 0.
    [[nodiscard]] double length() const;

    /// Gives whether the path's end joins its start.
    [[nodiscard]] bool closed() const;

    /// Gives the distance along the path of each corner, in rising order.
    [[nodiscard]] const std::vector<double>& corners() const;

    /// Needs a finite distance in metres. Gives the frame at that arc length from the start. A closed path repeats, and
    /// an open one goes straight on past its ends. At a kink it gives the outgoing frame.
    [[nodiscard]] Frame frame_at(double distance) const;

    /// For the library's own use.
    [[nodiscard]] const Spline& spline() const { return *spline_; }

private:
    std::shared_ptr<const Spline> spline_;
};

}  // namespace splinecast
