// The options of `animate`: speed, orientation, frame rate and field of view.
#include "core/names.hpp"
#include "options/option_table.hpp"

namespace splinecast {

OptionGroup motion_options() {
    constexpr CommandSet animating{Command::animate};
    constexpr Range views{0, 179, true};
    return {"Moving",
            {
                {.name = "speed",
                 .type = takes::number("V", positive),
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

}  // namespace splinecast
