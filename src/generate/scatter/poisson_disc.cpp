#include "generate/scatter/poisson_disc.hpp"

#include <bit>
#include <tuple>
#include <vector>

#include <fmt/core.h>
#include <glm/mat2x2.hpp>

#include "core/job.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "splinecast/diagnostics.hpp"

namespace splinecast {
namespace {

constexpr int sites_across = 8;
constexpr int sites_in_cell = sites_across * sites_across;
constexpr int cells_across = 16;  // Of a patch, which is the unit of memory and of work.
constexpr int cells_in_patch = cells_across * cells_across;
constexpr int cell_reach = 2;  // A point covers sites up to this many cells away.
constexpr int cells_reached = 2 * cell_reach + 1;
constexpr unsigned turns = 32;
constexpr int most_refusals = 8;
constexpr std::uint8_t no_site = sites_in_cell;

/// A full patch holds about this many points.
constexpr std::size_t points_in_patch = 88;

using Sites = std::uint64_t;  // A bit for each site of a cell.
using Coordinates = glm::i64vec2;

/// For each site, the sites that it covers in each cell about its own. The spacing is a cell's diagonal.
using CoverTable = std::array<std::array<Sites, std::size_t{cells_reached} * cells_reached>, sites_in_cell>;

glm::ivec2 in_rows(int index, int across) {
    return {index % across, index / across};
}

const CoverTable& cover_table() {
    static const CoverTable table = [] {
        CoverTable made{};
        for (int site = 0; site < sites_in_cell; ++site) {
            for (int cell = 0; cell < cells_reached * cells_reached; ++cell) {
                for (int other = 0; other < sites_in_cell; ++other) {
                    const glm::ivec2 apart = (in_rows(cell, cells_reached) - cell_reach) * sites_across +
                                             in_rows(other, sites_across) - in_rows(site, sites_across);
                    const bool is_near = apart.x * apart.x + apart.y * apart.y <= 2 * sites_in_cell;
                    made.at(static_cast<std::size_t>(site)).at(static_cast<std::size_t>(cell)) |=
                        is_near ? Sites{1} << other : 0;
                }
            }
        }
        return made;
    }();
    return table;
}

struct GridCell {
    Sites free = 0;
    std::uint8_t turn = 0;
    std::uint8_t site = no_site;  // That of its point.
    bool is_whole = false;        // All of it is in the region.
};

struct GridPatch {
    Coordinates first_cell{};
    std::vector<GridCell> cells;
    std::vector<std::uint8_t> waiting;  // The open cells that have not had their turn, with the next at the back.
    std::array<GridPatch*, 3 * 3> neighbours{};  // In rows, with itself in the middle. Any other may be null.
};

class DiscSampler {
public:
    DiscSampler(const ScatterRegion& region, double spacing, Dice dice)
        : region_(&region), side_(spacing / std::numbers::sqrt2), dice_(dice) {}

    std::vector<ScatteredPoint> points() && {
        find_patches();
        parallel_for(patches_.size(), [&](std::size_t i) { prepare(patches_[i]); });
        // Patches of one colour have a whole patch between them, so no two reach the same cell.
        std::array<std::vector<GridPatch*>, 4> colours;
        for (GridPatch& patch : patches_) {
            const Coordinates parity = patch.first_cell / std::int64_t{cells_across} % std::int64_t{2};
            colours.at((parity.x == 0 ? 0 : 1) + (parity.y == 0 ? 0 : 2)).push_back(&patch);
        }
        for (unsigned turn = 0; turn < turns; ++turn) {
            for (const std::vector<GridPatch*>& colour : colours) {
                parallel_for(colour.size(), [&](std::size_t i) { take_turn(*colour[i], turn); });
            }
        }
        return gathered();
    }

private:
    /// The rotation of the grid, by an angle that is far from any simple slope.
    static glm::dmat2 turned() {
        constexpr double cosine = 0.8506508083520399;
        constexpr double sine = 0.5257311121191336;
        return {cosine, sine, -sine, cosine};
    }

    static bool comes_before(const Coordinates& a, const Coordinates& b) {
        return std::tie(a.y, a.x) < std::tie(b.y, b.x);
    }

    [[nodiscard]] Vec2 place_of(const Coordinates& cell, const Vec2& within) const {
        return turned() * ((Vec2(cell) + within) * side_);
    }

    [[nodiscard]] Vec2 place_of_site(const Coordinates& cell, int site) const {
        return place_of(cell, (Vec2(in_rows(site, sites_across)) + 0.5) / double{sites_across});
    }

    [[nodiscard]] Cover cover_of(const Coordinates& first, std::int64_t across) const {
        const auto cells = static_cast<double>(across);
        return region_->cover(place_of(first, Vec2(cells / 2)), cells * side_ / std::numbers::sqrt2);
    }

    [[nodiscard]] Dice dice_of(const Coordinates& cell) const {
        return dice_[static_cast<std::uint64_t>(cell.x)][static_cast<std::uint64_t>(cell.y)];
    }

    [[noreturn]] static void refuse_size() {
        throw Error(fmt::format(
            "the area has room for more than the limit of {} props; use a larger --spacing, or a smaller area",
            limits::pieces));
    }

    void find_patches() {
        constexpr double most_cells = 1e15;  // Past this, doubles cannot tell the sites apart.
        const double reach = glm::length(glm::max(-region_->bounds.min, region_->bounds.max)) / side_;
        if (!(reach < most_cells)) {
            refuse_size();
        }
        const auto across = static_cast<std::int64_t>(std::bit_ceil(static_cast<std::uint64_t>(reach) + cells_across));
        add_patches(Coordinates(-across), 2 * across, Cover::part);
        std::ranges::sort(patches_, comes_before, &GridPatch::first_cell);
    }

    void add_patches(const Coordinates& first, std::int64_t across, Cover cover) {
        stop_if_cancelled();
        cover = cover == Cover::part ? cover_of(first, across) : cover;
        if (cover != Cover::none && across == cells_across) {
            patches_.push_back({first});
        }
        if (patches_.size() > limits::pieces / points_in_patch) {
            refuse_size();
        }
        for (int quarter = 0; cover != Cover::none && across > cells_across && quarter < 4; ++quarter) {
            add_patches(first + Coordinates(in_rows(quarter, 2)) * (across / 2), across / 2, cover);
        }
    }

    void prepare(GridPatch& patch) {
        for (int i = 0; i < 3 * 3; ++i) {
            const Coordinates wanted = patch.first_cell + Coordinates((in_rows(i, 3) - 1) * cells_across);
            const auto found = std::ranges::lower_bound(patches_, wanted, comes_before, &GridPatch::first_cell);
            patch.neighbours.at(static_cast<std::size_t>(i)) =
                found != patches_.end() && found->first_cell == wanted ? &*found : nullptr;
        }
        patch.cells.resize(cells_in_patch);
        open_cells(patch, {0, 0}, cells_across, Cover::part);
        for (std::size_t i = cells_in_patch; i-- > 0;) {
            if (patch.cells[i].free != 0) {
                patch.waiting.push_back(static_cast<std::uint8_t>(i));
            }
        }
        std::ranges::stable_sort(patch.waiting, std::greater(), [&](std::uint8_t i) { return patch.cells[i].turn; });
    }

    void open_cells(GridPatch& patch, const glm::ivec2& first, int across, Cover cover) const {
        const Coordinates cell = patch.first_cell + Coordinates(first);
        cover = cover == Cover::part ? cover_of(cell, across) : cover;
        if (cover != Cover::none && across == 1) {
            cell_in(patch, first) = {~Sites{0}, static_cast<std::uint8_t>(dice_of(cell).bits() % turns), no_site,
                                     cover == Cover::whole};
        }
        for (int quarter = 0; cover != Cover::none && across > 1 && quarter < 4; ++quarter) {
            open_cells(patch, first + in_rows(quarter, 2) * (across / 2), across / 2, cover);
        }
    }

    static GridCell& cell_in(GridPatch& patch, const glm::ivec2& cell) {
        const int index = cell.y * cells_across + cell.x;
        return patch.cells[static_cast<std::size_t>(index)];
    }

    void take_turn(GridPatch& patch, unsigned turn) const {
        for (; !patch.waiting.empty() && patch.cells[patch.waiting.back()].turn == turn; patch.waiting.pop_back()) {
            const glm::ivec2 own = in_rows(patch.waiting.back(), cells_across);
            if (GridCell& cell = cell_in(patch, own); cell.free != 0) {
                cell.site = chosen_site(cell, patch.first_cell + Coordinates(own));
                if (cell.site != no_site) {
                    cover_about(patch, own, cell.site);
                }
            }
        }
    }

    /// The sites are tried from a random one, by a random odd stride, which visits each of them once.
    [[nodiscard]] std::uint8_t chosen_site(const GridCell& cell, const Coordinates& where) const {
        const std::uint64_t bits = dice_of(where).bits() / turns;
        const std::uint64_t stride = (bits / sites_in_cell % sites_in_cell) | 1U;
        int refusals = 0;
        for (std::uint64_t i = 0; i < sites_in_cell && refusals < most_refusals; ++i) {
            const auto site = static_cast<std::uint8_t>((bits + i * stride) % sites_in_cell);
            if ((cell.free >> site & 1U) == 0) {
                continue;
            }
            const Vec2 place = place_of_site(where, site);
            if (cell.is_whole || region_->cover(place, 0) == Cover::whole) {
                if (!region_->allows || region_->allows(place)) {
                    return site;
                }
                ++refusals;
            }
        }
        return no_site;
    }

    static void cover_about(const GridPatch& patch, const glm::ivec2& cell, std::uint8_t site) {
        const auto& covered = cover_table().at(site);
        for (int i = 0; i < cells_reached * cells_reached; ++i) {
            const glm::ivec2 other = cell + in_rows(i, cells_reached) - cell_reach + cells_across;
            const int neighbour = other.y / cells_across * 3 + other.x / cells_across;
            if (GridPatch* owner = patch.neighbours[static_cast<std::size_t>(neighbour)]) {
                cell_in(*owner, other % cells_across).free &= ~covered[static_cast<std::size_t>(i)];
            }
        }
    }

    std::vector<ScatteredPoint> gathered() {
        std::vector<ScatteredPoint> points;
        for (GridPatch& patch : patches_) {
            for (int i = 0; i < cells_in_patch; ++i) {
                if (const std::uint8_t site = cell_in(patch, in_rows(i, cells_across)).site; site != no_site) {
                    const Coordinates cell = patch.first_cell + Coordinates(in_rows(i, cells_across));
                    points.push_back({place_of_site(cell, site), dice_of(cell)[site]});
                }
            }
            patch = {};
        }
        return points;
    }

    const ScatterRegion* region_;
    double side_;  // Of a cell.
    Dice dice_;
    std::vector<GridPatch> patches_;
};

}  // namespace

std::vector<ScatteredPoint> poisson_disc(const ScatterRegion& region, double spacing, Dice dice) {
    return DiscSampler(region, spacing, dice).points();
}

}  // namespace splinecast
