// The small languages of SVG's attributes: numbers, lengths and transforms. Each throws an Error with no location.
#pragma once

#include <string_view>

#include <glm/mat3x3.hpp>

#include "core/geometry.hpp"

namespace splinecast {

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

    /// Any letters that come next, or a `%`.
    std::string_view word();

    [[noreturn]] void fail_expecting(std::string_view wanted) const;

private:
    void skip_separators();

    std::string_view rest_;
};

/// A length in user units. `whole` is what 100% is. Empty text is 0.
[[nodiscard]] double parse_svg_length(std::string_view text, double whole);

/// A `transform` attribute as a matrix for homogeneous points (x, y, 1).
[[nodiscard]] glm::dmat3 parse_svg_transform(std::string_view text);

[[nodiscard]] glm::dmat3 svg_placement(const Vec2& shift, const Vec2& scale = Vec2(1));

}  // namespace splinecast
