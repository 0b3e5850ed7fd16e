#include "generate/carve/banks.hpp"

#include <fmt/core.h>

#include "core/parallel.hpp"

namespace splinecast {
namespace {

using SquareEnds = std::array<std::optional<SquareEnd>, 2>;

Vec2 outward_from(const Rung& rung, std::size_t side) {
    return in_plan(unit_or(perpendicular_to(y_axis, rung.at(side) - rung.at(1 - side)), x_axis));
}

std::vector<Spoke> spokes_beside(const BedStretch& stretch, std::size_t side) {
    constexpr double widest_apart = 2;
    constexpr double shortest_side = 1e-6;
    const double length = glm::length(in_plan(stretch.end.at(side) - stretch.start.at(side)));
    const double parts = std::ceil(length / widest_apart);
    std::vector<Spoke> spokes;
    for (int part = 0; length > shortest_side && part <= parts; ++part) {
        const Rung rung{glm::mix(stretch.start[0], stretch.end[0], part / parts),
                        glm::mix(stretch.start[1], stretch.end[1], part / parts)};
        spokes.push_back({rung.at(side), outward_from(rung, side)});
    }
    return spokes;
}

/// Spokes that swing from the left of an end rung, by way of `ahead`, to its right.
std::vector<Spoke> spokes_round(const Rung& rung, const Vec2& ahead) {
    constexpr int parts = 6;
    std::vector<Spoke> spokes;
    const auto swing = [&](std::size_t side, int part) {
        const double angle = pi / 2 * part / parts;
        spokes.push_back({rung.at(side), outward_from(rung, side) * std::cos(angle) + ahead * std::sin(angle)});
    };
    for (int part = 0; part < parts; ++part) {
        swing(0, part);
    }
    for (int part = 0; part <= parts; ++part) {
        spokes.push_back({glm::mix(rung[0], rung[1], static_cast<double>(part) / parts), ahead});
    }
    for (int part = parts - 1; part >= 0; --part) {
        swing(1, part);
    }
    return spokes;
}

/// How far a bank must run to meet the ground, with some to spare, since the ground between spokes is not seen. Heights
/// are multiplied by `sign`, so that the bank rises.
double reach_along(const Spoke& spoke, double slope, double sign, const std::function<double(const Vec2&)>& ground) {
    constexpr double least_step = 0.25;
    constexpr double growth = 0.05;
    constexpr double spare = 0.3;
    double distance = 0;
    for (double gap = 0; gap > 0 || distance == 0;) {
        distance += std::max({least_step, growth * distance, gap / (slope + 1)});
        gap = (ground(in_plan(spoke.start) + spoke.way * distance) - spoke.start.y) * sign - slope * distance;
    }
    return distance * (1 + growth) + spare;
}

/// Ends the banks square where the stretch `last` gives way to one that has none, in a direction of 1 or -1. The end
/// holds for the stretches that lead up to it, back to where the road runs another way. Gives the line of its wall.
Segment end_square(const Bed& bed, Bank bank, std::size_t last, int direction, const std::vector<Vec2>& reaches,
                   std::vector<SquareEnds>& ends) {
    constexpr double overshoot = 0.02;  // Metres. A wall has some thickness, and must stand clear of the bed.
    const Rung& rung = direction > 0 ? bed.stretches[last].end : bed.stretches[last].start;
    const Vec2 across = outward_from(rung, 0);
    const Vec2 travel = bed.stretches[last].heading() * static_cast<double>(direction);
    const Vec2 outward = quarter_turned(across) * (plan_cross(across, travel) < 0 ? -1.0 : 1.0);
    const SquareEnd end{in_plan(rung[0]) + outward * overshoot, outward};
    Interval wall;
    const std::size_t count = bed.stretches.size();
    const std::size_t to_path_end = direction > 0 ? last + 1 : count - last;
    const std::size_t most = bed.line.closed() ? count : to_path_end;
    for (std::size_t back = 0; back < most; ++back) {
        const std::size_t i = (direction > 0 ? last + count - back : last + back) % count;
        const BedStretch& stretch = bed.stretches[i];
        if (!has_bank(stretch, bank) || (back > 0 && glm::dot(stretch.heading(), outward) * direction < 0.5)) {
            break;
        }
        const double felt = felt_within(std::max(reaches[i].x, reaches[i].y));
        for (const Vec3& corner : {stretch.start[0], stretch.start[1], stretch.end[0], stretch.end[1]}) {
            if (const Vec2 apart = in_plan(corner) - end.place; -glm::dot(apart, outward) < felt) {
                ends[i].at(direction > 0 ? 1 : 0) = end;
                wall = {std::min(wall.from, glm::dot(apart, across) - felt),
                        std::max(wall.to, glm::dot(apart, across) + felt)};
            }
        }
    }
    return {end.place + across * wall.from, end.place + across * wall.to};
}

std::vector<SquareEnds> square_ends_of(const Bed& bed, Bank bank, const std::vector<Vec2>& reaches,
                                       std::vector<Segment>& walls) {
    const std::size_t count = bed.stretches.size();
    std::vector<SquareEnds> ends(count);
    for (std::size_t i = 0; i + (bed.line.closed() ? 0 : 1) < count; ++i) {
        const std::size_t next = (i + 1) % count;
        if (const bool stops = has_bank(bed.stretches[i], bank);
            stops != has_bank(bed.stretches[next], bank) &&
            bed.stretches[stops ? next : i].support != Support::junction) {
            walls.push_back(end_square(bed, bank, stops ? i : next, stops ? 1 : -1, reaches, ends));
        }
    }
    return ends;
}

}  // namespace

bool has_bank(const BedStretch& stretch, Bank bank) {
    return bank == Bank::cutting ? stretch.support != Support::tunnel && stretch.support != Support::junction
                                 : stretch.support == Support::ground;
}

Verges::Verges(const Bed& bed) : bed_(&bed) {
    for (const BedStretch& stretch : bed.stretches) {
        sides_.push_back(
            has_bank(stretch, Bank::cutting)
                ? Sides{spokes_beside(stretch, 0), bed.is_kerb ? std::vector<Spoke>() : spokes_beside(stretch, 1)}
                : Sides());
    }
    if (!bed.line.closed() && !bed.is_kerb) {
        caps_ = {spokes_round(bed.stretches.front().start, -bed.stretches.front().heading()),
                 spokes_round(bed.stretches.back().end, bed.stretches.back().heading())};
    }
}

Vec2 Verges::measure(std::size_t stretch, Bank bank, const std::function<double(const Vec2&)>& ground) {
    const bool is_cut = bank == Bank::cutting;
    const double slope = bank_slope(is_cut ? bed_->options.cut_slope : bed_->options.fill_slope);
    const auto longest = [&](std::span<Spoke> spokes, double grade) {
        double most = 0;
        for (Spoke& spoke : spokes) {
            const double reach = reach_along(spoke, slope_across(slope, grade), is_cut ? 1 : -1, ground);
            spoke.reach = std::max(spoke.reach, reach);
            most = std::max(most, reach);
        }
        return most;
    };
    const BedStretch& own = bed_->stretches[stretch];
    Vec2 reaches(0);
    for (int side = 0; side < 2; ++side) {
        const auto index = static_cast<std::size_t>(side);
        const Vec3 edge = own.end.at(index) - own.start.at(index);
        reaches[side] = longest(sides_[stretch].at(index), edge.y / glm::length(in_plan(edge)));
    }
    reaches = glm::max(reaches, stretch == 0 ? longest(caps_[0], 0) : 0);
    return glm::max(reaches, stretch + 1 == sides_.size() ? longest(caps_[1], 0) : 0);
}

std::vector<Facet> Verges::facets(Bank bank, const std::function<double(const Vec2&)>& ground,
                                  std::vector<Segment>& square_ends) {
    const std::vector<BedStretch>& stretches = bed_->stretches;
    std::vector<Vec2> reaches(stretches.size(), Vec2(0));
    parallel_for(stretches.size(), [&](std::size_t i) {
        reaches[i] = has_bank(stretches[i], bank) ? measure(i, bank, ground) : Vec2(0);
    });
    const std::vector<SquareEnds> ends = square_ends_of(*bed_, bank, reaches, square_ends);
    std::vector<Facet> facets;
    for (std::size_t i = 0; i < stretches.size(); ++i) {
        if (has_bank(stretches[i], bank)) {
            stretches[i].append_facets(reaches[i], ends[i], bank == Bank::cutting ? 1 : -1, facets);
        }
    }
    return facets;
}

void Verges::note_longest(Diagnostics& diagnostics) const {
    constexpr double least_noted = 150;
    std::pair<double, double> longest{least_noted, NAN};
    for (std::size_t i = 0; i < sides_.size(); ++i) {
        for (const std::vector<Spoke>& side : sides_[i]) {
            for (const Spoke& spoke : side) {
                longest = spoke.reach > longest.first ? std::pair(spoke.reach, bed_->stretches[i].along.from) : longest;
            }
        }
    }
    if (!std::isnan(longest.second) && !bed_->is_kerb) {
        bed_->subject.note(fmt::format("near {:.2f} m a bank runs about {:.0f} m to meet the ground; use --bridge-over "
                                       "and --tunnel-under, or steeper slopes",
                                       bed_->line.path_distance(longest.second), longest.first),
                           diagnostics);
    }
}

void Verges::move_to(std::vector<std::vector<Spoke>>& rows) && {
    constexpr double same_place = 1e-6;
    for (std::size_t side = 0; side < 2; ++side) {
        rows.push_back(std::move(caps_.at(side)));
        rows.emplace_back();
        for (const Sides& sides : sides_) {
            const std::vector<Spoke>& own = sides.at(side);
            const bool goes_on = !own.empty() && !rows.back().empty() &&
                                 glm::distance(rows.back().back().start, own.front().start) < same_place;
            if (!goes_on && !rows.back().empty()) {
                rows.emplace_back();
            }
            rows.back().insert(rows.back().end(), own.begin() + (goes_on ? 1 : 0), own.end());
        }
    }
}

}  // namespace splinecast
