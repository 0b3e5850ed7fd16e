#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {

double Earthworks::filled(const Vec2& place, double height) const {
    double highest = height;
    for (const Ceiling& fill : fills) {
        highest = std::max(highest, -fill.lowered(place, -height));
    }
    return highest;
}

double Earthworks::carved(const Vec2& place, double height) const {
    const double raised = filled(place, height);
    double lowest = raised;
    for (const Ceiling& cut : cuts) {
        lowest = std::min(lowest, cut.lowered(place, raised));
    }
    return lowest;
}

bool Earthworks::touches(const Rectangle& region) const {
    const auto is_felt = [&](const Ceiling& ceiling) { return ceiling.touches(region); };
    return std::ranges::any_of(cuts, is_felt) || std::ranges::any_of(fills, is_felt);
}

void Earthworks::visit_beds(const Rectangle& region, const std::function<void(const Triangle&)>& visitor) const {
    for (const Ceiling& cut : cuts) {
        cut.visit(region, visitor);
    }
}

LocalEarthworks::LocalEarthworks(const Earthworks& works, const Rectangle& region) {
    const auto gather = [&](const std::vector<Ceiling>& ceilings, Parts& parts) {
        for (const Ceiling& ceiling : ceilings) {
            if (const Ceiling::Part part = ceiling.part_over(region); part != Ceiling::Part::none) {
                parts.emplace_back(&ceiling, part);
            }
        }
    };
    gather(works.cuts, cuts_);
    gather(works.fills, fills_);
}

double LocalEarthworks::carved(const Vec2& place, double height) const {
    double raised = height;
    for (const auto& [fill, part] : fills_) {
        raised = std::max(raised, -fill->lowered(place, -height, part));
    }
    double lowest = raised;
    for (const auto& [cut, part] : cuts_) {
        lowest = std::min(lowest, cut->lowered(place, raised, part));
    }
    return lowest;
}

std::shared_ptr<const CarvedGround> CarvedGround::of(const std::shared_ptr<const Ground>& ground) {
    auto carved = std::dynamic_pointer_cast<const CarvedGround>(ground);
    return carved ? carved : std::make_shared<const CarvedGround>(ground, Earthworks{});
}

// Of the slopes on the two sides of a place the gentler is taken, so that a wall does not tilt what stands beside it.
std::optional<Ground::Spot> CarvedGround::at(const Vec2& place) const {
    constexpr double nudge = 1e-4;
    const std::optional<Spot> old = old_->at(place);
    const double here = old ? works_.carved(place, old->height) : 0;
    if (!old || here == old->height) {
        return old;
    }
    const auto slope_toward = [&](const Vec2& way) {
        const auto rise = [&](double step) {
            return (works_.carved(place + way * step, old->height + glm::dot(old->slope, way) * step) - here) / step;
        };
        return std::ranges::min({rise(nudge), rise(-nudge)}, {}, [](double slope) { return std::abs(slope); });
    };
    return Spot{here, {slope_toward({1, 0}), slope_toward({0, 1})}};
}

std::optional<Ground::Spot> CarvedGround::nearest(const Vec2& place, double level) const {
    std::optional<Spot> spot = at(place);
    works_.decks.visit(place, [&](const Triangle& corners) {
        const Incline deck(corners);
        if (!spot || std::abs(deck.at(place) - level) < std::abs(spot->height - level)) {
            spot = {deck.at(place), deck.slope};
        }
    });
    return spot;
}

std::vector<Vec3> CarvedGround::vertices_in(const Rectangle& region) const {
    constexpr std::size_t batch = 16;
    std::vector<Vec3> vertices = old_->vertices_in(region);
    const bool is_touched = works_.touches(region);
    for (std::size_t first = 0; is_touched && first < vertices.size(); first += batch) {
        const auto some = std::span(vertices).subspan(first, std::min(batch, vertices.size() - first));
        Rectangle bounds;
        for (const Vec3& vertex : some) {
            bounds.add(in_plan(vertex));
        }
        const LocalEarthworks local(works_, bounds);
        for (Vec3& vertex : some) {
            vertex.y = local.carved(in_plan(vertex), vertex.y);
        }
    }
    return vertices;
}

// The creases of the banks are not known, so near a road the segment is divided finely enough for bisection to find
// them.
void CarvedGround::append_creases(const Vec2& from, const Vec2& way, double first, double last,
                                  std::vector<double>& shares) const {
    constexpr double parts_across_a_bed = 4;
    constexpr double most_parts = 1e4;
    const Segment ends{from + way * first, from + way * last};
    for (const double share : old_->creases(ends[0], ends[1])) {
        shares.push_back(std::lerp(first, last, share));
    }
    const double parts =
        std::min(most_parts, glm::distance(ends[0], ends[1]) * parts_across_a_bed / works_.least_width);
    if (parts > static_cast<double>(shares.size() - 1) &&
        works_.touches({glm::min(ends[0], ends[1]), glm::max(ends[0], ends[1])})) {
        for (int part = 1; part < parts; ++part) {
            shares.push_back(std::lerp(first, last, part / std::ceil(parts)));
        }
    }
}

}  // namespace splinecast
