#include "render/canvas.hpp"

#include <stb_easy_font.h>

namespace splinecast {
namespace {

/// The pixels of a picture's shorter side for each pixel of a thin line.
constexpr double pixels_per_unit = 500;

/// In units. The font's capitals are seven high.
constexpr double text_height = 9;
constexpr double plate_margin = 2;
constexpr double label_gap = 4;

const Canvas::Ink plate{Vec3(16, 18, 24), 0.72};

/// A vertex as stb_easy_font writes it. Four make a rectangle.
struct FontVertex {
    glm::vec3 position;
    std::uint32_t colour;
};

}  // namespace

Canvas::Canvas(std::vector<unsigned char>& levels, const glm::uvec2& size)
    : levels_(&levels), size_(size), unit_(std::max(1.0, std::round(std::min(size.x, size.y) / pixels_per_unit))) {}

void Canvas::blend(const glm::ivec2& pixel, const Ink& ink) {
    for (int channel = 0; channel < 3; ++channel) {
        unsigned char& level = (*levels_)[static_cast<unsigned>(3 * (pixel.y * size_.x + pixel.x) + channel)];
        level = static_cast<unsigned char>(std::lround(std::lerp(level, ink.colour[channel], ink.opacity)));
    }
}

void Canvas::fill(const Rectangle& area, const Ink& ink) {
    const Rectangle shown = area.within(frame());
    for (auto y = static_cast<int>(shown.min.y); y < shown.max.y; ++y) {
        for (auto x = static_cast<int>(shown.min.x); x < shown.max.x; ++x) {
            blend({x, y}, ink);
        }
    }
}

void Canvas::line(const Segment& ends, double width, const Ink& ink) {
    const Rectangle reach = Rectangle{glm::min(ends[0], ends[1]), glm::max(ends[0], ends[1])}.grown(width);
    if (!reach.meets(frame())) {
        return;
    }
    const Rectangle shown = reach.within(frame());
    for (auto y = static_cast<int>(shown.min.y); y < shown.max.y; ++y) {
        for (auto x = static_cast<int>(shown.min.x); x < shown.max.x; ++x) {
            if (const double cover = (width + 1) / 2 - distance_to_segment(Vec2(x, y) + 0.5, ends); cover > 0) {
                blend({x, y}, {ink.colour, ink.opacity * std::min(1.0, cover)});
            }
        }
    }
}

void Canvas::write(const Vec2& corner, std::string text, const Vec3& colour) {
    constexpr std::size_t most_vertices_a_letter = 64;
    std::vector<FontVertex> vertices(most_vertices_a_letter * text.size());
    const int strokes = stb_easy_font_print(0, 0, text.data(), nullptr, vertices.data(),
                                            static_cast<int>(vertices.size() * sizeof(FontVertex)));
    for (std::size_t i = 0; i < 4 * static_cast<std::size_t>(strokes); i += 4) {
        fill({corner + Vec2(vertices[i].position) * unit_, corner + Vec2(vertices[i + 2].position) * unit_}, {colour});
    }
}

bool Canvas::label(const Vec2& place, std::string text, const Vec3& colour) {
    std::ranges::replace_if(
        text, [](char letter) { return letter < ' ' || letter > '~'; }, '?');
    const Vec2 size = Vec2(stb_easy_font_width(text.data()) + 2 * plate_margin, text_height + plate_margin) * unit_;
    const double gap = label_gap * unit_;
    for (const Vec2& step : {Vec2(gap, -gap - size.y), Vec2(-gap - size.x, gap), Vec2(gap), -gap - size}) {
        const Rectangle area{glm::round(place + step), glm::round(place + step) + size};
        if (shows(area.min) && shows(area.max) &&
            std::ranges::none_of(labels_, [&](const Rectangle& other) { return area.meets(other); })) {
            labels_.push_back(area.grown(unit_));
            fill(area, plate);
            write(area.min + plate_margin * unit_, std::move(text), colour);
            return true;
        }
    }
    return false;
}

}  // namespace splinecast
