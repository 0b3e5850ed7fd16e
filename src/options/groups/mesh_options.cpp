// The options that choose from, turn, scale and place a mesh before it is laid.
#include "core/names.hpp"
#include "options/option_table.hpp"

namespace splinecast {

OptionGroup mesh_options() {
    constexpr CommandSet with_meshes =
        with_props | CommandSet{Command::sweep, Command::fence, Command::animate, Command::info};
    return {"Preparing a mesh",
            {
                {.name = "object",
                 .type = takes::text("NAME"),
                 .commands = with_meshes,
                 .help = "Use only this node or object of its file, and its children; * stands for any text",
                 .apply = [](Settings& s, const Value& v) { s.mesh.objects.push_back(v.text); },
                 .repeats = true},
                {.name = "mesh-up",
                 .type = takes::choice(names::up_axes),
                 .commands = with_meshes,
                 .help = "The mesh's up axis",
                 .apply = [](Settings& s, const Value& v) { s.mesh.up = v.as<UpAxis>(); },
                 .fallback = "y"},
                {.name = "axis",
                 .type = takes::choice(names::axes),
                 .commands = with_meshes,
                 .help = "Once the mesh stands up, its axis along the path",
                 .apply = [](Settings& s, const Value& v) { s.mesh.axis = v.as<Axis>(); },
                 .fallback = "z"},
                {.name = "mesh-scale",
                 .type = takes::numbers("K|X,Y,Z", 1, 3, positive),
                 .commands = with_meshes,
                 .help = "Scale it after turning: across, up, along",
                 .apply = [](Settings& s, const Value& v) { s.mesh.scale = v.vector(); },
                 .fallback = "1"},
                {.name = "center",
                 .commands = with_meshes,
                 .help = "Centre it across the path, and stand it on y = 0",
                 .apply = [](Settings& s, const Value&) { s.mesh.center = true; }},
                {.name = "mesh-origin",
                 .type = takes::numbers("X,Y,Z", 3, 3),
                 .commands = with_meshes,
                 .help = "The point in its file that sits on the line",
                 .apply = [](Settings& s, const Value& v) { s.mesh.origin = v.vector(); }},
                {.name = "mirror",
                 .commands = with_meshes,
                 .help = "Negate its x after turning, keeping faces outward",
                 .apply = [](Settings& s, const Value&) { s.mesh.mirror = true; }},
                {.name = "tile-length",
                 .type = takes::number("L", positive),
                 .commands = with_meshes,
                 .help = "Repeat its middle L metres, and let the rest overhang",
                 .apply = [](Settings& s, const Value& v) { s.mesh.tile_length = v.number(); }},
            }};
}

}  // namespace splinecast
