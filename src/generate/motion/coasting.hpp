// The speed of a train under gravity. It comes from energy, and not from stepping forces, so it does not drift: only
// the time is integrated.
#pragma once

#include "generate/motion/motion.hpp"

namespace splinecast {

/// Where a ride's first car is, and how it is moving along its line.
struct Progression {
    double distance = 0;
    double speed = 0;
    double acceleration = 0;
};

class Coasting {
public:
    /// The track must outlive this object. `car_spacing` replaces that of the options.
    Coasting(const Track& track, const AnimateOptions& options, double car_spacing);

    /// 0 if the train never moves.
    [[nodiscard]] double duration() const { return marks_.back().time; }
    /// Where the first car ends, which is short of the run's end if the train stalls.
    [[nodiscard]] double end() const { return marks_.back().distance; }
    [[nodiscard]] bool stalls() const { return end() < track_->run.to; }

    [[nodiscard]] Progression at(double time) const;

private:
    /// The state at the start of a short step.
    struct Mark {
        double distance = 0;
        double height = 0;  // The mean of the cars'.
        double speed = 0;
        double least_speed = 0;  // Of the lifts on this step.
        double time = 0;
    };

    [[nodiscard]] double mean_height(double distance) const;
    [[nodiscard]] double free_squared_speed(const Mark& from, double distance, double height) const;
    void lay_marks(const std::vector<Lift>& lifts);
    void run_through_marks();

    const Track* track_;
    std::size_t cars_;
    double car_spacing_;
    double friction_;
    std::vector<Mark> marks_;
};

}  // namespace splinecast
