// The options of `check`: the envelope, and the obstacles to keep clear of.
#include "options/option_table.hpp"

namespace splinecast {

OptionGroup clearance_options() {
    return {"Clearance",
            {
                {.name = "envelope",
                 .type = takes::numbers("W,H", 2, 2, positive),
                 .commands = {Command::check},
                 .help = "The width and height of the rectangle that stands on the path",
                 .apply = [](Settings& s, const Value& v) { s.envelope = v.pair(); },
                 .required = {Command::check}},
                {.name = "against",
                 .type = takes::file("MESH..."),
                 .commands = {Command::check},
                 .help = "Meshes to keep clear of, where they are in their files",
                 .apply = [](Settings& s, const Value& v) { s.obstacles.push_back(v.file()); },
                 .repeats = true,
                 .gathers = true},
                {.name = "against-terrain",
                 .commands = {Command::check},
                 .help = "Keep clear of the ground too, once it is carved",
                 .apply = [](Settings& s, const Value&) { s.against_terrain = true; }},
            }};
}

}  // namespace splinecast
