#include "terrain/meshing/gauge.hpp"

namespace splinecast {
namespace {

/// How far the ground is above a segment, at a fraction of it.
struct Sounding {
    double share = 0;
    double miss = 0;
};

/// How large the miss may be between one sounding and the next, if it bends there as much as it does beside them. With
/// few soundings there is no telling.
double most_within(const std::vector<Sounding>& soundings, std::size_t first) {
    constexpr std::size_t fewest = 8;
    if (soundings.size() < fewest) {
        return infinity;
    }
    const auto slope_after = [&](std::size_t i) {
        return (soundings[i + 1].miss - soundings[i].miss) / (soundings[i + 1].share - soundings[i].share);
    };
    const double own = slope_after(first);
    const double bend = std::abs(own - slope_after(first > 0 ? first - 1 : first)) +
                        std::abs(own - slope_after(std::min(first + 1, soundings.size() - 2)));
    return std::max(std::abs(soundings[first].miss), std::abs(soundings[first + 1].miss)) +
           bend * (soundings[first + 1].share - soundings[first].share);
}

/// A convex polygon: a triangle that has been clipped by up to three lines.
struct Clipped {
    static constexpr std::size_t room = 8;  // Six corners, and two for rounding.

    std::array<Vec3, room> corners{};
    std::size_t count = 3;

    /// Keeps the part that is at least `inset` to the left of the line.
    void clip(const Vec2& from, const Vec2& to, double inset) {
        const Vec2 way = glm::normalize(to - from);
        const auto depth = [&](const Vec3& point) { return plan_cross(way, in_plan(point) - from) - inset; };
        Clipped kept{.count = 0};
        for (std::size_t i = 0; i < count && kept.count + 2 <= corners.size(); ++i) {
            const Vec3& a = corners[i];
            const Vec3& b = corners[i + 1 == count ? 0 : i + 1];
            const Vec2 depths(depth(a), depth(b));
            if (depths.x >= 0) {
                kept.corners[kept.count++] = a;
            }
            if ((depths.x >= 0) != (depths.y >= 0)) {
                kept.corners[kept.count++] = a + (b - a) * (depths.x / (depths.x - depths.y));
            }
        }
        *this = kept;
    }
};

}  // namespace

GroundGauge::GroundGauge(const CarvedGround& ground, const Lattice& lattice, double tolerance)
    : ground_(&ground), old_(&ground.original()), lattice_(lattice), tolerance_(tolerance) {
    constexpr double thickest_hair = 0.004;
    constexpr double hair_share = 0.05;
    constexpr double cover_share = 0.2;
    constexpr double least_cover = 5e-4;
    hair_ = std::max(3 * lattice.step, std::min(thickest_hair, hair_share * tolerance));
    allowed_cover_ = std::max(least_cover, cover_share * std::min(ground.works().least_depth, tolerance));
}

double GroundGauge::old_height_at(const Vec2& place) const {
    double height = old_->height(place);
    for (int corner = 0; corner < 4 && std::isnan(height); ++corner) {
        height = old_->height(place + 3 * lattice_.step * Vec2(corner % 2 == 0 ? 1 : -1, corner < 2 ? 1 : -1));
    }
    return height;
}

Vec3 GroundGauge::vertex_at(const LatticePoint& point) const {
    const Vec2 place = lattice_.place_of(point);
    return at_height(place, ground_->works().carved(place, old_height_at(place)));
}

bool GroundGauge::is_sliver(const Triangle& corners) const {
    const Vec2 first = in_plan(corners[1] - corners[0]);
    const Vec2 second = in_plan(corners[2] - corners[0]);
    const double longest =
        std::max({glm::dot(first, first), glm::dot(second, second), glm::dot(second - first, second - first)});
    return std::abs(plan_cross(first, second)) < 3 * hair_ * std::sqrt(longest);
}

// Between two creases that the ground knows of, a parabola or one more crease lies no further from the chord than twice
// its distance at the middle. An interval is halved for as long as that could hide the worst miss.
Miss GroundGauge::along(const Vec3& from, const Vec3& to, double least) const {
    constexpr double precision = 0.05;
    const Rectangle bounds{glm::min(in_plan(from), in_plan(to)), glm::max(in_plan(from), in_plan(to))};
    const LocalEarthworks works(ground_->works(), bounds);
    const double least_share = hair_ / glm::length(bounds.size());
    Miss worst;
    const auto sound = [&](double share) {
        const Vec3 point = from + (to - from) * share;
        const Sounding sounding{share, works.carved(in_plan(point), old_height_at(in_plan(point))) - point.y};
        if (share > least_share && share < 1 - least_share) {
            worst.keep_worse({std::abs(sounding.miss), in_plan(point)});
        }
        return sounding;
    };
    const auto search = [&](const auto& self, const Sounding& a, const Sounding& b) -> void {
        const Sounding middle = sound((a.share + b.share) / 2);
        const double bulge = std::abs(middle.miss - (a.miss + b.miss) / 2);
        const double most = std::max(std::abs(a.miss), std::abs(b.miss)) + 2 * bulge;
        if (bulge > precision * least / 2 && most > std::max(least, worst.size) && b.share - a.share > least_share) {
            self(self, a, middle);
            self(self, middle, b);
        }
    };
    const std::vector<double> shares = (works.empty() ? *old_ : *ground_).creases(in_plan(from), in_plan(to));
    std::vector<Sounding> soundings;
    soundings.reserve(shares.size() + 2);
    soundings.push_back(sound(0));
    std::ranges::transform(shares, std::back_inserter(soundings), sound);
    soundings.push_back(sound(1));
    for (std::size_t i = 0; i + 1 < soundings.size(); ++i) {
        if (!(most_within(soundings, i) <= std::max(least, worst.size))) {
            search(search, soundings[i], soundings[i + 1]);
        }
    }
    return worst;
}

// The bed is inset by a step of the lattice, since the foot of a bank is rounded to that.
Miss GroundGauge::cover_of(const Triangle& bed, const Triangle& corners) const {
    const Incline plane(bed);
    const auto excess = [&](const Vec3& point) { return point.y - plane.at(in_plan(point)) - allowed_cover_; };
    if (std::ranges::none_of(corners, [&](const Vec3& corner) { return excess(corner) > 0; })) {
        return {};
    }
    Clipped over{{corners[0], corners[1], corners[2]}};
    for (std::size_t i = 0; i < 3 && over.count > 0; ++i) {
        over.clip(in_plan(bed.at(i)), in_plan(bed.at((i + 1) % 3)), lattice_.step);
    }
    Miss worst;
    for (const Vec3& point : std::span(over.corners).first(over.count)) {
        worst.keep_worse({excess(point), in_plan(point)});
    }
    return worst;
}

Miss GroundGauge::cover(const Triangle& corners) const {
    Miss worst;
    ground_->works().visit_beds(plan_bounds(corners),
                                [&](const Triangle& bed) { worst.keep_worse(cover_of(bed, corners)); });
    return worst;
}

// The corners that stand over the bed's plane come down, each by its weight at the worst place, so a far corner hardly
// moves. If a few rounds of that do not suffice, they come right down to the plane.
void GroundGauge::uncover(Triangle& corners) const {
    constexpr int most_rounds = 8;
    ground_->works().visit_beds(plan_bounds(corners), [&](const Triangle& bed) {
        int round = 0;
        for (Miss miss = cover_of(bed, corners); miss.size > 0 && round <= most_rounds;
             miss = cover_of(bed, corners), ++round) {
            Vec3 over(0);
            Vec3 weights(0);
            for (int i = 0; i < 3; ++i) {
                const auto corner = [&](int step) { return corners.at(static_cast<std::size_t>((i + step) % 3)); };
                over[i] = std::max(0.0, corner(0).y - Incline(bed).at(in_plan(corner(0))));
                weights[i] =
                    std::abs(face_normal({at_height(miss.place, 0), corner(1), corner(2)}).y / face_normal(corners).y);
            }
            const Vec3 shares = weights * glm::sign(over);
            const Vec3 drops =
                round == most_rounds
                    ? over
                    : glm::min(over, shares * ((miss.size + allowed_cover_ / 2) / glm::dot(shares, shares)));
            for (int i = 0; i < 3; ++i) {
                corners.at(static_cast<std::size_t>(i)).y -= drops[i];
            }
        }
    });
}

}  // namespace splinecast
