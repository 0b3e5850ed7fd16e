#include "generate/carve/carve.hpp"

#include <map>

#include <fmt/core.h>

#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "generate/carve/banks.hpp"
#include "generate/carve/dips.hpp"
#include "generate/carve/junction_beds.hpp"
#include "generate/carve/structures.hpp"
#include "layout/laying.hpp"

namespace splinecast {
namespace {

/// Facets by the slope of their banks.
using FacetsBySlope = std::map<double, std::vector<Facet>>;

std::vector<Ceiling> ceilings_of(const FacetsBySlope& facets) {
    std::vector<Ceiling> ceilings;
    for (const auto& [slope, own] : facets) {
        ceilings.emplace_back(own, slope);
    }
    return ceilings;
}

class Carver {
public:
    Carver(std::shared_ptr<const Ground> old, Diagnostics& diagnostics)
        : old_(std::move(old)), diagnostics_(diagnostics) {}

    void add(const Roadway& roadway) {
        check_paths_meet(*old_, roadway.paths);
        for (const Path& path : roadway.paths) {
            length_ += path.length();
        }
        if (length_ > limits::carved_length) {
            throw Error(
                fmt::format("this would carve {:.0f} m of path, past the limit of {:.0f}; look for a stray point, or "
                            "select fewer paths",
                            length_, limits::carved_length));
        }
        const GroundOptions options = for_path_itself(roadway.ground);
        const Laying laying(roadway.paths, options, Drape::path, roadway.layer);
        const std::size_t first = beds_.size();
        for (std::size_t i = 0; i < roadway.paths.size(); ++i) {
            beds_.push_back({{laying.spine(i), {}}, roadway.options, subject_of(roadway.paths, i, roadway.layer)});
        }
        if (options.junctions) {
            add_junctions(*options.junctions->network(), roadway, first);
        }
        parallel_for(beds_.size() - first, [&](std::size_t i) {
            find_structures(beds_[first + i], *old_);
            beds_[first + i].lay_out();
        });
        std::ranges::for_each(std::span(beds_).subspan(first, roadway.paths.size()),
                              [&](const Bed& bed) { check_width(bed); });
        tolerances_.resize(beds_.size(), options.tolerance);
    }

    [[nodiscard]] std::shared_ptr<const CarvedGround> carve() && {
        bridge_crossings();
        std::vector<Verges> verges(beds_.begin(), beds_.end());
        build_embankments(verges);
        dig_cuttings(verges);
        lay_decks();
        for (Verges& own : verges) {
            own.note_longest(diagnostics_);
            std::move(own).move_to(works_.verges);
        }
        auto ground = std::make_shared<const CarvedGround>(old_, std::move(works_));
        for (const Bed& bed : beds_) {
            note_undercuts(bed, *ground, diagnostics_);
        }
        return ground;
    }

private:
    /// The roadway's beds are those from `first` on.
    void add_junctions(const Network& network, const Roadway& roadway, std::size_t first) {
        for (std::size_t i = 0; i < roadway.paths.size(); ++i) {
            Bed& bed = beds_[first + i];
            const double length = roadway.paths[i].length();
            for (const auto& [from, to, is_ring] :
                 network.in_junctions(network.road_of(roadway.paths[i])).parts_of({0, length})) {
                bed.junctions.push_back(
                    {bed.line.line_distance(from), to < length ? bed.line.line_distance(to) : bed.line.length()});
            }
        }
        JunctionBeds added = junction_beds(network, roadway.paths, roadway.options, *old_, roadway.layer);
        std::ranges::move(added.kerbs, std::back_inserter(beds_));
        for (const auto& [facet, support] : added.floors) {
            if (support != Support::tunnel) {
                cut_floors_[bank_slope(roadway.options.cut_slope)].push_back(facet);
            }
            if (support == Support::ground) {
                Facet& fill = fill_floors_[bank_slope(roadway.options.fill_slope)].emplace_back(facet);
                std::ranges::for_each(fill.corners, [](Vec3& corner) { corner.y = -corner.y; });
            }
        }
    }

    void check_width(const Bed& bed) {
        constexpr double rounding = 1e-6;
        const double width = bed.mean_width();
        if (!(width > 2 * (bed.shoulder - bed.options.shoulder) * (1 + rounding))) {
            throw Error(bed.subject.words() +
                        " has no width, so --carve 0 leaves no bed; give --width, or a larger --carve");
        }
        if (!bed.line.width_at(0)) {
            bed.subject.note(fmt::format("it has no width, so its bed is only {:g} m wide; give --width", width),
                             diagnostics_);
        }
        works_.least_width = std::min(works_.least_width, width);
        works_.least_depth = std::min(works_.least_depth, bed.options.depth);
    }

    void bridge_crossings() {
        constexpr double any_reach = 1e6;
        FacetsBySlope facets;
        std::vector<Facet> middles;
        for (const Bed& bed : beds_) {
            if (!bed.is_kerb) {
                std::ranges::move(centre_facets(bed), std::back_inserter(middles));
            }
            std::vector<Facet>& own = facets[bank_slope(bed.options.cut_slope)];
            for (const BedStretch& stretch : bed.stretches) {
                if (has_bank(stretch, Bank::cutting)) {
                    stretch.append_facets(Vec2(any_reach), {}, 1, own);
                }
            }
        }
        const Earthworks cuttings{ceilings_of(facets)};
        const Ceiling centres(middles, 1);
        for (Bed& bed : beds_) {
            if (add_overpasses(bed, cuttings, centres)) {
                bed.lay_out();
            }
        }
    }

    void build_embankments(std::vector<Verges>& verges) {
        const auto ground = [&](const Vec2& place) { return old_->height(place); };
        FacetsBySlope facets = std::move(fill_floors_);
        for (std::size_t i = 0; i < beds_.size(); ++i) {
            std::ranges::move(verges[i].facets(Bank::embankment, ground, works_.square_ends),
                              std::back_inserter(facets[bank_slope(beds_[i].options.fill_slope)]));
        }
        works_.fills = ceilings_of(facets);
    }

    /// A cutting must also hold back the embankment of a higher road, so it is measured against the filled ground.
    void dig_cuttings(std::vector<Verges>& verges) {
        const auto ground = [&](const Vec2& place) { return works_.filled(place, old_->height(place)); };
        FacetsBySlope facets = std::move(cut_floors_);
        for (std::size_t i = 0; i < beds_.size(); ++i) {
            std::vector<Facet> own = verges[i].facets(Bank::cutting, ground, works_.square_ends);
            std::ranges::move(dips_of(beds_[i], own, tolerances_[i]), std::back_inserter(own));
            std::ranges::for_each(own, [&](const Facet& facet) { add_edges(facet); });
            std::ranges::move(own, std::back_inserter(facets[bank_slope(beds_[i].options.cut_slope)]));
        }
        works_.cuts = ceilings_of(facets);
    }

    /// Facets share their edges, and those that were listed lately are not listed again.
    void add_edges(const Facet& facet) {
        constexpr std::size_t lately = 8;
        std::vector<std::array<Vec3, 2>>& edges = works_.bed_edges;
        for (std::size_t i = 0; i < 3; ++i) {
            const Vec3& from = facet.corners.at(i);
            const Vec3& to = facet.corners.at((i + 1) % 3);
            if (std::ranges::count(std::span(edges).last(std::min(lately, edges.size())), std::array{to, from}) == 0) {
                edges.push_back({from, to});
            }
        }
    }

    /// A deck's reach is how far to its side a line may stray, and still come back to it.
    void lay_decks() {
        std::vector<Facet> facets;
        for (const Bed& bed : beds_) {
            if (!bed.is_kerb) {
                list_structures(bed, works_);
            }
            for (const BedStretch& stretch : bed.stretches) {
                if (stretch.support == Support::bridge || stretch.support == Support::tunnel) {
                    stretch.append_facets(Vec2(works_.least_width), {}, 1, facets);
                }
            }
        }
        works_.decks = Ceiling(facets, 1);
    }

    std::shared_ptr<const Ground> old_;
    Diagnostics& diagnostics_;
    std::vector<Bed> beds_;
    std::vector<double> tolerances_;  // Of each bed's road.
    FacetsBySlope cut_floors_;        // Under junctions.
    FacetsBySlope fill_floors_;
    double length_ = 0;
    Earthworks works_;
};

}  // namespace

std::shared_ptr<const CarvedGround> carve(const std::vector<Roadway>& roadways, Diagnostics& diagnostics) {
    Carver carver(roadways.front().ground.terrain->ground(), diagnostics);
    for (const Roadway& roadway : roadways) {
        carver.add(roadway);
    }
    return std::move(carver).carve();
}

}  // namespace splinecast
