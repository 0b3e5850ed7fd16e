#include "generate/scatter/plot.hpp"

#include "layout/runs.hpp"

namespace splinecast {
namespace {

/// Metres that a ribbon may lie from its path's edges. Props keep this much within their bounds.
constexpr double ribbon_tolerance = 0.002;

std::vector<Junctions> junctions_of(const ScatterOptions& options) {
    const std::optional<Junctions>& own = options.layout.ground.junctions;
    return own ? std::vector{*own} : std::vector<Junctions>();
}

/// How much of a disc is between two gaps, if its centre is at `gap`.
Cover cover_between(double gap, double radius, const Vec2& band) {
    if (gap + radius < band.x || gap - radius > band.y) {
        return Cover::none;
    }
    return gap - radius >= band.x && gap + radius <= band.y ? Cover::whole : Cover::part;
}

}  // namespace

LayoutOptions scatter_layout(LayoutOptions layout, const std::optional<Vec2>& band) {
    layout.side = layout.side == Side::none ? Side::both : layout.side;
    layout.offset = {band.value_or(Vec2(0)).x, 0};
    layout.rules.offsets.clear();
    return layout;
}

// Another road may be the layer's own, read with other options, so it claims no more room than the band gives up.
Plot::Plot(const std::vector<Path>& paths, const ScatterOptions& options, const std::string& layer,
           Diagnostics& diagnostics)
    : options_(&options),
      ground_(options.layout.ground.terrain ? options.layout.ground.terrain->ground().get() : nullptr),
      ribbons_(paths, ribbon_tolerance, junctions_of(options)),
      others_(options.other_roads, ribbon_tolerance, options.other_junctions),
      band_(options.band.value_or(Vec2(0, infinity)) + Vec2(ribbon_tolerance, -ribbon_tolerance)),
      berth_(options.band ? std::min(band_.x, options.spacing / 2) : options.spacing / 2) {
    choose_runs(paths, layer, diagnostics);
}

void Plot::choose_runs(const std::vector<Path>& paths, const std::string& layer, Diagnostics& diagnostics) {
    const LayoutOptions layout = scatter_layout(options_->layout, options_->band);
    const RunChooser chooser(paths, layout, Drape::line, layer);
    std::vector<Stretches> on_either_side;
    bool is_limited = false;
    for (std::size_t path = 0; path < paths.size(); ++path) {
        const Curve& curve = paths[path].spline().curve();
        std::array<Stretches, 2>& sides = chosen_.emplace_back(std::array{Stretches(curve, {}), Stretches(curve, {})});
        for (const auto& [offset, runs] : chooser.runs_of(path, diagnostics)) {
            sides.at(offset.side > 0 ? 1 : 0) = {curve, runs};
        }
        is_limited = is_limited || !sides[0].within(sides[1]).complement().runs().empty();
        for (const Interval& run :
             on_either_side.emplace_back(sides[0].complement().without(sides[1]).complement()).runs()) {
            length_ += run.length();
        }
    }
    if (is_limited) {
        chosen_ribbons_.emplace(ribbons_, [&](std::size_t path, const Interval& stretch) {
            return on_either_side[path].holds((stretch.from + stretch.to) / 2, stretch.length() / 2);
        });
    }
    if (length_ == 0) {
        chooser.note_nothing_left(diagnostics);
    }
}

ScatterRegion Plot::region() const {
    ScatterRegion region{ribbons_.bounds().grown(options_->band ? band_.y : 0), std::bind_front(&Plot::cover, this)};
    if (ground_ != nullptr || chosen_ribbons_) {
        region.allows = std::bind_front(&Plot::allows, this);
    }
    return region;
}

/// False if no place in the disc can have its nearest place on a chosen stretch.
bool Plot::may_be_chosen(const Vec2& centre, double radius) const {
    if (!chosen_ribbons_ || radius == 0) {
        return true;
    }
    const double gap = std::max(0.0, ribbons_.nearest(centre).gap);
    return !std::isinf(chosen_ribbons_->nearest(centre, gap + 2 * radius).gap);
}

Cover Plot::cover(const Vec2& centre, double radius) const {
    if (ground_ != nullptr && !in_plan(ground_->bounds()).meets({centre - radius, centre + radius})) {
        return Cover::none;
    }
    const double gap = ribbons_.nearest(centre, 2 * radius + (options_->band ? band_.y : band_.x)).gap;
    const Cover own = cover_between(gap, radius, band_);
    const bool is_outside = !options_->band && own == Cover::whole && !ribbons_.encloses(centre);
    if (own == Cover::none || is_outside || !may_be_chosen(centre, radius)) {
        return Cover::none;
    }
    // A disc is never wholly in a limited plot, so that its parts are tested in their turn.
    const Cover most = chosen_ribbons_ && radius > options_->spacing ? Cover::part : Cover::whole;
    return std::min(
        {own, most, cover_between(others_.nearest(centre, berth_ + radius).gap, radius, {berth_, infinity})});
}

bool Plot::allows(const Vec2& place) const {
    if (chosen_ribbons_) {
        if (const Ribbons::Nearest near = ribbons_.nearest(place);
            !chosen_[near.path].at(near.is_left ? 1 : 0).holds(near.distance)) {
            return false;
        }
    }
    if (ground_ == nullptr || !options_->max_slope) {
        return ground_ == nullptr || !std::isnan(ground_->height(place));
    }
    const std::optional<Ground::Spot> spot = ground_->at(place);
    return spot && degrees(std::atan(glm::length(spot->slope))) <= *options_->max_slope;
}

}  // namespace splinecast
