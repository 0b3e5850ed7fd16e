// The options that name a terrain, place it, and say what is draped on it.
#include "core/names.hpp"
#include "options/option_table.hpp"

namespace splinecast {

OptionGroup terrain_options() {
    return {"Terrain",
            {
                {.name = "terrain",
                 .type = takes::file(),
                 .commands = every_job,
                 .help = "Take heights from a mesh, or from an 8- or 16-bit PNG",
                 .apply = [](Settings& s, const Value& v) { s.terrain = v; }},
                {.name = "terrain-size",
                 .type = takes::numbers("X,Y,Z", 3, 3, not_negative),
                 .commands = every_job,
                 .help = "A PNG's size in metres, with Y from black to white",
                 .apply = [](Settings& s, const Value& v) { s.heightmap.size = v.vector(); }},
                {.name = "terrain-origin",
                 .type = takes::numbers("X,Y,Z", 3, 3),
                 .commands = every_job,
                 .help = "Where a PNG's middle is, with Y at black, if not at the origin",
                 .apply = [](Settings& s, const Value& v) { s.heightmap.origin = v.vector(); }},
                {.name = "drape",
                 .type = takes::choice(names::drapes),
                 .commands = every_job,
                 .help = "What follows the ground, if not the line for fence and place, and the path for the rest",
                 .apply = [](Settings& s, const Value& v) { s.layout.ground.drape = v.as<Drape>(); }},
            }};
}

}  // namespace splinecast
