// The options for paths that meet.
#include "options/option_table.hpp"
#include "options/profile_option.hpp"

namespace splinecast {

OptionGroup joining_options() {
    constexpr CommandSet joining = every_job.without({Command::edit});
    constexpr Range snaps{0, 100};
    return {"Joining paths",
            {
                {.name = "join",
                 .commands = joining,
                 .help = "Make one path of those that meet end to end, with no third there",
                 .apply = [](Settings& s, const Value&) { s.path.join = true; }},
                {.name = "junctions",
                 .commands = joining,
                 .help = "Join, and make a junction wherever paths meet",
                 .apply = [](Settings& s, const Value&) { s.path.join = s.has_junctions = true; }},
                {.name = "snap",
                 .type = takes::number("M", snaps),
                 .commands = joining,
                 .help = "A path that ends this near to another meets it",
                 .apply = [](Settings& s, const Value& v) { s.path.snap = v.number(); },
                 .fallback = "0.5"},
            }};
}

OptionGroup junction_options() {
    constexpr CommandSet paving{Command::sweep, Command::extrude};
    constexpr Range radii{0, 1000};
    return {"Junctions",
            {
                {.name = "corner-radius",
                 .type = takes::number("M", radii),
                 .commands = every_job.without({Command::edit}),
                 .help = "The radius of the kerb between two arms, where there is room",
                 .apply = [](Settings& s, const Value& v) { s.corner_radius = v.number(); },
                 .fallback = "4"},
                {.name = "junction-color",
                 .type = takes::text("#RRGGBB"),
                 .commands = paving,
                 .help = "The colour of what --fit-width fills a junction with, if not the road's",
                 .apply = [](Settings& s, const Value& v) { s.junction_color = parse_color(v.text); }},
                {.name = "junction-texture",
                 .type = takes::file("IMAGE"),
                 .commands = paving,
                 .help = "An image that is repeated over each junction",
                 .apply = [](Settings& s, const Value& v) { s.junction_texture = v.file(); }},
            }};
}

}  // namespace splinecast
