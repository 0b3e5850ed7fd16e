#include "formats/svg/svg_pen.hpp"

#include <glm/mat2x2.hpp>
#include <glm/matrix.hpp>

#include "core/plan.hpp"
#include "core/words.hpp"
#include "formats/svg/svg_values.hpp"
#include "path/points/point_checks.hpp"

namespace splinecast {
namespace {

/// A cubic strays from an arc of this angle by 5e-10 of its radius.
constexpr double arc_step = radians(10);

/// Rounded relative coordinates bring a closed outline back just beside its start. A gap under both of these, in user
/// units and as a fraction of the outline's size, is that rounding error (a slip) and not a side, however many digits
/// the numbers have.
constexpr double slight_slip = 0.05;
constexpr double slight_slip_share = 1e-4;

/// A gap that the rounding of the numbers explains may be up to this fraction of the outline's size.
constexpr double widest_slip_share = 0.005;

/// The place value of the last digit of the numbers in path data. It goes by the median of those that have decimals,
/// since trailing zeros are left off. 1 if none has any.
double last_digit_of(std::string_view data) {
    constexpr double tenth = 0.1;
    std::vector<std::size_t> decimals;
    for (std::size_t point = data.find('.'); point != std::string_view::npos; point = data.find('.', point + 1)) {
        decimals.push_back(std::min(data.size(), data.find_first_not_of("0123456789", point + 1)) - point - 1);
    }
    if (decimals.empty()) {
        return 1;
    }
    const auto median = decimals.begin() + std::ssize(decimals) / 2;
    std::ranges::nth_element(decimals, median);
    return std::pow(tenth, static_cast<double>(*median));
}

/// Follows path data one command at a time, remembering the control point that `S` and `T` reflect.
class Follower {
public:
    Follower(std::string_view data, SvgPen& pen) : scanner_(data), pen_(pen) {}

    void follow() {
        char command = 0;
        while (!scanner_.at_end()) {
            const bool repeats = scanner_.at_number() && command != 0 && command != 'z';
            const SvgScanner before = scanner_;
            if (!repeats) {
                const char letter = scanner_.letter();
                const char next = lowercase({&letter, 1}).front();
                if (std::string_view(command == 0 ? "m" : "mlhvcsqtaz").find(next) == std::string_view::npos) {
                    before.fail_expecting(command == 0 ? "M to start the path" : "a path command");
                }
                command = next;
                relative_ = letter == next;
            }
            draw(repeats && command == 'm' ? 'l' : command);
        }
    }

private:
    Vec2 point() { return scanner_.point() + (relative_ ? pen_.place() : Vec2(0)); }

    [[nodiscard]] Vec2 reflected_after(std::string_view commands) const {
        return commands.find(previous_) == std::string_view::npos ? pen_.place() : pen_.place() * 2.0 - control_;
    }

    void draw(char command) {
        if (command == 'm') {
            pen_.move_to(point());
        } else if (command == 'l') {
            pen_.line_to(point());
        } else if (command == 'h' || command == 'v') {
            Vec2 to = pen_.place();
            double& moving = command == 'h' ? to.x : to.y;
            moving = scanner_.number() + (relative_ ? moving : 0);
            pen_.line_to(to);
        } else if (command == 'c' || command == 's') {
            const Vec2 first = command == 'c' ? point() : reflected_after("cs");
            control_ = point();
            pen_.curve_to(first, control_, point());
        } else if (command == 'q' || command == 't') {
            control_ = command == 'q' ? point() : reflected_after("qt");
            const Vec2 to = point();
            pen_.curve_to(control_ + (pen_.place() - control_) / 3.0, control_ + (to - control_) / 3.0, to);
        } else if (command == 'a') {
            const SvgPen::Arc arc{scanner_.point(), scanner_.number(), scanner_.flag(), scanner_.flag()};
            pen_.arc_to(arc, point());
        } else {
            pen_.close();
        }
        previous_ = command;
    }

    SvgScanner scanner_;
    SvgPen& pen_;
    bool relative_ = false;
    char previous_ = 'm';
    Vec2 control_{};
};

}  // namespace

Vec3 SvgPen::on_ground(const Vec2& vector, double weight) const {
    const Vec3 page = transform_ * Vec3(vector, weight);
    return {page.x, 0, page.y};
}

void SvgPen::add_span(const Vec2& out, const Vec2& in, const Vec2& point) {
    check_point_count(static_cast<double>(tally_->points += is_down_ ? 1 : 2), {});
    if (!tally_->keeps_points) {
        is_down_ = true;
        place_ = point;
        return;
    }
    if (!is_down_) {
        subpaths_.push_back({.points = {{on_ground(place_, 1)}}, .interpolation = Interpolation::linear});
        is_down_ = true;
    }
    std::vector<PathPoint>& points = subpaths_.back().points;
    if (out != Vec2(0)) {
        points.back().in = points.back().in.value_or(Vec3(0));
        points.back().out = on_ground(out, 0);
    }
    points.push_back({on_ground(point, 1)});
    if (in != Vec2(0)) {
        points.back().in = on_ground(in, 0);
        points.back().out = Vec3(0);
    }
    place_ = point;
}

void SvgPen::move_to(const Vec2& point) {
    place_ = start_ = point;
    is_down_ = false;
}

void SvgPen::line_to(const Vec2& point) {
    if (point != place_) {
        add_span(Vec2(0), Vec2(0), point);
    }
}

void SvgPen::curve_to(const Vec2& first_control, const Vec2& second_control, const Vec2& point) {
    if (point != place_ || first_control != place_ || second_control != place_) {
        add_span(first_control - place_, second_control - point, point);
    }
}

/// The arc is worked out on the unit circle that the ellipse is an image of.
void SvgPen::arc_to(const Arc& arc, const Vec2& point) {
    if (arc.radii.x == 0 || arc.radii.y == 0 || point == place_) {
        line_to(point);
        return;
    }
    const Vec2 axis(std::cos(radians(arc.rotation)), std::sin(radians(arc.rotation)));
    glm::dmat2 ellipse(axis * std::abs(arc.radii.x), quarter_turned(axis) * std::abs(arc.radii.y));
    const Vec2 half_chord = glm::inverse(ellipse) * (point - place_) / 2.0;
    constexpr double rounding = 1e-14;  // Near a half circle, the arc sine would magnify this ten million times.
    const double sine = glm::length(half_chord);
    if (!(sine > 0 && sine < infinity)) {
        line_to(point);
        return;
    }
    ellipse *= std::max(1.0, sine);  // Radii too small to reach are scaled up.
    const double small_turn = sine > 1 - rounding ? pi : 2 * std::asin(sine);
    const double turn = (arc.large ? full_turn - small_turn : small_turn) * (arc.clockwise ? 1 : -1);
    const int spans = static_cast<int>(std::ceil(std::abs(turn) / arc_step));
    const double step = turn / spans;
    const double first_heading = std::atan2(half_chord.y, half_chord.x) - turn / 2;
    const auto toward = [&](double steps) {
        return ellipse * Vec2(std::cos(first_heading + step * steps), std::sin(first_heading + step * steps));
    };
    const double handle = 4.0 / 3 * std::tan(std::abs(step) / 4);
    for (int i = 0; i < spans; ++i) {
        add_span(toward(i) * handle, toward(i + 1) * -handle,
                 i + 1 == spans ? point : place_ + toward(i + 0.5) * (2 * std::sin(std::abs(step) / 2)));
    }
}

bool SvgPen::has_slipped(const std::vector<PathPoint>& points) const {
    Box bounds;
    for (const PathPoint& point : points) {
        bounds.add(point.position);
    }
    const double gap = glm::distance(place_, start_);
    const double share = glm::distance(points.back().position, points.front().position) / glm::length(bounds.size());
    if (gap == 0 || (gap <= slight_slip && share <= slight_slip_share)) {
        return true;
    }
    // Whole numbers are as often exact as rounded, so they slip only where the outline runs on smoothly. The short end
    // of a thin shape is never a slip.
    constexpr double smooth_turn = radians(20);
    constexpr double sharpest_turn = radians(135);
    const PathPoint& last = points.back();
    const Vec3 arriving = unit_or(-last.in.value_or(Vec3(0)), last.position - points[points.size() - 2].position);
    const Vec3 leaving = unit_or(points[0].out.value_or(Vec3(0)), points[1].position - points[0].position);
    // Errors that add up at random grow as the square root of their count.
    const double rounding = last_digit_ * std::sqrt(2 * static_cast<double>(adds_up_errors_ ? points.size() : 1));
    return gap <= rounding && share <= widest_slip_share &&
           angle_between(arriving, leaving) <= (last_digit_ < 1 ? sharpest_turn : smooth_turn);
}

void SvgPen::close() {
    if (is_down_ && tally_->keeps_points) {
        std::vector<PathPoint>& points = subpaths_.back().points;
        if (has_slipped(points)) {
            points.back().position = points.front().position;
        } else {
            line_to(start_);
        }
        subpaths_.back().closed = true;
    }
    move_to(start_);
}

void SvgPen::draw(std::string_view data) {
    last_digit_ = last_digit_of(data);
    adds_up_errors_ = data.find_first_of("lhvcsqta") != std::string_view::npos;
    Follower(trim(data) == "none" ? "" : data, *this).follow();
}

}  // namespace splinecast
