// The places that a path's author chose: its own points and the joints of its track pieces, some of which have names.
#pragma once

#include <map>

#include "path/points/knots.hpp"

namespace splinecast {

/// Follows a track piece's name, to stand for its end.
constexpr std::string_view end_suffix = ".end";

class Landmarks {
public:
    /// `curve` is that of the knots. `blur` is 0 unless they are about to be smoothed, and then is the wavelength.
    Landmarks(const Knots& knots, const Curve& curve, double blur = 0);

    /// None yet, for a curve that is spliced from others.
    explicit Landmarks(const Curve& curve) : length_(curve.length()), blur_(0), is_ring_(curve.closed()) {}

    /// Adds those of the next part of a spliced curve, whose own curve now runs between these two distances.
    void append(const Landmarks& part, const Curve& curve, double start, double end);

    /// The distance of each landmark, in order. `curve` is that of the knots, once they have been smoothed.
    [[nodiscard]] std::vector<double> distances(const Curve& curve) const;

    /// The distances of the landmarks with this name.
    [[nodiscard]] std::vector<double> named(std::string_view name, const Curve& curve) const;

    /// Each name once, in alphabetical order.
    [[nodiscard]] std::vector<std::string> names() const;

    /// The same for all paths with the same points, handles and pieces, however each is then smoothed or draped.
    [[nodiscard]] Digest identity() const { return identity_; }

private:
    /// On a smoothed curve, the landmark is looked for within `reach` of `guess`, and the blur.
    [[nodiscard]] double distance_of(std::size_t landmark, const Curve& curve, double guess, double reach) const;

    double length_;
    double blur_;
    bool is_ring_ = false;
    Digest identity_;
    std::vector<double> distances_;
    std::vector<Vec3> positions_;  // Empty if there is no blur.
    std::multimap<std::string, std::size_t, std::less<>> names_;
};

/// Adds the names that the point lacks.
void add_names(PathPoint& point, const std::vector<std::string>& names);

}  // namespace splinecast
