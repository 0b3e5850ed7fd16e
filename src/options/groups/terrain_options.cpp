// The options that name a terrain and place it, give a path its heights, and reshape the ground.
#include <fmt/core.h>

#include "core/names.hpp"
#include "options/option_table.hpp"
#include "options/profile_option.hpp"

namespace splinecast {
namespace {

void set_heightmap(Settings& settings, const Value& value) {
    constexpr auto formats = std::to_array<std::string_view>({"png", "r16", "asc"});
    if (std::ranges::count(formats, extension_of(value.file())) == 0) {
        throw Error(
            fmt::format("{} is not the name of a heightmap; end it in {}", quote(value.text), alternatives(formats)));
    }
    settings.heightmap = value.file();
}

}  // namespace

OptionGroup terrain_options() {
    return {"Terrain",
            {
                {.name = "terrain",
                 .type = takes::file(),
                 .commands = every_job,
                 .help = "The ground: a mesh, a PNG or .r16 heightmap, a GeoTIFF, an .asc or an .hgt",
                 .apply = [](Settings& s, const Value& v) { s.terrain = v; },
                 .required = {Command::terrain}},
                {.name = "terrain-size",
                 .type = takes::numbers("X,Y,Z", 3, 3, not_negative),
                 .commands = every_job,
                 .help = "A heightmap's size in metres, with Y from black to white",
                 .apply = [](Settings& s, const Value& v) { s.placing.size = v.vector(); }},
                {.name = "terrain-origin",
                 .type = takes::numbers("X,Y,Z", 3, 3),
                 .commands = every_job,
                 .help = "Where a heightmap's middle is, with Y at black, if not at the origin",
                 .apply = [](Settings& s, const Value& v) { s.placing.origin = v.vector(); }},
                {.name = "terrain-up",
                 .type = takes::choice(names::up_axes),
                 .commands = every_job,
                 .help = "The up axis of a mesh terrain",
                 .apply = [](Settings& s, const Value& v) { s.placing.up = v.as<UpAxis>(); },
                 .fallback = "y"},
                {.name = "terrain-encoding",
                 .type = takes::choice(names::terrain_encodings),
                 .commands = every_job,
                 .help = "How a PNG's colours give heights",
                 .apply = [](Settings& s, const Value& v) { s.placing.encoding = v.as<TerrainEncoding>(); },
                 .fallback = "grey"},
                {.name = "drape",
                 .type = takes::choice(names::drapes),
                 .commands = every_job,
                 .help = "What follows the ground, if not the line for fence and place, and the path for the rest",
                 .apply = [](Settings& s, const Value& v) { s.layout.ground.drape = v.as<Drape>(); }},
            }};
}

OptionGroup grade_options() {
    return {"Grades",
            {
                {.name = "max-grade",
                 .type = takes::number("PCT", not_negative),
                 .commands = every_job,
                 .help = "Give the path a profile near its heights that is nowhere steeper than this",
                 .apply = [](Settings& s, const Value& v) { s.layout.ground.max_grade = v.number(); }},
                {.name = "vertical-radius",
                 .type = takes::number("M", not_negative),
                 .commands = every_job,
                 .help = "The radius of that profile's tightest crest or sag",
                 .apply = [](Settings& s, const Value& v) { s.layout.ground.vertical_radius = v.number(); },
                 .fallback = "100"},
                {.name = "headroom",
                 .type = takes::number("M", positive),
                 .commands = every_job,
                 .help = "Where paths cross, lift one until they are this far apart",
                 .apply = [](Settings& s, const Value& v) { s.layout.ground.headroom = v.number(); }},
            }};
}

OptionGroup carving_options() {
    constexpr CommandSet carving = generators | CommandSet{Command::check};
    constexpr Range slopes{1, full_turn_degrees / 4};
    constexpr Range shoulders{0, 1000};
    constexpr double largest_side = 8193;
    return {"Carving",
            {
                {.name = "carve",
                 .type = takes::number("M", shoulders),
                 .commands = carving,
                 .help = "Reshape the ground to a bed that runs M past each edge of the path's width",
                 .apply =
                     [](Settings& s, const Value& v) {
                         s.carves = true;
                         s.carving.shoulder = v.number();
                     }},
                {.name = "carve-depth",
                 .type = takes::number("M", not_negative),
                 .commands = carving,
                 .help = "How far the bed lies beneath the path",
                 .apply = [](Settings& s, const Value& v) { s.carving.depth = v.number(); },
                 .fallback = "0.05"},
                {.name = "cut-slope",
                 .type = takes::number("DEG", slopes),
                 .commands = carving,
                 .help = "The slope of the banks of a cutting",
                 .apply = [](Settings& s, const Value& v) { s.carving.cut_slope = v.number(); },
                 .fallback = "45"},
                {.name = "fill-slope",
                 .type = takes::number("DEG", slopes),
                 .commands = carving,
                 .help = "The slope of the banks of an embankment",
                 .apply = [](Settings& s, const Value& v) { s.carving.fill_slope = v.number(); },
                 .fallback = "34"},
                {.name = "bridge-over",
                 .type = takes::number("M", not_negative),
                 .commands = carving,
                 .help = "Leave the ground alone where the path is more than M above it",
                 .apply = [](Settings& s, const Value& v) { s.carving.bridge_over = v.number(); }},
                {.name = "tunnel-under",
                 .type = takes::number("M", not_negative),
                 .commands = carving,
                 .help = "Leave the ground alone where the path is more than M below it",
                 .apply = [](Settings& s, const Value& v) { s.carving.tunnel_under = v.number(); }},
                {.name = "heightmap",
                 .type = takes::output_file(),
                 .commands = generators,
                 .help = "Also write the carved ground as a 16-bit .png or .r16, or as .asc",
                 .apply = set_heightmap},
                {.name = "heightmap-size",
                 .type = takes::whole(2, largest_side),
                 .commands = generators,
                 .help = "Its pixels a side, if it is not on the terrain's own grid",
                 .apply = [](Settings& s, const Value& v) { s.heightmap_side = v.as<std::size_t>(); }},
            }};
}

OptionGroup land_options() {
    constexpr CommandSet landscaping{Command::terrain};
    constexpr Range tolerances{.least = 0.001};
    return {"The terrain layer",
            {
                {.name = "terrain-tolerance",
                 .type = takes::number("M", tolerances),
                 .commands = landscaping,
                 .help = "How far its mesh may lie from the ground",
                 .apply = [](Settings& s, const Value& v) { s.terrain_tolerance = v.number(); },
                 .fallback = "0.1"},
                {.name = "margin",
                 .type = takes::number("M", not_negative),
                 .commands = landscaping,
                 .help = "Keep only the ground within M of the paths' bounds",
                 .apply = [](Settings& s, const Value& v) { s.margin = v.number(); }},
                {.name = "bank-color",
                 .type = takes::text("#RRGGBB"),
                 .commands = landscaping,
                 .help = "The colour of the banks that carving makes",
                 .apply = [](Settings& s, const Value& v) { s.bank_color = parse_color(v.text); }},
            }};
}

}  // namespace splinecast
