#include "generate/rigid/fence_layout.hpp"

#include <fmt/core.h>

#include "core/distinct.hpp"
#include "core/job.hpp"
#include "path/spline/distances.hpp"

namespace splinecast {
namespace {

/// Metres. A remainder this short is no panel.
constexpr double least_remainder = 1e-6;

/// A run that ends where it starts needs this many panels to enclose anything.
constexpr std::size_t fewest_in_loop = 3;

/// The posts of one run, from its start, as `fit` asks. Each but the last starts a panel.
Chords::Division fit_run(const Chords& chords, const Spacings& spacings, Fit fit) {
    std::vector<Post> posts = chords.march();
    const std::size_t whole = posts.size() - 1;
    double total = 0;
    for (std::size_t i = 0; i < whole; ++i) {
        total += spacings(i);
    }
    const double remainder = glm::distance(posts.back().position, chords.end().position);
    const double slack = least_remainder + (total + remainder) * piece_length_noise;
    if (fit == Fit::stretch) {
        const double reached = total + remainder;
        const bool loops = same_place(chords.start().position, chords.end().position);
        const std::size_t count =
            std::max(loops ? fewest_in_loop : 1, whole + (remainder >= spacings(whole) / 2 ? 1 : 0));
        for (std::size_t i = whole; i < count; ++i) {
            total += spacings(i);
        }
        posts = {};
        return chords.divide(count, reached > 0 ? reached / total : 1);
    }
    if (whole == 0 && remainder <= slack && fit == Fit::cut &&
        chords.end().distance - chords.start().distance > slack) {
        throw Error(
            fmt::format("a panel of {:.6g} m is too long to fit anywhere in a loop of the line; use a smaller spacing, "
                        "or --fit stretch",
                        spacings(0)));
    }
    if (remainder <= slack && whole > 0) {
        posts.back() = chords.end();
    } else if (remainder > slack && (fit == Fit::cut || spacings(whole) - remainder <= slack)) {
        posts.push_back(chords.end());
    }
    return {std::move(posts)};
}

/// The stretch from the first to the last of the panels that differ from the median by at least half as much as the
/// worst does.
Interval uneven_stretch(const std::vector<Post>& posts, const Spacings& spacings) {
    std::vector<double> factors;
    for (std::size_t i = 0; i + 1 < posts.size(); ++i) {
        factors.push_back(glm::distance(posts[i].position, posts[i + 1].position) / spacings(i));
    }
    std::vector<double> sorted = factors;
    std::ranges::sort(sorted);
    const double usual = sorted[sorted.size() / 2];
    const double worst = std::max(usual - sorted.front(), sorted.back() - usual);
    Interval stretch{infinity, -infinity};
    for (std::size_t i = 0; i < factors.size(); ++i) {
        if (std::abs(factors[i] - usual) >= worst / 2) {
            stretch = {std::min(stretch.from, posts[i].distance), posts[i + 1].distance};
        }
    }
    return stretch;
}

bool is_corner(const Line& line, double distance) {
    const double on_lap = line.curve().locate(distance).distance;
    const auto near = std::ranges::lower_bound(line.corners(), on_lap - least_remainder);
    return near != line.corners().end() && *near <= on_lap + least_remainder;
}

/// A run that reached its end has left a post there, which the next run shares.
void append_run(const Line& line, const Interval& run, const std::vector<Post>& posts, FenceLayout& layout) {
    if (!layout.posts.empty() && layout.posts.back().distance == run.from) {
        layout.posts.pop_back();
    }
    const std::size_t first = layout.posts.size();
    for (std::size_t i = 0; i + 1 < posts.size(); ++i) {
        layout.panels.push_back(first + i);
    }
    layout.posts.insert(layout.posts.end(), posts.begin(), posts.end());
    for (const std::size_t post : {first, layout.posts.size() - 1}) {
        if (is_corner(line, layout.posts[post].distance)) {
            layout.corner_posts.push_back(post);
        }
    }
}

/// Gives the posts the line's heights again, since chords in plan leave them at height 0.
void raise_posts(const Line& line, const Interval& run, std::vector<Post>& posts) {
    if (posts.size() > 1 && same_place(posts[0].position, posts[1].position)) {
        throw Error(
            fmt::format("the line goes straight up or down from {:.2f} m, so level panels have no length there; use "
                        "--slope tilt, or leave a --gap",
                        line.path_distance(run.from)));
    }
    for (Post& post : posts) {
        post.position = line.curve().position(line.curve().locate(post.distance));
    }
}

/// The distances on the line at which there must be a post, in order.
std::vector<double> post_stops(const Line& line, bool at_points) {
    std::vector<double> stops = line.corners();
    for (const double point : at_points ? line.path().landmark_distances() : std::vector<double>()) {
        const double stop = line.line_distance(point);
        const auto corner = std::ranges::lower_bound(line.corners(), stop - typed_rounding);
        if (stop < line.length() && (corner == line.corners().end() || *corner > stop + typed_rounding)) {
            stops.push_back(stop);
        }
    }
    sort_distinct(stops);
    return stops;
}

struct FittedPanels {
    Chords::Division division;
    std::vector<std::uint32_t> picks;
    double factor = 1;
};

/// Fits panels to the runs of one route.
struct PanelFitter {
    const Line& line;
    const std::vector<double>& spacings;
    const Picker& picker;
    bool in_plan;
    Fit fit;

    [[nodiscard]] static double first_factor(const Chords::Division& division, const Spacings& own) {
        return glm::distance(division.posts[0].position, division.posts[1].position) / own(0);
    }

    /// `first` is how many panels the route has already. A `count` of 0 leaves the number to the fit.
    [[nodiscard]] FittedPanels picked(const Interval& run, std::size_t count, std::size_t first) const {
        const Spacings own = [&](std::size_t panel) { return spacings[picker(first + panel)]; };
        const Chords chords(line.curve(), run, own, in_plan);
        FittedPanels fitted{count == 0 ? fit_run(chords, own, fit) : chords.divide(count, infinity)};
        for (std::size_t i = 0; i + 1 < fitted.division.posts.size(); ++i) {
            fitted.picks.push_back(picker(first + i));
        }
        fitted.factor = count > 0 || fit == Fit::stretch ? first_factor(fitted.division, own) : 1;
        return fitted;
    }

    /// The length of the run as chords, which is less than its arc length.
    [[nodiscard]] double room_in(const Interval& run) const {
        const double spacing = std::ranges::min(spacings);
        const Chords chords(
            line.curve(), run, [&](std::size_t) { return spacing; }, in_plan);
        const std::vector<Post> posts = chords.march();
        return static_cast<double>(posts.size() - 1) * spacing +
               glm::distance(posts.back().position, chords.end().position);
    }

    [[nodiscard]] std::optional<FittedPanels> patterned(const Interval& run, std::size_t count,
                                                        const Picker::Run& named) const {
        const double room = count > 0 ? 0 : room_in(run);
        const std::optional<Sequence> sequence =
            count > 0 ? picker.counted_out(named, count) : picker.fitted(named, spacings, room, fit);
        return sequence ? std::optional(laid(run, *sequence, room, count > 0 || fit == Fit::stretch)) : std::nullopt;
    }

    [[nodiscard]] FittedPanels laid(const Interval& run, const Sequence& sequence, double room, bool stretches) const {
        const std::size_t panels = sequence.picks.size();
        double excess = sequence.length - room;
        const Spacings own = [&](std::size_t panel) {
            const double whole = panel < panels ? spacings[sequence.picks[panel]] : spacings.front();
            return sequence.shortened == panel ? std::max(least_remainder, whole - excess) : whole;
        };
        const Chords chords(line.curve(), run, own, in_plan);
        if (panels == 0 || (!stretches && fit == Fit::whole && excess < -least_remainder - room * piece_length_noise)) {
            std::vector<Post> posts = chords.march();
            if (posts.size() > panels) {
                posts.resize(panels + 1);
                return {{std::move(posts)}, sequence.picks};
            }
        }
        if (panels < fewest_in_loop - 1 && same_place(chords.start().position, chords.end().position)) {
            throw Error("--pattern gives one panel, which cannot make a ring; use shorter panels");
        }
        Chords::Division division = chords.divide(panels, infinity);
        if (sequence.shortened && panels > 1) {  // The room was measured in other chords, so it is corrected once.
            const std::size_t whole = sequence.shortened == 0U ? 1 : 0;
            excess -=
                (glm::distance(division.posts[whole].position, division.posts[whole + 1].position) / own(whole) - 1) *
                room;
            division = chords.divide(panels, 1);
        }
        const double factor = stretches ? first_factor(division, own) : 1;
        return {std::move(division), sequence.picks, factor};
    }
};

void add_panels(const PanelFitter& fitter, const Interval& run, FittedPanels fitted, FenceLayout& layout) {
    std::vector<Post>& posts = fitted.division.posts;
    const Spacings own = [&](std::size_t panel) { return fitter.spacings[fitted.picks[panel]]; };
    layout.runs.push_back(
        {run, fitted.factor, fitted.division.even ? std::nullopt : std::optional(uneven_stretch(posts, own))});
    if (fitter.in_plan) {
        raise_posts(fitter.line, run, posts);
    }
    append_run(fitter.line, run, posts, layout);
    layout.picks.insert(layout.picks.end(), fitted.picks.begin(), fitted.picks.end());
}

/// Where each span holds one panel, a pattern goes on from span to span.
void add_patterned_spans(const PanelFitter& fitter, const std::vector<Interval>& spans, const Picker::Run& whole,
                         FenceLayout& layout) {
    const std::optional<Sequence> sequence = fitter.picker.counted_out(whole, spans.size());
    for (std::size_t i = 0; sequence && i < spans.size(); ++i) {
        add_panels(fitter, spans[i], fitter.laid(spans[i], {{sequence->picks[i]}}, 0, true), layout);
    }
}

}  // namespace

FenceLayout lay_out_fence(const Route& route, const std::vector<double>& spacings, const Picker& picker, bool in_plan,
                          const FenceOptions& options, Diagnostics& diagnostics) {
    const Line& line = route.line;
    const std::vector<double> stops = post_stops(line, options.posts_at_points);
    const PanelFitter fitter{line, spacings, picker, in_plan, options.layout.fit};
    const bool patterns_spans = spans_points(options) && picker.has_pattern();
    FenceLayout layout;
    std::vector<Interval> runs;
    for (const Interval& run : route.runs) {
        const std::vector<Interval> parts = split_run(run, stops, line.length());
        if (patterns_spans) {
            add_patterned_spans(fitter, parts, route.for_pattern(runs.size(), run, diagnostics), layout);
        }
        runs.insert(runs.end(), parts.begin(), parts.end());
    }
    const std::vector<std::size_t> counts = options.layout.count > 0
                                                ? share_count(runs, options.layout.count)
                                                : std::vector<std::size_t>(runs.size(), spans_points(options) ? 1 : 0);
    if (counts.front() == 1 && runs.front().ring) {
        throw Error("one panel cannot make a ring; use a count of 2 or more");
    }
    for (std::size_t i = 0; i < runs.size() && !patterns_spans; ++i) {
        stop_if_cancelled();
        if (std::optional<FittedPanels> fitted =
                picker.has_pattern() ? fitter.patterned(runs[i], counts[i], route.for_pattern(i, runs[i], diagnostics))
                                     : fitter.picked(runs[i], counts[i], layout.panels.size())) {
            add_panels(fitter, runs[i], std::move(*fitted), layout);
        }
    }
    if (route.runs.front().ring && layout.posts.size() > 1 && layout.posts.front().distance == runs.front().from &&
        layout.posts.back().distance == runs.back().to) {
        layout.posts.pop_back();  // It repeats the first.
    }
    std::erase(layout.corner_posts, layout.posts.size());
    return layout;
}

}  // namespace splinecast
