#include "generate/motion/coasting.hpp"

#include "core/distinct.hpp"
#include "core/limits.hpp"
#include "core/parallel.hpp"
#include "path/curve/stretches.hpp"
#include "path/spline/distances.hpp"

namespace splinecast {
namespace {

/// Metres. Over a step the acceleration is taken as even. Steps grow where they would be too many.
constexpr double usual_step = 0.1;
constexpr double most_steps = 2e6;
constexpr double most_heights = 2e7;

/// Metres a second. A slower train has stopped, though only rounding may keep it from rest.
constexpr double crawl = 1e-4;

/// The stretches of the run on which the first car is while any car is on the lift.
std::vector<Interval> stretches_of(const Lift& lift, const Track& track, double train_length) {
    const Line& line = track.line;
    const Interval given = checked_stretch(line.path(), lift.stretch, "--lift");
    const Interval own{line.line_distance(given.from), line.line_distance(given.to) + train_length};
    std::vector<Interval> stretches;
    for (int lap = line.closed() ? -2 : 0; lap <= (line.closed() ? 1 : 0); ++lap) {
        if (const Interval part{std::max(track.run.from, own.from + lap * line.length()),
                                std::min(track.run.to, own.to + lap * line.length())};
            part.length() > 0) {
            stretches.push_back(part);
        }
    }
    return stretches;
}

}  // namespace

Coasting::Coasting(const Track& track, const AnimateOptions& options, double car_spacing)
    : track_(&track), cars_(options.cars), car_spacing_(car_spacing), friction_(options.friction) {
    lay_marks(options.lifts);
    marks_.front().speed = options.speed;
    run_through_marks();
}

double Coasting::mean_height(double distance) const {
    const Curve& curve = track_->line.curve();
    double sum = 0;
    for (std::size_t car = 0; car < cars_; ++car) {
        const double own = distance - static_cast<double>(car) * car_spacing_;
        sum += own < 0 && !curve.closed() ? track_->line.at(own).position.y : curve.position(curve.locate(own)).y;
    }
    return sum / static_cast<double>(cars_);
}

double Coasting::free_squared_speed(const Mark& from, double distance, double height) const {
    return from.speed * from.speed -
           2 * standard_gravity * (height - from.height + friction_ * (distance - from.distance));
}

void Coasting::lay_marks(const std::vector<Lift>& lifts) {
    const Interval& run = track_->run;
    const double steps =
        std::ceil(std::min({run.length() / usual_step, most_steps, most_heights / static_cast<double>(cars_)}));
    std::vector<double> distances;
    for (int step = 0; step <= steps; ++step) {
        distances.push_back(std::lerp(run.from, run.to, step / steps));
    }
    append_step_distances(track_->line, run.from, run.to, distances);
    std::vector<std::pair<Interval, double>> lifted;
    for (const Lift& lift : lifts) {
        check_finite("a lift's speed", {lift.speed});
        for (const Interval& stretch : stretches_of(lift, *track_, static_cast<double>(cars_ - 1) * car_spacing_)) {
            lifted.emplace_back(stretch, lift.speed);
            distances.insert(distances.end(), {stretch.from, stretch.to});
        }
    }
    std::ranges::sort(distances);
    drop_repeats(distances, [](double a, double b) { return std::abs(b - a) < shortest_run; });
    distances.resize(std::max<std::size_t>(2, distances.size()));
    distances.back() = run.to;
    marks_.resize(distances.size());
    parallel_for(marks_.size(), [&](std::size_t i) { marks_[i] = {distances[i], mean_height(distances[i])}; });
    for (const auto& [stretch, speed] : lifted) {
        for (auto mark = std::ranges::lower_bound(marks_, stretch.from - shortest_run, {}, &Mark::distance);
             mark != marks_.end() && mark->distance < stretch.to - shortest_run; ++mark) {
            mark->least_speed = std::max(mark->least_speed, speed);
        }
    }
}

void Coasting::run_through_marks() {
    for (std::size_t i = 0; i + 1 < marks_.size(); ++i) {
        Mark& mark = marks_[i];
        Mark& next = marks_[i + 1];
        mark.speed = std::max(mark.speed, mark.least_speed);
        const double squared = free_squared_speed(mark, next.distance, next.height);
        next.speed = std::max(mark.least_speed, std::sqrt(std::max(0.0, squared)));
        if (next.speed < crawl) {
            const double share =
                mark.speed < crawl ? 0 : std::min(1.0, mark.speed * mark.speed / (mark.speed * mark.speed - squared));
            next = {std::lerp(mark.distance, next.distance, share), std::lerp(mark.height, next.height, share)};
            next.time = mark.time + (share == 0 ? 0 : 2 * (next.distance - mark.distance) / mark.speed);
            marks_.resize(i + (share == 0 ? 1 : 2));
            return;
        }
        next.time = mark.time + 2 * (next.distance - mark.distance) / (mark.speed + next.speed);
    }
}

Progression Coasting::at(double time) const {
    const auto next = std::ranges::upper_bound(marks_.begin() + 1, marks_.end() - 1, time, {}, &Mark::time);
    const Mark& mark = *(next - 1);
    const double step = next->distance - mark.distance;
    const double span = next->time - mark.time;
    const double since = std::min(time - mark.time, span);
    const double acceleration = span > 0 ? 2 * (step / span - mark.speed) / span : 0;
    const double distance =
        time >= duration() ? end() : mark.distance + since * (mark.speed + acceleration * since / 2);
    const double squared = free_squared_speed(mark, distance, mean_height(distance));
    const bool has_stopped = time >= duration() && stalls();
    return {distance, has_stopped ? 0 : std::max(mark.least_speed, std::sqrt(std::max(0.0, squared))), acceleration};
}

}  // namespace splinecast
