#include "generate/clearance/envelope.hpp"

#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "generate/bend/deviation.hpp"

namespace splinecast {
namespace {

/// Metres. A long cell on a slant would have a box that is mostly empty.
constexpr double longest_cell = 10;

std::array<Vec2, 4> rectangle_corners(const Vec2& size, double margin) {
    const double side = size.x / 2 - margin;
    return {{{-side, margin}, {side, margin}, {side, size.y - margin}, {-side, size.y - margin}}};
}

/// Where the lengthwise line through a point of the cell's cross-section meets a plane.
Vec3 rail_point(const Cell& cell, const Vec2& point, const Vec3& on_plane, const Vec3& normal) {
    const Vec3 rail = cell.start + cell.left * point.x + cell.up * point.y;
    const Vec3 along = cell.end - cell.start;
    return rail + along * (glm::dot(on_plane - rail, normal) / glm::dot(along, normal));
}

struct CellMaker {
    const Line& line;
    const ClearanceOptions& options;
    std::vector<Cell>& cells;

    [[nodiscard]] PosedStation station(double distance, Approach approach) const {
        const Ground* ground = line.footing().ground.get();
        PosedStation posed = posed_station(line, {options.layout.upright}, distance, approach);
        posed.position.y += posed.ground_level;
        if (ground != nullptr && !options.layout.upright) {
            const Vec3 arm = posed.left * (options.envelope.x / 2);
            const auto height = [&](const Vec3& point) {
                return ground->nearest(in_plan(point), posed.ground_level)
                    .value_or(Ground::Spot{posed.ground_level})
                    .height;
            };
            posed.left =
                glm::normalize(arm * 2.0 + y_axis * (height(posed.position + arm) - height(posed.position - arm)));
            posed.up = glm::normalize(glm::cross(line.at(distance, approach).forward, posed.left));
            posed.left = glm::cross(posed.up, line.at(distance, approach).forward);
        }
        return posed;
    }

    [[nodiscard]] double error_at(const Cell& cell, const PosedStation& at) const {
        const Vec3 along = glm::normalize(cell.end - cell.start);
        double worst = 0;
        for (const Vec2& corner : rectangle_corners(options.envelope, 0)) {
            const Vec3 miss =
                at.position - cell.start + (at.left - cell.left) * corner.x + (at.up - cell.up) * corner.y;
            worst = std::max(worst, glm::length(perpendicular_to(along, miss)));
        }
        return worst;
    }

    void add(double from, double to) const {
        constexpr double shortest_cell = 1e-6;
        const PosedStation start = station(from, Approach::leaving);
        const PosedStation middle = station((from + to) / 2, Approach::leaving);
        const PosedStation end = station(to, Approach::arriving);
        if (glm::distance(start.position, end.position) < shortest_cell) {
            return;
        }
        const Vec3 facing =
            glm::normalize(perpendicular_to(options.layout.upright ? y_axis : Vec3(0), end.position - start.position));
        const Vec3 left = unit_or(perpendicular_to(facing, middle.left), middle.left);
        const Cell cell{{from, to}, start.position, end.position, left, glm::cross(facing, left), facing, facing};
        const double error = std::max({error_at(cell, start), error_at(cell, middle), error_at(cell, end)});
        if (to - from > options.tolerance && (error > cell_error_share * options.tolerance ||
                                              to - from > longest_cell || std::abs(end.roll - start.roll) > pi)) {
            add(from, (from + to) / 2);
            add((from + to) / 2, to);
            return;
        }
        check_cell_count(static_cast<double>(cells.size() + 1));
        cells.push_back(cell);
    }

    static void check_cell_count(double count) {
        if (count > static_cast<double>(limits::envelope_cells)) {
            throw Error(fmt::format(
                "the envelope would take {:.10g} straight parts or more, past the limit of {}; use a larger "
                "--tolerance, or check a stretch at a time with --from and --to",
                count, limits::envelope_cells));
        }
    }
};

/// How far the roll strays from a kink's own, in radians, over the distance by which a mitre's slices lean.
double roll_near(const Line& line, const ClearanceOptions& options, const Kink& kink) {
    const double lean = options.envelope.x * std::tan(std::min(kink.angle, sharpest_mitre) / 2);
    const auto roll_at = [&](double distance) {
        return posed_station(line, {options.layout.upright}, distance, Approach::leaving).roll;
    };
    double most = 0;
    for (const double share : {-1.0, -0.5, 0.5, 1.0}) {
        most = std::max(most, std::abs(roll_at(kink.distance + share * lean) - roll_at(kink.distance)));
    }
    return most;
}

/// At a corner on a slope the frame's roll jumps. A floor twists to meet itself there, and so rises on one side. It
/// also rises where the roll changes near a corner, since its slices keep their roll as they lean toward the mitre.
void allow_for_twist(const Line& line, const ClearanceOptions& options, Envelope& envelope) {
    constexpr double widths_of_twist = 4;
    const double reach = widths_of_twist * options.envelope.x;
    for (const Kink& kink : line.curve().kinks()) {
        const PosedStation before = posed_station(line, {options.layout.upright}, kink.distance, Approach::arriving);
        const PosedStation after = posed_station(line, {options.layout.upright}, kink.distance, Approach::leaving);
        const double jump =
            angle_about(after.forward, carry_round_kink(before.left, before.forward, after.forward), after.left);
        const double rise = (std::abs(jump) + roll_near(line, options, kink)) * options.envelope.x / 2;
        for (int lap = line.closed() ? -1 : 0; lap <= (line.closed() ? 2 : 0); ++lap) {
            const double distance = kink.distance + lap * line.length();
            auto cell = std::ranges::lower_bound(envelope.cells, distance - reach, {},
                                                 [](const Cell& own) { return own.stretch.to; });
            for (; cell != envelope.cells.end() && cell->stretch.from < distance + reach; ++cell) {
                cell->floor = std::max(cell->floor, rise);
            }
        }
    }
}

/// Mitres two neighbouring cells together. Returns the turn between them, as an axis as long as the angle.
Vec3 join_cells(Cell& before, Cell& after) {
    const Vec3 arriving = glm::cross(before.left, before.up);
    const Vec3 leaving = glm::cross(after.left, after.up);
    const double angle = angle_between(arriving, leaving);
    if (angle <= sharpest_mitre) {
        before.end_normal = after.start_normal = glm::normalize(arriving + leaving);
    }
    return unit_or(glm::cross(arriving, leaving), before.up) * angle;
}

}  // namespace

Envelope envelope_along(const Line& line, const Interval& run, const ClearanceOptions& options) {
    check_posture(line, run, {options.layout.upright});
    CellMaker::check_cell_count(std::floor(run.length() / longest_cell));
    // An open end that only touches something is no clash either.
    const double inset = run.ring ? 0 : std::min(options.tolerance, run.length() / 4);
    std::vector<double> stops{run.from + inset};
    append_step_distances(line, run.from + inset, run.to - inset, stops);
    stops.push_back(run.to - inset);
    Envelope envelope{line, run};
    std::vector<Cell>& cells = envelope.cells;
    for (std::size_t i = 0; i + 1 < stops.size(); ++i) {
        CellMaker{line, options, cells}.add(stops[i], stops[i + 1]);
    }
    for (std::size_t i = 1; i < cells.size(); ++i) {
        cells[i].turning = cells[i - 1].turning + join_cells(cells[i - 1], cells[i]);
    }
    if (run.ring && !cells.empty()) {
        envelope.turning = cells.back().turning + join_cells(cells.back(), cells.front());
    }
    allow_for_twist(line, options, envelope);
    return envelope;
}

CellSolid::CellSolid(const Cell& cell, const Vec2& size, double margin)
    : stretch_(cell.stretch), planes_{{cell.start, cell.start_normal}, {cell.end, -cell.end_normal}} {
    const Vec3 facing = glm::cross(cell.left, cell.up);
    share_ = {cell.start, facing / glm::dot(facing, cell.end - cell.start)};
    std::array<Vec2, 4> corners = rectangle_corners(size, std::min({margin, size.x / 4, size.y / 4}));
    corners[0].y = corners[1].y = std::min(corners[0].y + cell.floor, size.y / 2);
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Vec2 side = corners.at((i + 1) % corners.size()) - corners.at(i);
        ends_[0].at(i) = rail_point(cell, corners.at(i), cell.start, cell.start_normal);
        ends_[1].at(i) = rail_point(cell, corners.at(i), cell.end, cell.end_normal);
        planes_.push_back({ends_[0].at(i), glm::cross(cell.end - cell.start, cell.left * side.x + cell.up * side.y)});
    }
}

std::vector<std::array<Vec3, 4>> CellSolid::undersides() const {
    constexpr double least_sine = 1e-3;
    std::vector<std::array<Vec3, 4>> faces;
    for (std::size_t i = 0; i < 4; ++i) {
        if (const Vec3& inward = planes_[2 + i].inward; inward.y > least_sine * glm::length(inward)) {
            faces.push_back({ends_[0].at(i), ends_[0].at((i + 1) % 4), ends_[1].at((i + 1) % 4), ends_[1].at(i)});
        }
    }
    return faces;
}

Box CellSolid::bounds() const {
    Box box;
    for (const std::array<Vec3, 4>& end : ends_) {
        std::ranges::for_each(end, [&](const Vec3& corner) { box.add(corner); });
    }
    return box;
}

std::vector<std::array<Vec3, 4>> CellSolid::faces() const {
    std::vector<std::array<Vec3, 4>> faces(ends_.begin(), ends_.end());
    for (std::size_t i = 0; i < 4; ++i) {
        faces.push_back({ends_[0].at(i), ends_[1].at(i), ends_[1].at((i + 1) % 4), ends_[0].at((i + 1) % 4)});
    }
    return faces;
}

// Sutherland and Hodgman, 1974.
std::vector<Vec3> CellSolid::clip(std::span<const Vec3> polygon) const {
    const auto is_outside = [&](const Plane& plane) {
        return std::ranges::all_of(polygon, [&](const Vec3& point) { return plane.depth(point) < 0; });
    };
    if (std::ranges::any_of(planes_, is_outside)) {
        return {};
    }
    std::vector<Vec3> kept(polygon.begin(), polygon.end());
    for (const Plane& plane : planes_) {
        const std::vector<Vec3> whole = std::exchange(kept, {});
        for (std::size_t i = 0; i < whole.size(); ++i) {
            const Vec3& next = whole[(i + 1) % whole.size()];
            const double depth = plane.depth(whole[i]);
            if (depth >= 0) {
                kept.push_back(whole[i]);
            }
            if ((depth >= 0) != (plane.depth(next) >= 0)) {
                kept.push_back(whole[i] + (next - whole[i]) * (depth / (depth - plane.depth(next))));
            }
        }
    }
    return kept;
}

void CellSolid::extend(Interval& stretch, const std::vector<Vec3>& points) const {
    for (const Vec3& point : points) {
        const double share = std::clamp(share_.depth(point), 0.0, 1.0);
        const double distance = std::lerp(stretch_.from, stretch_.to, share);
        stretch = {std::min(stretch.from, distance), std::max(stretch.to, distance)};
    }
}

}  // namespace splinecast
