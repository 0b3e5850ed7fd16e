#include "generate/clearance/clashes.hpp"

#include "core/job.hpp"
#include "core/parallel.hpp"
#include "generate/clearance/buried.hpp"
#include "generate/clearance/obstacle.hpp"

namespace splinecast {
namespace {

const Interval no_stretch{infinity, -infinity};

/// Two legs that turn through more than this run side by side, and make no corner.
constexpr double sharpest_corner = radians(178);

/// Metres. Clashes with one thing are one if there is less than this between them.
constexpr double least_apart = 1;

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
    /// are tried first, so where many laps lie on each other, a cell is clipped by only a few.
    void add_cells(std::size_t number, std::vector<Clash>& clashes) const {
        const ListedCell& own = cells_[number];
        const CellSolid solid = own_solid(*own.cell);
        const Box bounds = solid.bounds();
        std::vector<std::pair<double, std::size_t>> near;
        tree_.query({bounds.min, bounds.max}, [&](const BoxTree::Item& item) {
            if (const ListedCell& other = cells_[item.id];
                item.id != number && !share_a_corner(own, own.cell->stretch, other, other.cell->stretch)) {
                near.emplace_back(squared_length(item.bounds.min + item.bounds.max - bounds.min - bounds.max), item.id);
            }
        });
        std::ranges::make_heap(near, std::greater());
        while (!near.empty()) {
            std::ranges::pop_heap(near, std::greater());
            const ListedCell& other = cells_[near.back().second];
            near.pop_back();
            const std::size_t before = clashes.size();
            add_pair(own, solid, other, clashes);
            if (clashes.size() == before) {
                continue;
            }
            clashes = merged(std::move(clashes));
            if (is_all_met(*own.cell, other.envelope, clashes)) {
                std::erase_if(near, [&](const auto& entry) { return cells_[entry.second].envelope == other.envelope; });
                std::ranges::make_heap(near, std::greater());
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

}  // namespace

std::vector<Clash> find_clashes(const std::vector<Envelope>& envelopes, const std::vector<Obstacle>& obstacles,
                                const ClearanceOptions& options) {
    return ClashFinder(envelopes, obstacles, options).find();
}

}  // namespace splinecast
