#include "core/names.hpp"
#include "scene/option_table.hpp"

namespace splinecast {
namespace {

void set_view(Settings& settings, const Value& value) {
    constexpr std::string_view along = "at:";
    const std::string view = lowercase(value.text);
    if (view.starts_with(along)) {
        settings.picture.view = View::at;
        settings.picture.distance = parse_value(takes::number("DISTANCE"), view.substr(along.size())).number();
    } else if (view == "iso" || view == "top") {
        settings.picture.view = view == "iso" ? View::iso : View::top;
    } else {
        throw Error(quote(value.text) + " is not known; use iso, top or at:DISTANCE");
    }
}

void set_size(Settings& settings, const Value& value) {
    const std::string size = lowercase(value.text);
    const std::vector<std::string_view> sides = split(size, 'x');
    if (sides.size() != 2) {
        throw Error(quote(value.text) + " will not do; give WxH in pixels, such as 1280x720");
    }
    const auto pixels = [](std::string_view side) {
        return parse_value(takes::whole(1, limits::coordinate), std::string(side)).as<unsigned>();
    };
    settings.picture.size = {pixels(sides[0]), pixels(sides[1])};
}

}  // namespace

OptionGroup terrain_options() {
    return {"Terrain",
            {
                {.name = "terrain",
                 .type = takes::file(),
                 .commands = every_command,
                 .help = "Take heights from a mesh, or from an 8- or 16-bit PNG",
                 .apply = [](Settings& s, const Value& v) { s.terrain = v; }},
                {.name = "terrain-size",
                 .type = takes::numbers("X,Y,Z", 3, 3, not_negative),
                 .commands = every_command,
                 .help = "A PNG's size in metres, with Y from black to white",
                 .apply = [](Settings& s, const Value& v) { s.heightmap.size = v.vector(); }},
                {.name = "terrain-origin",
                 .type = takes::numbers("X,Y,Z", 3, 3),
                 .commands = every_command,
                 .help = "Where a PNG's middle is, with Y at black, if not at the origin",
                 .apply = [](Settings& s, const Value& v) { s.heightmap.origin = v.vector(); }},
                {.name = "drape",
                 .type = takes::choice(names::drapes),
                 .commands = every_command,
                 .help = "What follows the ground, if not the line for fence and place, and the path for the rest",
                 .apply = [](Settings& s, const Value& v) { s.layout.ground.drape = v.as<Drape>(); }},
            }};
}

OptionGroup clearance_options() {
    return {"Clearance",
            {
                {.name = "envelope",
                 .type = takes::numbers("W,H", 2, 2, positive),
                 .commands = {Command::check},
                 .help = "The width and height of the rectangle that stands on the path",
                 .apply = [](Settings& s, const Value& v) { s.envelope = Vec2(v.numbers[0], v.numbers[1]); },
                 .required = {Command::check}},
                {.name = "against",
                 .type = takes::file("MESH..."),
                 .commands = {Command::check},
                 .help = "Meshes to keep clear of, where they are in their files",
                 .apply = [](Settings& s, const Value& v) { s.obstacles.push_back(v.file()); },
                 .repeats = true,
                 .gathers = true},
            }};
}

OptionGroup picture_options() {
    return {"Pictures",
            {
                {.name = "view",
                 .type = takes::text("iso|top|at:DISTANCE"),
                 .commands = generators,
                 .help = "Where a .png is seen from",
                 .apply = set_view,
                 .fallback = "iso",
                 .in_scene = false},
                {.name = "size",
                 .type = takes::text("WxH"),
                 .commands = generators,
                 .help = "A .png's size in pixels",
                 .apply = set_size,
                 .fallback = "1280x720",
                 .in_scene = false},
            }};
}

}  // namespace splinecast
