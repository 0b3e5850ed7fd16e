// The options of supports, of wires, and of scattering.
#include "options/option_table.hpp"
#include "options/profile_option.hpp"

namespace splinecast {
namespace {

void set_band(Settings& settings, const Value& value) {
    if (value.numbers[0] >= value.numbers[1]) {
        throw Error("the band has no width; give NEAR,FAR with FAR the greater");
    }
    settings.band = value.pair();
}

}  // namespace

OptionGroup support_options() {
    constexpr CommandSet placing{Command::place};
    return {"Supports",
            {
                {.name = "reach",
                 .commands = placing,
                 .help = "Stand each prop plumb, and stretch it from the line down to the ground",
                 .apply = [](Settings& s, const Value&) { s.reaches = true; }},
                {.name = "foot",
                 .type = takes::mesh("MESH"),
                 .commands = placing,
                 .help = "A rigid footing for each, on the ground",
                 .apply = [](Settings& s, const Value& v) { s.foot = v; }},
                {.name = "avoid",
                 .type = takes::numbers("W,H", 2, 2, positive),
                 .commands = placing,
                 .help = "Leave out any that would pierce this envelope on the path beneath",
                 .apply = [](Settings& s, const Value& v) { s.avoid = v.pair(); }},
            }};
}

OptionGroup wire_options() {
    constexpr CommandSet fencing{Command::fence};
    return {"Wires",
            {
                {.name = "wire",
                 .type = takes::numbers("X,Y", 2, 2),
                 .commands = fencing,
                 .help = "Hang a wire from this place in each post's frame to the next",
                 .apply = [](Settings& s, const Value& v) { s.wires.places.push_back(v.pair()); },
                 .repeats = true},
                {.name = "sag",
                 .type = takes::number("M", not_negative),
                 .commands = fencing,
                 .help = "How far it hangs below the middle of its ends",
                 .apply = [](Settings& s, const Value& v) { s.wires.sag = v.number(); },
                 .fallback = "0"},
                {.name = "wire-radius",
                 .type = takes::number("M", positive),
                 .commands = fencing,
                 .help = "Half its thickness",
                 .apply = [](Settings& s, const Value& v) { s.wires.radius = v.number(); },
                 .fallback = "0.01"},
                {.name = "wire-color",
                 .type = takes::text("#RRGGBB"),
                 .commands = fencing,
                 .help = "Its colour",
                 .apply = [](Settings& s, const Value& v) { s.wire_color = parse_color(v.text); },
                 .fallback = "#333333"},
                {.name = "posts-at-points",
                 .commands = fencing,
                 .help = "Put posts on the path's own points, and between them only by --spacing or --count",
                 .apply = [](Settings& s, const Value&) { s.posts_at_points = true; }},
            }};
}

OptionGroup scatter_options() {
    constexpr CommandSet scattering{Command::scatter};
    constexpr Range slopes{0, 90};
    return {"Scattering",
            {
                {.name = "band",
                 .type = takes::numbers("NEAR,FAR", 2, 2, not_negative),
                 .commands = scattering,
                 .help = "Keep props this far from the nearest edge of any path",
                 .apply = set_band},
                {.name = "inside",
                 .commands = scattering,
                 .help = "Fill a closed path instead",
                 .apply = [](Settings& s, const Value&) { s.inside = true; }},
                {.name = "max-slope",
                 .type = takes::number("DEG", slopes),
                 .commands = scattering,
                 .help = "Keep them off steeper ground",
                 .apply = [](Settings& s, const Value& v) { s.max_slope = v.number(); }},
            }};
}

}  // namespace splinecast
