// Draws SVG's lines, curves and arcs as paths on the ground: the page's x is +X, and its y is +Z.
#pragma once

#include <glm/mat3x3.hpp>

#include "core/geometry.hpp"
#include "splinecast/path.hpp"

namespace splinecast {

/// A count of a drawing's points. The first pass over a drawing only counts, so that one past the limit is refused
/// before it is stored.
struct SvgTally {
    bool keeps_points = true;
    std::size_t points = 0;
};

class SvgPen {
public:
    /// `transform` takes the element's coordinates to the page's.
    SvgPen(const glm::dmat3& transform, SvgTally& tally) : transform_(transform), tally_(&tally) {}

    [[nodiscard]] const Vec2& place() const { return place_; }

    void move_to(const Vec2& point);
    void line_to(const Vec2& point);
    void curve_to(const Vec2& first_control, const Vec2& second_control, const Vec2& point);

    struct Arc {
        Vec2 radii{};
        double rotation = 0;  // Degrees.
        bool large = false;
        bool clockwise = true;  // As the page shows it.
    };
    void arc_to(const Arc& arc, const Vec2& point);

    void close();

    /// Follows the commands in a `d` attribute. Throws an SvgFault if they are malformed.
    void draw(std::string_view data);

    [[nodiscard]] std::vector<PathDescription> subpaths() && { return std::move(subpaths_); }

private:
    [[nodiscard]] Vec3 on_ground(const Vec2& vector, double weight) const;
    [[nodiscard]] bool has_slipped(const std::vector<PathPoint>& points) const;
    void add_span(const Vec2& out, const Vec2& in, const Vec2& point);

    glm::dmat3 transform_;
    SvgTally* tally_;
    Vec2 place_{};
    Vec2 start_{};
    bool is_down_ = false;
    bool adds_up_errors_ = false;  // The path data has relative coordinates.
    double last_digit_ = 0;        // The place value of the last digit of the path data's numbers.
    std::vector<PathDescription> subpaths_;
};

}  // namespace splinecast
