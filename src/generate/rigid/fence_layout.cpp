#include "generate/rigid/fence_layout.hpp"

#include <fmt/core.h>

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

}  // namespace

FenceLayout lay_out_fence(const Route& route, const Spacings& spacings, bool in_plan, const LayoutOptions& options) {
    const Line& line = route.line;
    std::vector<Interval> runs;
    for (const Interval& run : route.runs) {
        std::ranges::copy(split_run(run, line.corners(), line.length()), std::back_inserter(runs));
    }
    if (options.count == 1 && runs.front().ring) {
        throw Error("one panel cannot make a ring; use a count of 2 or more");
    }
    const std::vector<std::size_t> counts =
        options.count > 0 ? share_count(runs, options.count) : std::vector<std::size_t>();
    FenceLayout layout;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Spacings own = [&, first = layout.panels.size()](std::size_t panel) { return spacings(first + panel); };
        const Chords chords(line.curve(), runs[i], own, in_plan);
        Chords::Division fitted =
            counts.empty() ? fit_run(chords, own, options.fit) : chords.divide(counts[i], infinity);
        const bool stretches = !counts.empty() || options.fit == Fit::stretch;
        layout.runs.push_back(
            {runs[i], stretches ? glm::distance(fitted.posts[0].position, fitted.posts[1].position) / own(0) : 1,
             fitted.even ? std::nullopt : std::optional(uneven_stretch(fitted.posts, own))});
        if (in_plan) {
            raise_posts(line, runs[i], fitted.posts);
        }
        append_run(line, runs[i], fitted.posts, layout);
    }
    if (route.runs.front().ring && layout.posts.size() > 1 && layout.posts.back().distance == runs.back().to) {
        layout.posts.pop_back();
    }
    std::erase(layout.corner_posts, layout.posts.size());
    return layout;
}

}  // namespace splinecast
