#include "generate/cuts/cut_planner.hpp"

#include <algorithm>

#include "core/distinct.hpp"
#include "core/limits.hpp"
#include "model/block_source.hpp"

namespace splinecast {
namespace {

/// A stretch whose halves need cuts in more than this ratio is not cut evenly, but halved and looked at again.
constexpr double uneven_ratio = 1.3;

/// Asking for slightly more parts than the estimate saves halving the few that would just fail.
constexpr double parts_margin = 1.02;

/// A part's sag is taken to be at most `uneven_sag` times what it would be on an even bend, if the whole turns by less
/// than `slight_turn` for each part.
constexpr double uneven_sag = 1.5;
constexpr double slight_turn = radians(1);

/// Cuts stay this many times the tile's noise apart, so that each is a slice of its own.
constexpr double least_spacing = 4;

}  // namespace

std::vector<CutPiece> CutPlanner::plan_tile(double from, double to) const {
    Piece whole{.tile_from = from, .tile_to = to, .low = tile_.slices.front(), .high = tile_.slices.back()};
    whole.from = whole.tile_distance(tile_, whole.low);
    whole.to = whole.tile_distance(tile_, whole.high);
    std::vector<CutPiece> pieces;
    if (!options_.subdivide || whole.low >= whole.high) {
        return {{whole, {{whole.low, std::max(whole.low, whole.high)}}}};
    }
    for (const Piece& piece : split_at_mitres(whole)) {
        append_parted(piece, pieces);
    }
    pieces.back().cutting.keeps_far_faces = true;
    return pieces;
}

std::vector<Piece> CutPlanner::split_at_mitres(Piece rest) const {
    std::vector<Piece> pieces;
    const auto take = [&](float z, double distance, bool bevel) {
        pieces.push_back({rest.tile_from, rest.tile_to, rest.from, distance, rest.low, z, bevel});
        rest.from = distance;
        rest.low = z;
    };
    const std::vector<Mitre>& mitres = bend_.mitres();
    for (auto mitre = std::ranges::lower_bound(mitres, rest.from, {}, &Mitre::distance);
         mitre != mitres.end() && mitre->distance < rest.to; ++mitre) {
        const float z = rest.z_at(tile_, mitre->distance);
        if (z > rest.low && z < rest.high) {
            take(z, mitre->distance, false);
        }
        const float past = std::nextafter(rest.low + tile_.noise / 2, rest.high);
        if (mitre->bevelled && rest.from == mitre->distance && past < rest.high) {
            take(past, mitre->distance, true);
        }
    }
    pieces.push_back(rest);
    return pieces;
}

void CutPlanner::append_parted(Piece rest, std::vector<CutPiece>& pieces) const {
    for (const double end : zones_.ends_between(rest.from, rest.to)) {
        if (const float z = rest.z_at(tile_, end); z > rest.low && z < rest.high) {
            append_cut({rest.tile_from, rest.tile_to, rest.from, end, rest.low, z}, pieces);
            rest.from = end;
            rest.low = z;
        }
    }
    append_cut(rest, pieces);
}

/// A piece with very many cuts becomes several, so that no block is large.
void CutPlanner::append_cut(const Piece& piece, std::vector<CutPiece>& pieces) const {
    std::vector<float> planes{piece.low};
    if (!piece.bevel && !calm_.hold({piece.from, piece.to}) && !zones_.place_of(piece.middle())) {
        const auto first = std::ranges::upper_bound(shape_.bands, piece.low, {}, &TileShape::Band::high);
        const auto end = std::ranges::lower_bound(shape_.bands, piece.high, {}, &TileShape::Band::low);
        cut_bands(piece, Bands(first, std::max(first, end)), planes);
    }
    planes.push_back(piece.high);
    drop_repeats(planes);

    const std::size_t most_slabs =
        std::max<std::size_t>(4, BlockSource::preferred_vertices / (4 * shape_.most_crossed));
    for (std::size_t first = 0; first + 1 < planes.size(); first += most_slabs) {
        const auto own = std::span(planes).subspan(first, std::min(most_slabs + 1, planes.size() - first));
        pieces.push_back({{piece.tile_from, piece.tile_to, piece.distance_of(tile_, own.front()),
                           piece.distance_of(tile_, own.back()), own.front(), own.back(), piece.bevel},
                          {{own.begin(), own.end()}, false}});
    }
}

/// Most fine tiles need no cuts, and one measurement across many bands can show that.
void CutPlanner::cut_bands(const Piece& piece, Bands bands, std::vector<float>& planes) const {
    if (bands.empty()) {
        return;
    }
    const double low = std::max(piece.low, bands.front().low);
    const double high = std::min(piece.high, bands.back().high);
    if (bands.size() == 1) {
        cut_band(piece, bands.front(), low, high, planes);
        return;
    }
    Deviation across_all = measure(piece, low, high);
    across_all.sag *= 2;  // A shorter chord may have its ends on one side of the long one, and its middle on the other.
    if (across_all.parts_needed(options_) > 1) {
        cut_bands(piece, bands.first(bands.size() / 2), planes);
        cut_bands(piece, bands.subspan(bands.size() / 2), planes);
    }
}

void CutPlanner::cut_band(const Piece& piece, const TileShape::Band& band, double low, double high,
                          std::vector<float>& planes) const {
    const double most_parts = std::floor((high - low) / (least_spacing * tile_.noise));
    const Deviation whole = most_parts < 2 ? Deviation{} : measure(piece, low, high);
    double parts = whole.parts_needed(options_);
    if (!(parts > 1) || triangles_are_short_enough(piece, band.longest_triangle, low, high)) {
        return;
    }
    // Where a twist or a taper asks for the cuts, a generous guess at each part's sag costs few triangles, and then
    // only its warp needs a second look.
    const bool is_warped = whole.warp > whole.sag / 2 &&
                           whole.turn < std::min(slight_turn * parts, radians(options_.max_angle)) &&
                           !bend_.line().footing().ground;
    double sag = infinity;  // An upper bound on the sag of each half.
    if (parts > 2) {
        const double middle = (low + high) / 2;
        std::array halves{measure(piece, low, middle), measure(piece, middle, high)};
        if (is_warped) {
            sag = halves[0].sag = halves[1].sag = uneven_sag * std::max(halves[0].sag, halves[1].sag);
        }
        const auto [less, more] = std::minmax({halves[0].parts_needed(options_), halves[1].parts_needed(options_)});
        parts = more > uneven_ratio * less ? 2 : std::max(2.0, 2 * more * parts_margin);
    }
    parts = std::ceil(parts);
    check_triangle_count(
        added_triangles_.count += added_triangles_.weight * (parts - 1) * static_cast<double>(band.least_crossed),
        options_.max_triangles);

    const auto count = static_cast<std::size_t>(std::min(parts, most_parts));
    const auto cut_part = [&](double from, double to) {
        if (sag == infinity || !is_fine_part(piece, from, to, 4 * sag / static_cast<double>(count * count))) {
            cut_band(piece, band, from, to, planes);
        }
    };
    double start = low;
    for (std::size_t i = 1; i < count; ++i) {
        const float plane = tile_.snapped(
            static_cast<float>(std::lerp(low, high, static_cast<double>(i) / static_cast<double>(count))));
        cut_part(start, plane);
        planes.push_back(plane);
        start = plane;
    }
    cut_part(start, high);
}

/// A scanned or sculpted tile is one long band of short triangles. Each lies within one of these overlapping windows.
bool CutPlanner::triangles_are_short_enough(const Piece& piece, double longest, double low, double high) const {
    const double stride = longest / 4;
    const double window = longest + stride;
    if (window >= high - low) {
        return false;
    }
    const auto count = static_cast<std::size_t>(std::ceil((high - low - window) / stride));
    for (std::size_t i = 0; i <= count; ++i) {
        const double start = std::min(low + static_cast<double>(i) * stride, high - window);
        if (measure(piece, start, start + window).parts_needed(options_) > 1) {
            return false;
        }
    }
    return true;
}

bool CutPlanner::is_fine_part(const Piece& piece, double low, double high, double sag) const {
    gauges_ = {gauge(piece, piece.distance_of(tile_, low), Approach::leaving),
               gauge(piece, piece.distance_of(tile_, high), Approach::arriving)};
    return Deviation{sag, measure_warp(shape_, piece.stretch(tile_), *gauges_[0], *gauges_[1])}.parts_needed(
               options_) <= 1;
}

/// The gauge at a distance. A known one is reused, except at a piece's end, where a mitre may have two stations.
Gauge CutPlanner::gauge(const Piece& piece, double distance, Approach approach) const {
    for (const std::optional<Gauge>& known : gauges_) {
        if (known && known->distance == distance && distance > piece.from && distance < piece.to) {
            return *known;
        }
    }
    return {distance, bend_.station(distance, approach)};
}

Deviation CutPlanner::measure(const Piece& piece, double low, double high) const {
    const double from = piece.distance_of(tile_, low);
    const double to = piece.distance_of(tile_, high);
    if (from >= to) {
        return {};
    }
    gauges_ = {gauge(piece, from, Approach::leaving), gauge(piece, to, Approach::arriving)};
    return measure_deviation(bend_, shape_, piece.stretch(tile_), *gauges_[0], *gauges_[1]);
}

}  // namespace splinecast
