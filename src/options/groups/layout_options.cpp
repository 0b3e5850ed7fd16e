// The options that choose the line and its runs, and lay pieces out along them.
#include "core/names.hpp"
#include "layout/rules/rule.hpp"
#include "options/option_table.hpp"
#include "path/spline/properties.hpp"

namespace splinecast {
namespace {

void set_offset(Settings& settings, const Value& value) {
    settings.layout.offset = {value.number(), value.numbers.size() == 2 ? value.numbers[1] : 0};
}

void add_offset_key(Settings& settings, const Value& value) {
    settings.layout.rules.offsets.push_back(
        {value.distance(), {value.numbers[1], value.numbers.size() == 3 ? value.numbers[2] : 0}});
}

void add_path_filter(Settings& settings, const Value& value) {
    static_cast<void>(PropertyFilter(value.text));
    settings.layout.rules.only_on.push_back(value.text);
}

void set_rule(Settings& settings, const Value& value) {
    static_cast<void>(parse_rule(value.text));
    settings.layout.rules.where = value.text;
}

}  // namespace

OptionGroup line_options() {
    return {"Choosing the line",
            {
                {.name = "side",
                 .type = takes::choice(names::sides),
                 .commands = in_runs,
                 .help = "Follow that edge of the path's width",
                 .apply = [](Settings& s, const Value& v) { s.layout.side = v.as<Side>(); },
                 .fallback = "none"},
                {.name = "offset",
                 .type = takes::numbers("X[,Y]", 1, 2),
                 .commands = on_a_line,
                 .help = "Follow a line X to the left, or outward from a side, and Y above",
                 .apply = set_offset,
                 .fallback = "0"},
                {.name = "offset-at",
                 .type = takes::distances("DISTANCE:X[,Y]", 1, 2, 3),
                 .commands = on_a_line,
                 .help = "Add this to the offset there, easing from one such distance to the next",
                 .apply = add_offset_key,
                 .repeats = true},
            }};
}

OptionGroup run_options() {
    return {"Choosing the runs",
            {
                {.name = "from",
                 .type = takes::distance("S"),
                 .commands = on_a_line | in_runs,
                 .help = "Start at this distance: metres, or NAME[.end][+D] of a point or a piece",
                 .apply = [](Settings& s, const Value& v) { s.layout.rules.from = v.distance(); },
                 .fallback = "0"},
                {.name = "to",
                 .type = takes::distance("S"),
                 .commands = on_a_line | in_runs,
                 .help = "End at this distance, which on a closed path may be past the start",
                 .apply = [](Settings& s, const Value& v) { s.layout.rules.to = v.distance(); }},
                {.name = "gap",
                 .type = takes::stretch,
                 .commands = in_runs,
                 .help = "Leave this stretch empty",
                 .apply = [](Settings& s, const Value& v) { s.layout.rules.gaps.push_back(v.stretch()); },
                 .repeats = true},
                {.name = "only",
                 .type = takes::stretch,
                 .commands = in_runs,
                 .help = "Fill only such stretches",
                 .apply = [](Settings& s, const Value& v) { s.layout.rules.only.push_back(v.stretch()); },
                 .repeats = true},
                {.name = "only-on",
                 .type = takes::text("FILTER"),
                 .commands = in_runs,
                 .help = "Fill only those of the selected paths that pass this, which is written as --filter is",
                 .apply = add_path_filter,
                 .repeats = true},
                {.name = "where",
                 .type = takes::text("EXPR"),
                 .commands = in_runs,
                 .help = "Fill only where a condition holds, of distance, x, y, z, width, radius, turn, grade, bank, "
                         "inside, outside, height, drop, bridge and tunnel",
                 .apply = set_rule},
                {.name = "min-run",
                 .type = takes::number("M", not_negative),
                 .commands = in_runs,
                 .help = "Drop the stretches of --where that are shorter",
                 .apply = [](Settings& s, const Value& v) { s.layout.rules.min_run = v.number(); },
                 .fallback = "0"},
                {.name = "pad",
                 .type = takes::number("M", not_negative),
                 .commands = in_runs,
                 .help = "Then lengthen the rest by this at each end",
                 .apply = [](Settings& s, const Value& v) { s.layout.rules.pad = v.number(); },
                 .fallback = "0"},
            }};
}

OptionGroup layout_options() {
    return {"Laying out",
            {
                {.name = "fit",
                 .type = takes::choice(names::fits),
                 .commands = laying_out,
                 .help = "Stretch the pieces to fit, cut the last, or leave the rest empty",
                 .apply = [](Settings& s, const Value& v) { s.layout.fit = v.as<Fit>(); },
                 .fallback = "stretch"},
                {.name = "count",
                 .type = takes::whole(1),
                 .commands = laying_out,
                 .help = "Exactly so many pieces along each line",
                 .apply = [](Settings& s, const Value& v) { s.layout.count = v.as<std::size_t>(); }},
                {.name = "spacing",
                 .type = takes::number("D", positive),
                 .commands = with_props | CommandSet{Command::fence},
                 .help = "Metres between props, or between posts if not the panel's length",
                 .apply = [](Settings& s, const Value& v) { s.spacing = v.number(); },
                 .required = {Command::scatter}},
                {.name = "at",
                 .type = takes::distance("S"),
                 .commands = {Command::place},
                 .help = "Put one prop at this distance on the path",
                 .apply = [](Settings& s, const Value& v) { s.at.push_back(v.distance()); },
                 .repeats = true},
                {.name = "upright",
                 .commands = on_a_line,
                 .help = "Keep +Y vertical on slopes and banks",
                 .apply = [](Settings& s, const Value&) { s.layout.upright = true; }},
                {.name = "slope",
                 .type = takes::choice(names::slopes),
                 .commands = {Command::fence},
                 .help = "On a hill, aim each panel, shear it, or keep it level",
                 .apply = [](Settings& s, const Value& v) { s.slope = v.as<Slope>(); },
                 .fallback = "tilt"},
                {.name = "step",
                 .type = takes::number("D", positive),
                 .commands = {Command::sample},
                 .help = "Metres between rows",
                 .apply = [](Settings& s, const Value& v) { s.step = v.number(); },
                 .required = {Command::sample}},
                {.name = "measures",
                 .commands = {Command::sample, Command::animate},
                 .help = "Add columns: turn, grade, bank, width and height; or a ride's speed, g_up and g_left",
                 .apply = [](Settings& s, const Value&) { s.motion.measures = true; }},
            }};
}

}  // namespace splinecast
