// The small languages of SVG's attributes: numbers, lengths and transforms. Each throws an SvgFault.
#pragma once

#include <string_view>

#include <glm/mat3x3.hpp>

#include "core/geometry.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {

/// A value that cannot be read. It has no location, and spoils only the shapes that depend on it.
class SvgFault : public Error {
public:
    using Error::Error;
};

/// What relative lengths are relative to.
struct SvgMeasures {
    static constexpr double medium_font_size = 16;

    Vec2 viewport{};
    double font_size = medium_font_size;
};

/// Reads numbers as minifiers pack them, such as `1.5.5-2`. Blanks and commas are passed over.
class SvgScanner {
public:
    explicit SvgScanner(std::string_view text) : rest_(text) { skip_separators(); }

    [[nodiscard]] bool at_end() const { return rest_.empty(); }
    [[nodiscard]] bool at_number() const;

    double number();
    Vec2 point();

    /// An arc's flag, which is one digit and needs nothing after it.
    bool flag();

    char letter();

    /// Any letters that come next, or a `%`. A `3d` after letters is part of the word.
    std::string_view word();

    [[noreturn]] void fail_expecting(std::string_view wanted) const;

private:
    void skip_separators();

    std::string_view rest_;
};

/// A length in user units. `whole` is what 100% is. Empty text and `auto` are `fallback`.
[[nodiscard]] double parse_svg_length(std::string_view text, double whole, const SvgMeasures& measures,
                                      double fallback = 0);

/// A `transform` attribute or property as a matrix for homogeneous points (x, y, 1). Percentages are of `box`.
[[nodiscard]] glm::dmat3 parse_svg_transform(std::string_view text, const Vec2& box, const SvgMeasures& measures);

/// A `transform-origin`, from the corner of a box of this size.
[[nodiscard]] Vec2 parse_svg_origin(std::string_view text, const Vec2& box, const SvgMeasures& measures);

[[nodiscard]] glm::dmat3 svg_placement(const Vec2& shift, const Vec2& scale = Vec2(1));

}  // namespace splinecast
