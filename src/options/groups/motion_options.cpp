// The options of `animate`: speed, orientation, frame rate and field of view; gravity and trains.
#include "core/names.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

constexpr CommandSet animating{Command::animate};

void set_target(Settings& settings, const Value& value) {
    const auto is_number = [](std::string_view part) { return parse_number(trim(part)).has_value(); };
    if (const std::vector<std::string_view> parts = split(value.text, ',');
        parts.size() > 1 && std::ranges::all_of(parts, is_number)) {
        settings.motion.look_at = parse_value(takes::numbers("X,Y,Z", 3, 3), value.text).vector();
    } else {
        settings.followed_layer = value.text;
    }
}

void add_lift(Settings& settings, const Value& value) {
    if (value.numbers[2] <= 0) {
        throw Error("the lift has no speed; give FROM,TO,V with V above 0");
    }
    settings.motion.lifts.push_back({value.stretch(), value.numbers[2]});
}

}  // namespace

OptionGroup motion_options() {
    constexpr Range views{0, 179, true};
    return {"Moving",
            {
                {.name = "speed",
                 .type = takes::number("V", not_negative),
                 .commands = animating,
                 .help = "Ride the path at V m/s, in place of its points' times",
                 .apply = [](Settings& s, const Value& v) { s.motion.speed = v.number(); }},
                {.name = "duration",
                 .type = takes::number("T", positive),
                 .commands = animating,
                 .help = "Ride all of it in T seconds",
                 .apply = [](Settings& s, const Value& v) { s.motion.duration = v.number(); }},
                {.name = "orientation",
                 .type = takes::choice(names::aimings),
                 .commands = animating,
                 .help = "Between keys, interpolate rotations, or the eye, its target and its up",
                 .apply = [](Settings& s, const Value& v) { s.motion.aiming = v.as<Aiming>(); },
                 .fallback = "quaternion"},
                {.name = "look-at",
                 .type = takes::name_or_point("LAYER|X,Y,Z"),
                 .commands = animating,
                 .help = "Aim at this point, or at what another layer of the scene moves",
                 .apply = set_target},
                {.name = "fps",
                 .type = takes::number("N", positive),
                 .commands = animating,
                 .help = "Frames a second",
                 .apply = [](Settings& s, const Value& v) { s.motion.fps = v.number(); },
                 .fallback = "30"},
                {.name = "fov",
                 .type = takes::number("DEG", views),
                 .commands = animating,
                 .help = "The camera's view from top to bottom",
                 .apply = [](Settings& s, const Value& v) { s.motion.fov = v.number(); },
                 .fallback = "50"},
            }};
}

OptionGroup train_options() {
    return {"Gravity and trains",
            {
                {.name = "gravity",
                 .commands = animating,
                 .help = "Start at --speed, or from rest, and let the hills set the speed",
                 .apply = [](Settings& s, const Value&) { s.motion.gravity = true; }},
                {.name = "friction",
                 .type = takes::number("MU", not_negative),
                 .commands = animating,
                 .help = "Lose the energy of MU metres of height in each metre",
                 .apply = [](Settings& s, const Value& v) { s.motion.friction = v.number(); },
                 .fallback = "0"},
                {.name = "lift",
                 .type = takes::distances("FROM,TO,V", 2, 3, 3),
                 .commands = animating,
                 .help = "Keep the speed at V or more on this stretch",
                 .apply = add_lift,
                 .repeats = true},
                {.name = "cars",
                 .type = takes::whole(1, limits::cars),
                 .commands = animating,
                 .help = "Ride as a train of so many, whose mean height sets the speed",
                 .apply = [](Settings& s, const Value& v) { s.motion.cars = v.as<std::size_t>(); },
                 .fallback = "1"},
                {.name = "car-spacing",
                 .type = takes::number("D", positive),
                 .commands = animating,
                 .help = "Metres from each car to the next, if not the mesh's length",
                 .apply = [](Settings& s, const Value& v) { s.motion.car_spacing = v.number(); }},
            }};
}

}  // namespace splinecast
