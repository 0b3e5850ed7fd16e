#include "layout/variety/pattern_fit.hpp"

#include <algorithm>
#include <limits>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "path/curve/interval.hpp"

namespace splinecast {
namespace {

/// With `Fit::stretch`, fixed pieces may be squeezed to this share of their length. Past it a layer would warn anyway.
constexpr double tightest_squeeze = 0.75;

/// Appends the term's meshes and fills, in order, with its choices made and its repeats written out.
void unroll(const Term& term, Dice dice, std::vector<const Term*>& leaves) {
    if (term.kind == Term::Kind::choice) {
        unroll(term.parts[dice.bits() % term.parts.size()], dice[0], leaves);
    } else if (term.kind == Term::Kind::sequence || term.kind == Term::Kind::repeat) {
        for (std::size_t i = 0; i < std::max(term.parts.size(), term.number); ++i) {
            unroll(term.parts[i % term.parts.size()], dice[i], leaves);
        }
    } else {
        leaves.push_back(&term);
    }
}

/// What is repeated when a pattern's choices have passed by all of its fills.
Term sequence_of(const std::vector<const Term*>& meshes) {
    Term sequence{Term::Kind::sequence};
    for (const Term* mesh : meshes) {
        sequence.parts.push_back(*mesh);
    }
    return sequence;
}

/// The pieces that one `*` has been given so far.
class Filling {
public:
    /// `group` has no fill in it. It and the lengths must outlive this object.
    Filling(const Term& group, const std::vector<double>& lengths, Dice dice)
        : group_(&group), lengths_(&lengths), dice_(dice) {
        draw_next();
    }

    /// Adds repeats for as long as `share` of the next one lies within the room.
    void fill(double room, double share) {
        while (length + share * next_length_ <= room) {
            take_until(infinite_room);
        }
    }

    /// Adds pieces one by one until they reach the room, or the repeat ends.
    void take_until(double room) {
        stop_if_cancelled();
        for (std::size_t i = 0; i < next_.size() && length < room; ++i) {
            picks.push_back(static_cast<std::uint32_t>(next_[i]->number));
            length += (*lengths_)[picks.back()];
        }
        check_piece_count(static_cast<double>(picks.size()), "pieces or more", "use longer meshes or a shorter path");
        draw_next();
    }

    std::vector<std::uint32_t> picks;
    double length = 0;

private:
    static constexpr double infinite_room = std::numeric_limits<double>::infinity();

    void draw_next() {
        next_.clear();
        unroll(*group_, dice_[repeats_++], next_);
        next_length_ = 0;
        for (const Term* mesh : next_) {
            next_length_ += (*lengths_)[mesh->number];
        }
    }

    const Term* group_;
    const std::vector<double>* lengths_;
    Dice dice_;
    std::size_t repeats_ = 0;
    std::vector<const Term*> next_;
    double next_length_ = 0;
};

/// Gives the room to the fillings in equal shares. What whole repeats leave of it, `Fit::cut` hands out piece by piece.
/// Returns the last filling to be given any of that.
const Filling* share_room(std::vector<Filling>& fillings, double room, double slack, Fit fit) {
    const double share = room / static_cast<double>(fillings.size());
    double left = room;
    for (Filling& filling : fillings) {
        filling.fill(share + slack, fit == Fit::stretch ? 0.5 : 1);
        left -= filling.length;
    }
    const Filling* last = nullptr;
    for (std::size_t i = 0; fit == Fit::cut && left > slack; ++i) {
        Filling& filling = fillings[i % fillings.size()];
        const double before = filling.length;
        filling.take_until(before + left - slack);
        left -= filling.length - before;
        last = &filling;
    }
    return left < -slack ? last : nullptr;
}

double slack_in(double room, const std::vector<double>& lengths) {
    return std::min(room * piece_length_noise, std::ranges::min(lengths) / 4);
}

double mean_pieces(const Term& term) {
    double sum = term.kind == Term::Kind::mesh ? 1 : 0;
    for (const Term& part : term.parts) {
        sum += mean_pieces(part);
    }
    if (term.kind == Term::Kind::choice) {
        return sum / static_cast<double>(term.parts.size());
    }
    return term.kind == Term::Kind::repeat ? sum * static_cast<double>(term.number) : sum;
}

}  // namespace

std::variant<Sequence, Overflow> fit_pattern(const Term& pattern, const std::vector<double>& lengths, double room,
                                             Fit fit, Dice dice) {
    const double slack = slack_in(room, lengths);
    std::vector<const Term*> leaves;
    unroll(pattern, dice[0], leaves);
    std::vector<Filling> fillings;
    Sequence sequence;
    std::optional<std::size_t> overflow;
    for (const Term* leaf : leaves) {
        if (leaf->kind == Term::Kind::fill) {
            fillings.emplace_back(leaf->parts.front(), lengths, dice[fillings.size() + 1]);
            continue;
        }
        sequence.length += lengths[leaf->number];
        if (!overflow && sequence.length * (fit == Fit::stretch ? tightest_squeeze : 1) > room + slack) {
            overflow = leaf->place;
        }
    }
    if (overflow) {
        return Overflow{*overflow, sequence.length};
    }
    const Term again{Term::Kind::fill};
    const Term chosen = fillings.empty() && pattern.fills() ? sequence_of(leaves) : Term{};
    if (fillings.empty()) {
        fillings.emplace_back(pattern.fills() ? chosen : pattern, lengths, dice[1]);
        leaves.push_back(&again);
    }
    const Filling* shortened = share_room(fillings, room - sequence.length, slack, fit);
    if (fit == Fit::stretch && sequence.length == 0 &&
        std::ranges::all_of(fillings, [](const Filling& filling) { return filling.picks.empty(); })) {
        fillings.front().take_until(room * tightest_squeeze);  // A short run is never left bare.
    }
    auto filling = fillings.begin();
    for (const Term* leaf : leaves) {
        if (leaf->kind == Term::Kind::mesh) {
            sequence.picks.push_back(static_cast<std::uint32_t>(leaf->number));
            continue;
        }
        sequence.picks.insert(sequence.picks.end(), filling->picks.begin(), filling->picks.end());
        sequence.length += filling->length;
        if (&*filling++ == shortened) {
            sequence.shortened = sequence.picks.size() - 1;
        }
    }
    return sequence;
}

Sequence start_of_cycle(const Term& pattern, const std::vector<double>& lengths, double room, Fit fit, Dice dice) {
    const double slack = slack_in(room, lengths);
    std::vector<const Term*> meshes;
    unroll(pattern, dice[0], meshes);
    Sequence sequence;
    const auto has_room_for = [&](double length) {
        const double left = room - sequence.length;
        if (fit == Fit::stretch) {
            return sequence.picks.empty() || length / 2 <= left;
        }
        return fit == Fit::cut ? left > slack : length <= left + slack;
    };
    for (std::size_t i = 0; i < meshes.size() && has_room_for(lengths[meshes[i]->number]); ++i) {
        sequence.picks.push_back(static_cast<std::uint32_t>(meshes[i]->number));
        sequence.length += lengths[meshes[i]->number];
    }
    if (fit == Fit::cut && sequence.length > room + slack) {
        sequence.shortened = sequence.picks.size() - 1;
    }
    return sequence;
}

std::uint32_t any_mesh_of(const Term& pattern, Dice dice) {
    if (pattern.kind == Term::Kind::mesh) {
        return static_cast<std::uint32_t>(pattern.number);
    }
    double mark = 0;
    for (const Term& part : pattern.parts) {
        mark += mean_pieces(part) * dice.fraction();
    }
    const auto chosen = std::find_if(pattern.parts.begin(), pattern.parts.end() - 1,
                                     [&](const Term& part) { return (mark -= mean_pieces(part)) < 0; });
    return any_mesh_of(*chosen, dice[0]);
}

}  // namespace splinecast
