// Equal chords are found by marching with a trial chord, and correcting it until the last post lands on the end. At a
// hairpin the march can jump past the end however the chord is tuned. Newton's method on all the posts at once has no
// such jump, so it comes second.
#include "generate/rigid/chords.hpp"

#include <algorithm>
#include <utility>

#include "path/points/knots.hpp"

namespace splinecast {
namespace {

/// Metres: a tenth of the accuracy that chords are given to.
constexpr double chord_accuracy = 1e-7;

/// Metres. The search goes on to this while it still gains, so that ordinary results are clean.
constexpr double clean_landing = 1e-10;

/// The shortest chord that counts as a solution, as a fraction of the mean arc length between posts.
constexpr double least_ring_share = 1.0 / 3;
constexpr double least_open_share = 1e-3;

constexpr int most_marches = 16;
constexpr int most_newton_steps = 100;

/// Where the line heads away from the last post at less than this cosine, Newton's step could leap over the answer.
constexpr double least_slope = 0.25;

/// The least step taken instead, as a fraction of the chord, so that a line that circles the post is not crawled along.
constexpr double least_stride = 0.01;

}  // namespace

Chords::Chords(const Curve& curve, const Interval& run, Spacings spacings, bool in_plan)
    : curve_(&curve), spacings_(std::move(spacings)), kept_axes_(1, in_plan ? 0 : 1, 1) {
    const CurvePlace last = curve.locate(run.to, Approach::arriving);
    start_ = {run.from, curve.position(curve.locate(run.from)) * kept_axes_};
    end_ = {run.to, curve.position(last) * kept_axes_};
    end_tangent_ = unit_or(curve.tangent(last) * kept_axes_, z_axis);
    rounding_ = 4 * std::numeric_limits<double>::epsilon() * (glm::length(start_.position) + curve.length());
}

/// The range of the chords' ratios to their spacings, times the first spacing to give metres.
double Chords::chord_spread(const std::vector<Post>& posts) const {
    double least = infinity;
    double most = 0;
    for (std::size_t i = 0; i + 1 < posts.size(); ++i) {
        const double factor = glm::distance(posts[i].position, posts[i + 1].position) / spacings_(i);
        least = std::min(least, factor);
        most = std::max(most, factor);
    }
    return (most - least) * spacings_(0);
}

Chords::Probe Chords::probe(double distance) const {
    if (distance >= end_.distance) {
        return {end_.position + end_tangent_ * (distance - end_.distance), end_tangent_};
    }
    const CurvePlace place = curve_->locate(distance);
    return {curve_->position(place) * kept_axes_, curve_->tangent(place) * kept_axes_};
}

Post Chords::next_post(const Post& from, double chord) const {
    double low = from.distance;
    double high = infinity;
    double distance = from.distance + chord;  // No chord is longer than its arc, so the post is no nearer than this.
    while (true) {
        const Probe at = probe(distance);
        const double reached = glm::distance(at.position, from.position);
        const double shortfall = chord - reached;
        (shortfall > 0 ? low : high) = distance;
        if (std::abs(shortfall) <= rounding_ || high - low <= rounding_ * 2) {
            return {distance, at.position};
        }
        const double slope = reached > 0 ? glm::dot(at.position - from.position, at.tangent) / reached : 0;
        const double newton = distance + shortfall / slope;
        if (slope > least_slope && newton > low && newton < high) {
            distance = newton;
        } else {
            distance = high < infinity ? (low + high) / 2 : distance + std::max(shortfall, least_stride * chord);
        }
        if (distance <= low || distance >= high) {
            return {distance, probe(distance).position};  // No double lies between `low` and `high`.
        }
    }
}

std::vector<Post> Chords::march() const {
    std::vector<Post> posts{start_};
    for (Post post = next_post(start_, spacings_(0)); post.distance <= end_.distance;
         post = next_post(post, spacings_(posts.size() - 1))) {
        posts.push_back(post);
    }
    return posts;
}

std::vector<Post> Chords::march_count(std::size_t count, double factor) const {
    std::vector<Post> posts{start_};
    posts.reserve(count + 1);
    while (posts.size() <= count) {
        posts.push_back(next_post(posts.back(), factor * spacings_(posts.size() - 1)));
    }
    return posts;
}

/// Scales the posts' distances so that the last is at the run's end.
std::vector<Post> Chords::spread(std::vector<Post> posts) const {
    const double factor = (end_.distance - start_.distance) / (posts.back().distance - start_.distance);
    for (Post& post : posts) {
        post.distance = start_.distance + (post.distance - start_.distance) * factor;
        post.position = probe(post.distance).position;
    }
    posts.back() = end_;
    return posts;
}

Chords::Division Chords::divide(std::size_t count, double guess) const {
    if (count == 1) {
        return {{start_, end_}};
    }
    const auto pieces = static_cast<double>(count);
    double total = 0;
    for (std::size_t i = 0; i < count; ++i) {
        total += spacings_(i);
    }
    const double arc = (end_.distance - start_.distance) / total;
    double low = 0;
    double high = arc;
    double factor = std::min(guess, arc);
    std::pair<double, double> previous{0, start_.distance - end_.distance};  // A factor, and how far it overshot.
    std::vector<Post> best;
    double best_miss = infinity;
    for (int i = 0; i < most_marches && best_miss > clean_landing + pieces * rounding_; ++i) {
        std::vector<Post> posts = march_count(count, factor);
        const double overshoot = posts.back().distance - end_.distance;
        if (std::abs(overshoot) < best_miss) {
            best_miss = std::abs(overshoot);
            best = std::move(posts);
        }
        (overshoot < 0 ? low : high) = factor;
        const double secant = factor - overshoot * (factor - previous.first) / (overshoot - previous.second);
        previous = {factor, overshoot};
        factor = secant > low && secant <= high ? secant : (low + high) / 2;
    }
    // A ring also has equal chords that huddle round its start, or have no length at all, and a thin one has some that
    // skip its tips.
    const double least_chord =
        spacings_(0) * arc * (same_place(start_.position, end_.position) ? least_ring_share : least_open_share);
    const auto is_spread_out = [&](const std::vector<Post>& posts) {
        return glm::distance(posts[0].position, posts[1].position) > least_chord && !cuts_across(posts);
    };
    Division division{spread(std::move(best))};
    if (chord_spread(division.posts) <= chord_accuracy + rounding_ && is_spread_out(division.posts)) {
        return division;
    }
    std::vector<Post> by_arc(count + 1, start_);
    for (std::size_t i = 0; i < count; ++i) {
        by_arc[i + 1].distance = by_arc[i].distance + spacings_(i) * arc;
    }
    by_arc = spread(std::move(by_arc));
    for (std::vector<Post> posts : {division.posts, by_arc}) {
        if (relax(posts) && is_spread_out(posts)) {
            return {std::move(posts)};
        }
    }
    return {is_spread_out(division.posts) ? std::move(division.posts) : std::move(by_arc), false};
}

/// Whether the line between any two posts goes further from both than they are from each other.
bool Chords::cuts_across(const std::vector<Post>& posts) const {
    for (std::size_t i = 0; i + 1 < posts.size(); ++i) {
        const double chord = glm::distance(posts[i].position, posts[i + 1].position);
        const double stride = least_stride * (posts[i + 1].distance - posts[i].distance);
        // No chord is longer than its arc, so each step may be as long as the room to spare.
        for (double distance = posts[i].distance + chord; stride > 0 && distance < posts[i + 1].distance - chord;) {
            const Vec3 place = probe(distance).position;
            const double spare =
                chord - std::min(glm::distance(place, posts[i].position), glm::distance(place, posts[i + 1].position));
            if (spare < -chord_accuracy) {
                return true;
            }
            distance += std::max(spare, stride);
        }
    }
    return false;
}

/// To first order, each post's move follows from the one before it and the common factor, which is then chosen so that
/// the last post does not move.
std::vector<double> Chords::newton_moves(const std::vector<Post>& posts) const {
    const double trial = glm::distance(posts[0].position, posts[1].position) / spacings_(0);
    std::vector<double> moves{0};
    std::vector<double> per_factor{0};
    for (std::size_t i = 0; i + 1 < posts.size(); ++i) {
        const Vec3 chord = posts[i + 1].position - posts[i].position;
        const double length = glm::length(chord);
        const double behind = glm::dot(chord, probe(posts[i].distance).tangent) / length;
        const double ahead = glm::dot(chord, probe(posts[i + 1].distance).tangent) / length;
        moves.push_back((trial * spacings_(i) - length + behind * moves.back()) / ahead);
        per_factor.push_back((spacings_(i) + behind * per_factor.back()) / ahead);
    }
    const double change = -moves.back() / per_factor.back();
    for (std::size_t i = 0; i < moves.size(); ++i) {
        moves[i] += per_factor[i] * change;
    }
    return moves;
}

bool Chords::relax(std::vector<Post>& posts) const {
    for (int step = 0; step < most_newton_steps; ++step) {
        if (chord_spread(posts) <= chord_accuracy / 4 + rounding_) {
            return true;
        }
        const std::vector<double> moves = newton_moves(posts);
        double damping = 1;  // No gap changes by more than half, so the posts stay in order.
        for (std::size_t i = 0; i + 1 < posts.size(); ++i) {
            if (!std::isfinite(moves[i + 1])) {
                return false;
            }
            damping = std::min(damping,
                               (posts[i + 1].distance - posts[i].distance) / (2 * std::abs(moves[i + 1] - moves[i])));
        }
        for (std::size_t i = 1; i + 1 < posts.size(); ++i) {
            posts[i].distance += damping * moves[i];
            posts[i].position = probe(posts[i].distance).position;
        }
    }
    return false;
}

}  // namespace splinecast
