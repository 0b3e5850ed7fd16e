// The options that choose the line and its runs, and lay pieces out along them.
#include "core/names.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

void set_offset(Settings& settings, const Value& value) {
    settings.layout.offset = {value.number(), value.numbers.size() == 2 ? value.numbers[1] : 0};
}

void add_gap(Settings& settings, const Value& value) {
    settings.layout.gaps.push_back({value.numbers[0], value.numbers[1]});
}

}  // namespace

OptionGroup line_options() {
    return {"Choosing the line",
            {
                {.name = "side",
                 .type = takes::choice(names::sides),
                 .commands = laying_out | CommandSet{Command::check},
                 .help = "Follow that edge of the path's width",
                 .apply = [](Settings& s, const Value& v) { s.layout.side = v.as<Side>(); },
                 .fallback = "none"},
                {.name = "offset",
                 .type = takes::numbers("X[,Y]", 1, 2),
                 .commands = on_a_line,
                 .help = "Follow a line X to the left, or outward from a side, and Y above",
                 .apply = set_offset,
                 .fallback = "0"},
                {.name = "from",
                 .type = takes::number("S"),
                 .commands = on_a_line,
                 .help = "Start at this distance on the path",
                 .apply = [](Settings& s, const Value& v) { s.layout.from = v.number(); },
                 .fallback = "0"},
                {.name = "to",
                 .type = takes::number("S"),
                 .commands = on_a_line,
                 .help = "End at this distance, which on a closed path may be past the start",
                 .apply = [](Settings& s, const Value& v) { s.layout.to = v.number(); }},
                {.name = "gap",
                 .type = takes::numbers("FROM,TO", 2, 2),
                 .commands = laying_out | CommandSet{Command::check},
                 .help = "Leave this stretch empty",
                 .apply = add_gap,
                 .repeats = true},
            }};
}

OptionGroup layout_options() {
    constexpr CommandSet with_variants{Command::sweep, Command::fence, Command::place};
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
                 .commands = {Command::fence, Command::place},
                 .help = "Metres between props, or between posts if not the panel's length",
                 .apply = [](Settings& s, const Value& v) { s.spacing = v.number(); }},
                {.name = "at",
                 .type = takes::number("S"),
                 .commands = {Command::place},
                 .help = "Put one prop at this distance on the path",
                 .apply = [](Settings& s, const Value& v) { s.at.push_back(v.number()); },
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
                {.name = "pick",
                 .type = takes::choice(names::picks),
                 .commands = with_variants,
                 .help = "How to choose among several meshes",
                 .apply = [](Settings& s, const Value& v) { s.layout.pick = v.as<Pick>(); },
                 .fallback = "cycle"},
                {.name = "seed",
                 .type = takes::whole(0),
                 .commands = with_variants,
                 .help = "For --pick random",
                 .apply = [](Settings& s, const Value& v) { s.layout.seed = v.as<std::uint64_t>(); },
                 .fallback = "0"},
                {.name = "step",
                 .type = takes::number("D", positive),
                 .commands = {Command::sample},
                 .help = "Metres between rows",
                 .apply = [](Settings& s, const Value& v) { s.step = v.number(); },
                 .required = {Command::sample}},
            }};
}

}  // namespace splinecast
