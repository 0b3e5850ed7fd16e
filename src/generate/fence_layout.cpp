#include "generate/fence_layout.hpp"

#include <algorithm>
#include <queue>
#include <utility>

#include <fmt/core.h>

#include "core/limits.hpp"

namespace splinecast {
namespace {

/// Metres. A remainder this short is no panel.
constexpr double least_remainder = 1e-6;

/// A run that ends where it starts needs this many panels to enclose anything.
constexpr std::size_t fewest_in_loop = 3;

struct RunPosts {
    std::vector<Post> posts;  // From the run's start. Each but the last starts a panel.
    double chord = 0;
    bool even = true;
};

/// Each run gets one panel, and each further panel goes to the run whose panels are longest.
std::vector<std::size_t> share_count(const std::vector<Run>& runs, std::size_t count) {
    const std::size_t fewest = runs.front().ring ? 2 : runs.size();
    if (count < fewest) {
        throw Error(
            fmt::format("a count of {} is too few: this path needs a panel between each two corners, and two to "
                        "make a ring; use {} or more",
                        count, fewest));
    }
    std::vector<std::size_t> counts(runs.size(), 1);
    std::priority_queue<std::pair<double, std::size_t>> longest;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        longest.emplace(runs[i].length(), i);
    }
    for (std::size_t given = runs.size(); given < count; ++given) {
        const std::size_t run = longest.top().second;
        longest.pop();
        longest.emplace(runs[run].length() / static_cast<double>(++counts[run]), run);
    }
    return counts;
}

RunPosts divide_evenly(const Chords& chords, std::size_t count, double guess) {
    Chords::Division division = chords.divide(count, guess);
    const double chord = glm::distance(division.posts[0].position, division.posts[1].position);
    return {std::move(division.posts), chord, division.even};
}

RunPosts fit_run(const Chords& chords, double spacing, Fit fit) {
    std::vector<Post> posts = chords.march(spacing);
    const auto whole_panels = static_cast<double>(posts.size() - 1);
    const double remainder = glm::distance(posts.back().position, chords.end().position);
    const double exact = whole_panels + remainder / spacing;
    const double slack = least_remainder + exact * spacing * piece_length_noise;
    if (fit == Fit::stretch) {
        const bool loops = same_place(chords.start().position, chords.end().position);
        const std::size_t count = std::max(loops ? fewest_in_loop : 1, static_cast<std::size_t>(std::llround(exact)));
        const double guess = exact > 0 ? spacing * exact / static_cast<double>(count) : spacing;
        posts = {};
        return divide_evenly(chords, count, guess);
    }
    if (remainder <= slack && whole_panels > 0) {
        posts.back() = chords.end();
    } else if (remainder > slack && (fit == Fit::cut || spacing - remainder <= slack)) {
        posts.push_back(chords.end());
    }
    return {std::move(posts), whole_panels > 0 ? spacing : 0};
}

/// A run that reached its end has left a post there, which the next run shares.
void append_run(const Run& run, const RunPosts& fitted, FenceLayout& layout) {
    if (!layout.posts.empty() && layout.posts.back().distance == run.from) {
        layout.posts.pop_back();
    }
    for (std::size_t i = 0; i + 1 < fitted.posts.size(); ++i) {
        layout.panels.push_back(layout.posts.size() + i);
    }
    layout.posts.insert(layout.posts.end(), fitted.posts.begin(), fitted.posts.end());
    layout.runs.push_back({run, fitted.chord, fitted.even});
}

}  // namespace

FenceLayout lay_out_fence(const Spline& line, double spacing, const LayoutOptions& options) {
    const std::vector<Run> runs = split_run({0, line.length(), line.closed()}, line.corners(), line.length());
    const double panels = options.count > 0 ? static_cast<double>(options.count) : std::floor(line.length() / spacing);
    check_piece_count(2 * std::max(panels, static_cast<double>(runs.size())), "posts and panels",
                      "use a larger spacing or a shorter path");
    const std::vector<std::size_t> counts =
        options.count > 0 ? share_count(runs, options.count) : std::vector<std::size_t>();

    FenceLayout layout;
    for (std::size_t i = 0; i < runs.size(); ++i) {
        const Chords chords(line.curve(), runs[i]);
        append_run(runs[i],
                   counts.empty() ? fit_run(chords, spacing, options.fit) : divide_evenly(chords, counts[i], infinity),
                   layout);
    }
    if (line.closed() && layout.posts.size() > 1 && layout.posts.back().distance == runs.back().to) {
        layout.posts.pop_back();
    }
    return layout;
}

}  // namespace splinecast
