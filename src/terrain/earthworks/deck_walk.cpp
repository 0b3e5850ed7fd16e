// Which bridge or tunnel a line is on.
//
// A walk gets on a deck only by going along it, and from its own level, so one that passes under a bridge stays there.
// Having stepped off a deck's side, it may step back. Where several surfaces lie over its start, as on a spiral ramp,
// it starts on the one from which it falls least often.
#include "terrain/earthworks/carved_ground.hpp"

namespace splinecast {
namespace {

constexpr double highest_step = 0.9;

class DeckWalk {
public:
    DeckWalk(const CarvedGround& ground, std::span<const Vec2> places)
        : decks_(&ground.works().decks), places_(places) {
        for (const Vec2& place : places) {
            ground_.push_back(ground.height(place));
        }
    }

    /// The heights of the decks at one place of the walk: all of them, or only those that run the same way.
    [[nodiscard]] std::vector<double> decks_at(std::size_t step, bool must_be_along) const {
        constexpr double least_cosine = 0.94;  // Of 20 degrees.
        const Vec2 heading = places_[std::min(step + 1, places_.size() - 1)] - places_[step == 0 ? 0 : step - 1];
        std::vector<double> levels;
        decks_->visit(places_[step], [&](const Triangle& corners) {
            const Vec2 along = in_plan(corners[1] - corners[0]);
            if (!must_be_along ||
                std::abs(glm::dot(along, heading)) >= least_cosine * glm::length(along) * glm::length(heading)) {
                levels.push_back(Incline(corners).at(places_[step]));
            }
        });
        return levels;
    }

    /// The deck at each place, or NaN, for a walk that starts on this one.
    [[nodiscard]] std::vector<double> starting_on(double first) const {
        std::vector<double> levels(places_.size(), NAN);
        levels.front() = first;
        bool has_stepped_off = false;
        for (std::size_t i = 1; i < places_.size(); ++i) {
            const bool was_on_deck = !std::isnan(levels[i - 1]);
            const double before = level_at(levels, i - 1);
            double least_step = has_stepped_off ? infinity : highest_step;
            for (const double level : decks_at(i, !was_on_deck)) {
                if (const double step = std::isnan(before) ? 0 : std::abs(level - before); step < least_step) {
                    least_step = step;
                    levels[i] = level;
                }
            }
            has_stepped_off = std::isnan(levels[i]) && (was_on_deck ? is_fall(levels, i) : has_stepped_off) &&
                              decks_->touches({places_[i], places_[i]});
        }
        return levels;
    }

    [[nodiscard]] std::size_t falls_in(const std::vector<double>& levels) const {
        std::size_t falls = 0;
        for (std::size_t i = 1; i < levels.size(); ++i) {
            falls += is_fall(levels, i) ? 1U : 0U;
        }
        return falls;
    }

private:
    [[nodiscard]] double level_at(const std::vector<double>& levels, std::size_t step) const {
        return std::isnan(levels[step]) ? ground_[step] : levels[step];
    }

    [[nodiscard]] bool is_fall(const std::vector<double>& levels, std::size_t step) const {
        return std::abs(level_at(levels, step) - level_at(levels, step - 1)) >= highest_step;
    }

    const Ceiling* decks_;
    std::span<const Vec2> places_;
    std::vector<double> ground_;
};

}  // namespace

std::vector<double> CarvedGround::decks_along(std::span<const Vec2> walk) const {
    const DeckWalk walker(*this, walk);
    std::vector<double> best = walker.starting_on(NAN);
    std::vector<double> firsts = walker.decks_at(0, true);
    std::ranges::sort(firsts);
    for (const double first : firsts) {
        if (std::vector<double> levels = walker.starting_on(first); walker.falls_in(levels) <= walker.falls_in(best)) {
            best = std::move(levels);
        }
    }
    return best;
}

}  // namespace splinecast
