// The one type that every path becomes: a curve, its frames, and its channels.
#pragma once

#include <optional>
#include <vector>

#include "path/curve/channel.hpp"
#include "path/curve/curve.hpp"
#include "path/curve/distance_map.hpp"
#include "path/frames/frames.hpp"
#include "path/points/landmarks.hpp"
#include "path/spline/properties.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// A frame, and how it is changing. Rates are per metre.
struct Station {
    Vec3 position{};
    Vec3 left{};
    Vec3 up{};
    Vec3 forward{};
    Vec3 curvature{};  // The derivative of `forward` by arc length.
    double twist = 0;  // Radians about `forward`, roll included.
    double roll = 0;   // Radians, counting whole turns.
    Vec2 scale{1};
    Vec2 scale_rate{};
};

/// The same frame `distance` metres further on in a straight line, as past the end of an open path.
[[nodiscard]] Station gone_straight_on(Station station, double distance);

/// The distances from the path to its left edge (x) and its right edge (y), and their rates per metre.
struct Width {
    Vec2 value{};
    Vec2 rate{};
};

/// One of the paths that a spline was joined from, or all of one that was not. It runs to the start of the next.
struct PathPart {
    double from = 0;
    std::shared_ptr<const Properties> properties;  // May be null.
    MapLevel level;
    Digest identity;
};

class Spline {
public:
    /// `file` is named in errors. There is at least one part, and a lone one gets the knots' identity.
    Spline(const Knots& knots, FrameMode mode, const PathOptions& options, const std::string& file,
           std::string name = {}, std::vector<PathPart> parts = {{}});

    /// A draped copy of `source`: another curve, with frames of its own, and the roll, scale and width that the source
    /// has beside it. Its frames are a road's, unless others were asked for.
    Spline(const Path& source, std::shared_ptr<const Curve> curve, DistanceMap map, std::vector<double> corners);

    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const std::vector<PathPart>& parts() const { return parts_; }
    [[nodiscard]] const PathPart& part_at(double distance) const;
    [[nodiscard]] const Landmarks& landmarks() const { return *landmarks_; }
    [[nodiscard]] FrameMode frame_mode() const { return mode_; }
    [[nodiscard]] const Curve& curve() const { return *curve_; }
    [[nodiscard]] double length() const { return curve_->length(); }
    [[nodiscard]] bool closed() const { return curve_->closed(); }
    [[nodiscard]] std::size_t point_count() const { return curve_->knot_distances().size() - (closed() ? 1 : 0); }
    [[nodiscard]] const PathOptions& options() const { return options_; }
    [[nodiscard]] bool has_scale() const { return scale_.has_value(); }
    [[nodiscard]] const std::vector<double>& corners() const { return corners_; }

    [[nodiscard]] double corner_angle() const { return radians(options_.corner_angle); }  // Radians.

    /// The station at a distance. A closed path repeats, and an open one goes straight on past its ends.
    [[nodiscard]] Station at(double distance, Approach approach = Approach::leaving) const;

    /// One over the radius of the bend in plan, positive to the left. It is 0 on a straight.
    [[nodiscard]] double turn_at(double distance, Approach approach) const;

    /// The distances of the path's own points and the joints of its track pieces, in order.
    [[nodiscard]] std::vector<double> landmark_distances() const;
    /// The distances of those that have this name.
    [[nodiscard]] std::vector<double> distances_named(std::string_view name) const;
    [[nodiscard]] std::vector<std::string> landmark_names() const { return landmarks_->names(); }

    /// Tells whether two layers follow one path, however each of them spells, smooths or drapes it.
    [[nodiscard]] Digest identity() const { return landmarks_->identity(); }

    /// The distances from the path to its left edge and its right edge, if any point gives them.
    [[nodiscard]] std::optional<Vec2> width_at(double distance) const;
    [[nodiscard]] std::optional<Width> width_with_rate(double distance) const;

    /// A point at this distance, with the roll, scale, width and up that would reproduce the path there.
    [[nodiscard]] PathPoint keys_at(double distance) const;

    /// The most that the points and the options roll the path from upright, in radians, before any bank is added.
    [[nodiscard]] double greatest_roll() const;

    /// The distance wrapped onto the first lap. An open path's distances are left alone.
    [[nodiscard]] double wrapped(double distance) const;

private:
    /// The two numbers of a scale or a width.
    struct ChannelPair {
        Channel first;
        Channel second;
    };

    /// What the points' keys give at one distance.
    struct Keyed {
        Channel::Sample roll;
        Vec2 scale{1};
        Vec2 scale_rate{};
    };

    struct Source {
        Path path;
        DistanceMap map;
    };

    void set_roll(const Knots& knots, double added);
    [[nodiscard]] std::optional<ChannelPair> pair_channels(const Knots& knots, std::optional<Vec2> PathPoint::*member,
                                                           std::optional<Vec2> fallback) const;
    [[nodiscard]] Keyed keyed_at(double distance, Approach approach) const;
    [[nodiscard]] std::vector<UpKey> moved_up_keys(const DistanceMap& map) const;
    [[nodiscard]] std::vector<double> from_source(std::vector<double> distances) const;
    void set_bank();
    void find_corners(const Knots& knots);

    std::string name_;
    std::vector<PathPart> parts_;
    std::shared_ptr<const Curve> curve_;
    PathOptions options_;
    FrameMode mode_;
    std::vector<UpKey> up_keys_;
    Frames frames_;
    std::optional<Source> source_;
    bool keys_vary_ = true;  // False if roll and scale are the same all along.
    Channel roll_;
    double roll_per_lap_ = 0;
    std::optional<Channel> bank_;

    std::optional<ChannelPair> scale_;
    std::optional<ChannelPair> width_;

    std::vector<double> corners_;
    std::shared_ptr<const Landmarks> landmarks_;
};

/// What a message calls a path. A file's only path is numbered 0 if it has no name, which would say nothing.
[[nodiscard]] std::string words_for(const Spline& path);

/// The values of the identities of all these paths' parts.
[[nodiscard]] std::set<std::size_t> identities_of(const std::vector<Path>& paths);

}  // namespace splinecast
