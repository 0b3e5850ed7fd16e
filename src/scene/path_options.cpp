#include "core/names.hpp"
#include "io/input_formats.hpp"
#include "io/table_columns.hpp"
#include "scene/option_table.hpp"

namespace splinecast {
namespace {

void set_columns(Settings& settings, const Value& value) {
    static_cast<void>(TableColumns::from_list(value.text));  // Throws if they will not do.
    settings.path.columns = value.text;
}

}  // namespace

OptionGroup path_options() {
    constexpr Range kink_angles{0, full_turn_degrees / 2};
    return {"Reading the path",
            {
                {.name = "path",
                 .type = takes::file("PATH"),
                 .commands = every_command,
                 .help = "The path's file, or - for standard input",
                 .apply = [](Settings& s, const Value& v) { s.path_file = v.text; },
                 .required = every_command,
                 .positional = every_command},
                {.name = "path-format",
                 .type = takes::choice(path_formats),
                 .commands = every_command,
                 .help = "The path's format, if its extension does not say",
                 .apply = [](Settings& s, const Value& v) { s.path.format = v.text; }},
                {.name = "columns",
                 .type = takes::text("NAMES"),
                 .commands = every_command,
                 .help = "Name a table's columns, such as x,y,_,width",
                 .apply = set_columns},
                {.name = "path-up",
                 .type = takes::choice(names::up_axes),
                 .commands = every_command,
                 .help = "The up axis of the file's 3D points",
                 .apply = [](Settings& s, const Value& v) { s.path.up = v.as<UpAxis>(); },
                 .fallback = "y"},
                {.name = "closed",
                 .commands = every_command,
                 .help = "Join the end to the start",
                 .apply = [](Settings& s, const Value& v) { s.path.path.closed = v.as<bool>(); },
                 .excludes = "open"},
                {.name = "open",
                 .commands = every_command,
                 .help = "Keep the path open, even if its ends meet",
                 .apply = [](Settings& s, const Value& v) { s.path.path.closed = !v.as<bool>(); }},
                {.name = "interpolation",
                 .type = takes::choice(names::interpolations),
                 .commands = every_command,
                 .help = "How the path runs through points that have no handles",
                 .apply = [](Settings& s, const Value& v) { s.path.path.interpolation = v.as<Interpolation>(); }},
                {.name = "corner-angle",
                 .type = takes::number("DEG", kink_angles),
                 .commands = every_command,
                 .help = "A sharper kink than this is a corner",
                 .apply = [](Settings& s, const Value& v) { s.path.path.corner_angle = v.number(); },
                 .fallback = "20"},
                {.name = "frame",
                 .type = takes::choice(names::frame_modes),
                 .commands = every_command,
                 .help = "Keep left horizontal, or never twist",
                 .apply = [](Settings& s, const Value& v) { s.path.path.frame = v.as<FrameMode>(); },
                 .fallback = "level"},
                {.name = "roll",
                 .type = takes::number("DEG"),
                 .commands = every_command,
                 .help = "Add a constant roll; positive raises the left side",
                 .apply = [](Settings& s, const Value& v) { s.path.path.roll = v.number(); },
                 .fallback = "0"},
            }};
}

}  // namespace splinecast
