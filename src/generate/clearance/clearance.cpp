// Finds where an envelope meets itself or an obstacle, and merges what it finds into stretches.
#include <set>

#include <fmt/format.h>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "core/words.hpp"
#include "generate/clearance/buried.hpp"
#include "generate/clearance/envelope.hpp"
#include "generate/clearance/obstacle.hpp"
#include "layout/layer_setup.hpp"
#include "layout/laying.hpp"
#include "layout/routes.hpp"
#include "layout/runs.hpp"

namespace splinecast {
namespace {

const Interval no_stretch{infinity, -infinity};

/// Two legs that turn through more than this run side by side, and make no corner.
constexpr double sharpest_corner = radians(178);

/// Metres. Clashes with one thing are one if there is less than this between them.
constexpr double least_apart = 1;

constexpr std::size_t with_ground = SIZE_MAX;

struct Clash {
    std::size_t envelope = 0;
    std::size_t with = 0;  // An obstacle's index, the number of obstacles plus an envelope's index, or `with_ground`.
    Interval stretch;
    double other_distance = 0;     // The distance on the other envelope's line.
    std::set<std::size_t> shapes;  // The indices of the obstacle's shapes that are met.
};

class ClashFinder {
public:
    ClashFinder(const std::vector<Envelope>& envelopes, const std::vector<Obstacle>& obstacles,
                const ClearanceOptions& options)
        : envelopes_(envelopes),
          obstacles_(obstacles),
          options_(options),
          reach_(std::hypot(options.envelope.x / 2, options.envelope.y)) {
        std::vector<BoxTree::Item> items;
        for (std::size_t i = 0; i < envelopes.size(); ++i) {
            for (const Cell& cell : envelopes[i].cells) {
                const Box box = own_solid(cell).bounds();
                items.push_back({cells_.size(), {box.min, box.max}});
                cells_.push_back({&cell, i});
            }
        }
        tree_ = BoxTree(std::move(items));
    }

    /// All clashes, sorted by envelope, then by what it meets, and then by distance.
    [[nodiscard]] std::vector<Clash> find() const {
        std::vector<std::vector<Clash>> found(cells_.size());
        ProgressMeter progress("checking", cells_.size());
        parallel_for(cells_.size(), [&](std::size_t cell) {
            add_cells(cell, found[cell]);
            add_obstacles(cells_[cell], found[cell]);
            found[cell] = merged(std::move(found[cell]));
            progress.advance();
        });
        std::vector<Clash> all;
        for (const std::vector<Clash>& own : found) {
            all.insert(all.end(), own.begin(), own.end());
        }
        return joined_across_starts(merged(with_insides(merged(std::move(all)))));
    }

private:
    struct ListedCell {
        const Cell* cell;
        std::size_t envelope;
    };

    [[nodiscard]] CellSolid own_solid(const Cell& cell) const {
        return {cell, options_.envelope, cell_error_share * options_.tolerance};
    }

    /// Adds a cell's clashes with obstacles. The margin is a tolerance wider than between cells, since a mesh that was
    /// made for this path may itself be the tolerance from its true place.
    void add_obstacles(const ListedCell& listed, std::vector<Clash>& clashes) const {
        const std::optional<Terrain>& terrain = options_.layout.ground.terrain;
        if (obstacles_.empty() && !options_.against_terrain) {
            return;
        }
        const CellSolid solid(*listed.cell, options_.envelope, (1 + cell_error_share) * options_.tolerance);
        if (options_.against_terrain && terrain) {
            Interval stretch = no_stretch;
            solid.extend(stretch, buried_points(*listed.cell, solid, *terrain->ground()));
            if (stretch.length() >= 0) {
                clashes.push_back({listed.envelope, with_ground, stretch});
            }
        }
        for (std::size_t i = 0; i < obstacles_.size(); ++i) {
            obstacles_[i].data().world.query(solid.bounds(), [&](const Triangle& triangle, std::size_t shape) {
                Interval stretch = no_stretch;
                solid.extend(stretch, solid.clip(triangle));
                if (stretch.length() >= 0) {
                    clashes.push_back({listed.envelope, i, stretch, 0, {shape}});
                }
            });
        }
    }

    /// Whether a corner with this `turning` could overlap itself over `apart` metres. Bumps cancel out in the turning.
    [[nodiscard]] bool is_corner(const Vec3& turning, double apart) const {
        const double angle = glm::length(turning);
        return apart <= 2 * reach_ * (1 + (angle < sharpest_corner ? std::tan(angle / 2) : 0));
    }

    [[nodiscard]] bool share_a_corner(const ListedCell& a, const Interval& on_a, const ListedCell& b,
                                      const Interval& on_b) const {
        if (a.cell->stretch.from > b.cell->stretch.from) {
            return share_a_corner(b, on_b, a, on_a);
        }
        const Envelope& envelope = envelopes_[a.envelope];
        const Vec3 turning = b.cell->turning - a.cell->turning;
        return a.envelope == b.envelope &&
               (is_corner(turning, on_b.to - on_a.from) ||
                (envelope.run.ring &&
                 is_corner(envelope.turning - turning, on_a.to + envelope.run.length() - on_b.from)));
    }

    /// Adds the stretch of one cell that another meets. Either may lie wholly inside the other.
    void add_pair(const ListedCell& own, const CellSolid& solid, const ListedCell& other,
                  std::vector<Clash>& clashes) const {
        const CellSolid other_solid = own_solid(*other.cell);
        for (const auto& [clipping, clipped] : {std::pair{&solid, &other_solid}, {&other_solid, &solid}}) {
            Interval here = no_stretch;
            Interval there = no_stretch;
            for (const std::array<Vec3, 4>& face : clipped->faces()) {
                const std::vector<Vec3> inside = clipping->clip(face);
                solid.extend(here, inside);
                other_solid.extend(there, inside);
            }
            if (here.length() >= 0 && !share_a_corner(own, here, other, there)) {
                clashes.push_back({own.envelope, obstacles_.size() + other.envelope, here, there.from});
            }
        }
    }

    /// Once all of a cell is known to clash with an envelope, that envelope's other cells can add nothing. The nearest
    /// are tried first, so laps that lie on each other take time by their number, and not by its square.
    void add_cells(std::size_t number, std::vector<Clash>& clashes) const {
        const ListedCell& own = cells_[number];
        const CellSolid solid = own_solid(*own.cell);
        const Box bounds = solid.bounds();
        std::vector<std::pair<double, std::size_t>> near;
        tree_.query({bounds.min, bounds.max}, [&](const BoxTree::Item& item) {
            near.emplace_back(squared_length(item.bounds.min + item.bounds.max - bounds.min - bounds.max), item.id);
        });
        while (!near.empty()) {
            const auto nearest = std::ranges::min_element(near);
            const ListedCell& other = cells_[nearest->second];
            *nearest = near.back();
            near.pop_back();
            const std::size_t before = clashes.size();
            if (&other != &own && !share_a_corner(own, own.cell->stretch, other, other.cell->stretch)) {
                add_pair(own, solid, other, clashes);
            }
            if (clashes.size() > before &&
                is_all_met(*own.cell, other.envelope, clashes = merged(std::move(clashes)))) {
                std::erase_if(near, [&](const auto& entry) { return cells_[entry.second].envelope == other.envelope; });
            }
        }
    }

    [[nodiscard]] bool is_all_met(const Cell& cell, std::size_t envelope, const std::vector<Clash>& clashes) const {
        return std::ranges::any_of(clashes, [&](const Clash& clash) {
            return clash.with == obstacles_.size() + envelope &&
                   clash.stretch.length() >= cell.stretch.length() - options_.tolerance / 2;
        });
    }

    [[nodiscard]] static std::vector<Clash> merged(std::vector<Clash> clashes) {
        std::ranges::sort(clashes, {}, [](const Clash& clash) {
            return std::tuple(clash.envelope, clash.with, clash.stretch.from, clash.other_distance);
        });
        std::vector<Clash> fewer;
        for (const Clash& clash : clashes) {
            if (fewer.empty() || !is_same_pair(fewer.back(), clash) ||
                clash.stretch.from >= fewer.back().stretch.to + least_apart) {
                fewer.push_back(clash);
            }
            fewer.back().stretch.to = std::max(fewer.back().stretch.to, clash.stretch.to);
            fewer.back().shapes.insert(clash.shapes.begin(), clash.shapes.end());
        }
        return fewer;
    }

    /// On a ring, the last clash with a thing may go on as the first.
    [[nodiscard]] std::vector<Clash> joined_across_starts(const std::vector<Clash>& clashes) const {
        std::vector<Clash> fewer;
        std::size_t first = 0;
        for (std::size_t i = 0; i < clashes.size(); ++i) {
            first = i > 0 && is_same_pair(clashes[i - 1], clashes[i]) ? first : fewer.size();
            Clash& last = fewer.emplace_back(clashes[i]);
            const Interval& run = envelopes_[last.envelope].run;
            const bool is_last = i + 1 == clashes.size() || !is_same_pair(clashes[i], clashes[i + 1]);
            if (is_last && run.ring && first + 1 < fewer.size() &&
                fewer[first].stretch.from + run.length() < last.stretch.to + least_apart) {
                last.stretch.to = fewer[first].stretch.to + run.length();
                last.shapes.merge(fewer[first].shapes);
                fewer.erase(fewer.begin() + static_cast<std::ptrdiff_t>(first));
            }
        }
        return fewer;
    }

    static bool is_same_pair(const Clash& a, const Clash& b) { return a.envelope == b.envelope && a.with == b.with; }

    /// Whether the stretch is inside its obstacle. From inside a solid, only the backs of faces are to be seen.
    [[nodiscard]] bool is_inside(const Clash& stretch) const {
        const Station at = envelopes_[stretch.envelope].line.at((stretch.stretch.from + stretch.stretch.to) / 2);
        const World& world = obstacles_[stretch.with].data().world;
        return std::ranges::all_of(
            std::array{at.left, at.up, at.forward, -at.left, -at.up, -at.forward}, [&](const Vec3& way) {
                const std::optional<World::Hit> hit =
                    world.nearest({at.position + at.up * (options_.envelope.y / 2), way, infinity});
                return hit && glm::dot(face_normal(world.corners(*hit)), way) > 0;
            });
    }

    /// Adds the stretches that lie inside an obstacle. A solid that is larger than the envelope meets it only on the
    /// way in and on the way out.
    [[nodiscard]] std::vector<Clash> with_insides(const std::vector<Clash>& clashes) const {
        std::vector<Clash> all = clashes;
        for (std::size_t i = 0; i < clashes.size(); ++i) {
            const auto& [envelope, with, stretch, other_distance, shapes] = clashes[i];
            const bool is_first = i == 0 || !is_same_pair(clashes[i - 1], clashes[i]);
            const bool is_last = i + 1 == clashes.size() || !is_same_pair(clashes[i], clashes[i + 1]);
            const Interval& run = envelopes_[envelope].run;
            for (const Interval& between : {Interval{is_first ? run.from : stretch.from, stretch.from},
                                            Interval{stretch.to, is_last ? run.to : clashes[i + 1].stretch.from}}) {
                if (with < obstacles_.size() && between.length() > 0 && is_inside({envelope, with, between})) {
                    all.push_back({envelope, with, between});
                }
            }
        }
        return all;
    }

    const std::vector<Envelope>& envelopes_;
    const std::vector<Obstacle>& obstacles_;
    const ClearanceOptions& options_;
    double reach_;
    std::vector<ListedCell> cells_;
    BoxTree tree_;
};

/// Names an obstacle's shapes for a message, as in "'lamp_3', 'lamp_4' in lamps.glb".
std::string obstacle_words(const ObstacleData& obstacle, const std::set<std::size_t>& shapes) {
    constexpr std::size_t most_named = 3;
    std::vector<std::string> names;
    std::set<std::string_view> seen{""};
    for (const std::size_t shape : shapes) {
        if (seen.insert(obstacle.nodes[shape]).second && names.size() < most_named) {
            names.push_back(quote(obstacle.nodes[shape]));
        }
    }
    const std::size_t more = seen.size() - 1 - names.size();
    return names.empty() ? obstacle.file
                         : fmt::format("{}{} in {}", fmt::join(names, ", "),
                                       more > 0 ? fmt::format(" and {} more", more) : "", obstacle.file);
}

void warn_of_clash(const Clash& clash, const std::vector<Envelope>& envelopes, const std::vector<Subject>& subjects,
                   const std::vector<Obstacle>& obstacles, Diagnostics& diagnostics) {
    const Line& line = envelopes[clash.envelope].line;
    const Interval place = clash.stretch.length() > 0 ? on_path(line, clash.stretch)
                                                      : Interval{line.path_distance(clash.stretch.from),
                                                                 line.path_distance(clash.stretch.from)};
    std::string other;
    if (clash.with == with_ground) {
        other = "the ground";
    } else if (clash.with < obstacles.size()) {
        other = obstacle_words(obstacles[clash.with].data(), clash.shapes);
    } else {
        const Line& met = envelopes[clash.with - obstacles.size()].line;
        other = fmt::format("{} near {:.2f} m",
                            &met.path() == &line.path()
                                ? "itself"
                                : "that of path " + quote(subjects[clash.with - obstacles.size()].path),
                            met.path_distance(clash.other_distance));
    }
    const Vec3 middle = line.at((clash.stretch.from + clash.stretch.to) / 2).position;
    subjects[clash.envelope].warn(
        WarningKind::clash, place,
        fmt::format(
            "the envelope meets {}, around ({:.1f}, {:.1f}, {:.1f}); {}", other, middle.x, middle.y, middle.z,
            clash.with == with_ground ? "raise the path, or --carve a bed as wide as the envelope" : "move them apart"),
        diagnostics);
}

/// Where there is no ground, nothing is checked. A draped path gets that warning anyway.
void check_over_ground(const std::vector<Path>& paths, const LayoutOptions& layout, Diagnostics& diagnostics) {
    check_paths_meet(layout.ground.terrain->ground()->original(), paths);
    if (layout.ground.drape == Drape::none) {
        const GroundOptions draped{layout.ground.terrain};
        const Laying laying(paths, draped, Drape::path, "check");
        for (std::size_t i = 0; i < paths.size(); ++i) {
            laying.warn_of_profile(i, {chosen_range(paths[i].spline(), layout)}, diagnostics);
        }
    }
}

}  // namespace

std::size_t check_clearance(const std::vector<Path>& paths, const std::vector<Obstacle>& obstacles,
                            const ClearanceOptions& options, Diagnostics& diagnostics) {
    check_tolerance(options.tolerance);
    if (!(options.envelope.x > 0 && options.envelope.y > 0)) {
        throw Error("an envelope's width and height must be above 0");
    }
    check_finite("the envelope", {options.envelope.x, options.envelope.y});
    if (options.against_terrain && options.layout.ground.terrain) {
        check_over_ground(paths, options.layout, diagnostics);
    }
    LayerPlan layer = start_layer(paths, options.layout, "check");
    std::vector<Envelope> envelopes;
    std::vector<Subject> subjects;
    for (const Route& route : plan_routes(paths, options.layout, Drape::path, {}, layer, diagnostics)) {
        for (const Interval& run : route.runs) {
            envelopes.push_back(envelope_along(route.line, run, options));
            subjects.push_back(route.subject);
        }
    }
    std::vector<Clash> clashes = ClashFinder(envelopes, obstacles, options).find();
    std::ranges::stable_sort(clashes, {},
                             [](const Clash& clash) { return std::pair(clash.envelope, clash.stretch.from); });
    for (const Clash& clash : clashes) {
        warn_of_clash(clash, envelopes, subjects, obstacles, diagnostics);
    }
    return clashes.size();
}

}  // namespace splinecast
