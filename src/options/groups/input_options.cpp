// The arguments and options that name a command's inputs: its scene, path and meshes, an edit's operation, and what the
// studio serves.
#include "options/option_table.hpp"

namespace splinecast {
namespace {

void add_mesh(Settings& settings, const Value& value) {
    settings.meshes.push_back(value);
}

}  // namespace

OptionGroup input_options() {
    constexpr CommandSet on_a_path =
        on_a_line | CommandSet{Command::scatter, Command::info, Command::sample, Command::edit};
    constexpr CommandSet with_meshes = with_props | CommandSet{Command::sweep};
    return {"Inputs",
            {
                {.name = "scene",
                 .type = takes::file("SCENE.json"),
                 .commands = {Command::build},
                 .help = "The layers. Options given here override its top level",
                 .apply = [](Settings& s, const Value& v) { s.scene = v.file(); },
                 .required = {Command::build},
                 .positional = {Command::build},
                 .in_scene = false},
                {.name = "path",
                 .type = takes::path("PATH"),
                 .commands = on_a_path | CommandSet{Command::terrain},
                 .help = "The path's file, or - for standard input",
                 .apply = [](Settings& s, const Value& v) { s.path_source = v; },
                 .required = on_a_path,
                 .positional = on_a_path | CommandSet{Command::terrain}},
                {.name = "operation",
                 .type = takes::text("OPERATION"),
                 .commands = {Command::edit},
                 .help = "One of those above. With none, the path is only converted",
                 .apply = [](Settings& s, const Value& v) { s.operation.push_back(v.text); },
                 .positional = {Command::edit},
                 .repeats = true},
                {.name = "mesh",
                 .type = takes::mesh("MESH"),
                 .commands = with_meshes | CommandSet{Command::animate},
                 .help = "The mesh to repeat, or several to pick among; or to move, in place of a camera",
                 .apply = add_mesh,
                 .required = {Command::sweep},
                 .positional = with_meshes,
                 .repeats = true},
                {.name = "panel",
                 .type = takes::mesh("PANEL"),
                 .commands = {Command::fence},
                 .help = "The mesh that runs from post to post, or several to pick among",
                 .apply = add_mesh,
                 .positional = {Command::fence},
                 .repeats = true},
                {.name = "post",
                 .type = takes::mesh("MESH"),
                 .commands = {Command::fence},
                 .help = "The post, whose origin goes on the line",
                 .apply = [](Settings& s, const Value& v) { s.post = v; }},
                {.name = "corner-post",
                 .type = takes::mesh("MESH"),
                 .commands = {Command::fence},
                 .help = "The post for corners",
                 .apply = [](Settings& s, const Value& v) { s.corner_post = v; }},
                {.name = "start",
                 .type = takes::mesh("MESH"),
                 .commands = {Command::sweep},
                 .help = "A piece at the start of each run, at its true length",
                 .apply = [](Settings& s, const Value& v) { s.start = v; }},
                {.name = "end",
                 .type = takes::mesh("MESH"),
                 .commands = {Command::sweep},
                 .help = "A piece at the end of each run, at its true length",
                 .apply = [](Settings& s, const Value& v) { s.end = v; }},
            }};
}

OptionGroup studio_options() {
    constexpr CommandSet serving{Command::studio};
    constexpr double highest_port = 65'535;
    return {"The studio",
            {
                {.name = "file",
                 .type = takes::file(),
                 .commands = serving,
                 .help = "A scene or a path, if not scene.json. One that does not exist is begun",
                 .apply = [](Settings& s, const Value& v) { s.scene = v.file(); },
                 .positional = serving,
                 .in_scene = false},
                {.name = "port",
                 .type = takes::whole(0, highest_port),
                 .commands = serving,
                 .help = "The port to serve on, or 0 for any that is free",
                 .apply = [](Settings& s, const Value& v) { s.port = v.as<int>(); },
                 .fallback = "0",
                 .in_scene = false},
                {.name = "no-open",
                 .commands = serving,
                 .help = "Only print the address, and open no browser",
                 .apply = [](Settings& s, const Value&) { s.opens_browser = false; },
                 .in_scene = false},
            }};
}

}  // namespace splinecast
