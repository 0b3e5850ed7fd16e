#include "core/names.hpp"
#include "scene/option_table.hpp"

namespace splinecast {

OptionGroup layout_options() {
    constexpr CommandSet bending{Command::sweep};
    constexpr Range turns{0, full_turn_degrees, true};
    return {"Laying out",
            {
                {.name = "fit",
                 .type = takes::choice(names::fits),
                 .commands = generators,
                 .help = "Stretch the pieces to fit, cut the last, or leave the rest empty",
                 .apply = [](Settings& s, const Value& v) { s.layout.fit = v.as<Fit>(); },
                 .fallback = "stretch"},
                {.name = "count",
                 .type = takes::whole(1),
                 .commands = generators,
                 .help = "Exactly so many equal pieces",
                 .apply = [](Settings& s, const Value& v) { s.layout.count = v.as<std::size_t>(); }},
                {.name = "spacing",
                 .type = takes::number("D", positive),
                 .commands = {Command::fence},
                 .help = "Metres between posts, if not the panel's length",
                 .apply = [](Settings& s, const Value& v) { s.spacing = v.number(); }},
                {.name = "tolerance",
                 .type = takes::number("M", positive),
                 .commands = bending,
                 .help = "How far a triangle may lie from the bent surface",
                 .apply = [](Settings& s, const Value& v) { s.cuts.tolerance = v.number(); },
                 .fallback = "0.01"},
                {.name = "max-angle",
                 .type = takes::number("DEG", turns),
                 .commands = bending,
                 .help = "How far the frame may turn between cuts",
                 .apply = [](Settings& s, const Value& v) { s.cuts.max_angle = v.number(); },
                 .fallback = "10"},
                {.name = "no-subdivide",
                 .commands = bending,
                 .help = "Add no cuts",
                 .apply = [](Settings& s, const Value& v) { s.cuts.subdivide = !v.as<bool>(); }},
                {.name = "step",
                 .type = takes::number("D", positive),
                 .commands = {Command::sample},
                 .help = "Metres between rows",
                 .apply = [](Settings& s, const Value& v) { s.step = v.number(); },
                 .required = {Command::sample}},
            }};
}

}  // namespace splinecast
