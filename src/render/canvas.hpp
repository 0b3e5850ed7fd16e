// Lines, dots and words, drawn over a finished picture.
#pragma once

#include <string>
#include <vector>

#include "core/plan.hpp"

namespace splinecast {

/// Places and sizes are in pixels, from the top left corner. Colours are sRGB levels from 0 to 255.
class Canvas {
public:
    struct Ink {
        Vec3 colour{};
        double opacity = 1;
    };

    /// `levels` has three for each pixel, and must outlive the canvas.
    Canvas(std::vector<unsigned char>& levels, const glm::uvec2& size);

    /// The width of a thin line, which grows with the picture.
    [[nodiscard]] double unit() const { return unit_; }
    [[nodiscard]] bool shows(const Vec2& place) const { return frame().meets({place, place}); }

    /// Whether a line is further from the picture than its own length, so that no bend in it could show.
    [[nodiscard]] bool is_far_from(const Segment& ends) const {
        return !frame().grown(2 * glm::distance(ends[0], ends[1])).meets({ends[0], ends[0]});
    }

    /// A line with round ends. One with no length is a dot.
    void line(const Segment& ends, double width, const Ink& ink);

    /// Writes ASCII text on a dark plate beside a place. Gives false, and draws nothing, if every side of the place has
    /// another label or lies off the picture.
    bool label(const Vec2& place, std::string text, const Vec3& colour);

private:
    [[nodiscard]] Rectangle frame() const { return {Vec2(0), size_}; }
    void blend(const glm::ivec2& pixel, const Ink& ink);
    void fill(const Rectangle& area, const Ink& ink);
    void write(const Vec2& corner, std::string text, const Vec3& colour);

    std::vector<unsigned char>* levels_;
    glm::ivec2 size_;
    double unit_;
    std::vector<Rectangle> labels_;
};

}  // namespace splinecast
