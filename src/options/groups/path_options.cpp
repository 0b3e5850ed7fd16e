// The options for reading a path file, and for shaping the path.
#include "core/names.hpp"
#include "formats/common/projection.hpp"
#include "formats/input_formats.hpp"
#include "formats/table/table_columns.hpp"
#include "options/option_table.hpp"
#include "path/spline/properties.hpp"

namespace splinecast {
namespace {

void set_columns(Settings& settings, const Value& value) {
    static_cast<void>(TableColumns::from_list(value.text));  // Throws if the names are not valid.
    settings.path.columns = value.text;
}

void set_geo_origin(Settings& settings, const Value& value) {
    settings.path.geo_origin = {value.numbers[0], value.numbers[1]};
    if (const std::string fault = geo_fault({value.numbers[0], value.numbers[1]}); !fault.empty()) {
        throw Error(fault);
    }
}

void add_filter(Settings& settings, const Value& value) {
    static_cast<void>(PropertyFilter(value.text));
    settings.path.filters.push_back(value.text);
}

void set_width(Settings& settings, const Value& value) {
    settings.path.path.width =
        value.numbers.size() == 1 ? Vec2(value.number() / 2) : Vec2(value.numbers[0], value.numbers[1]);
}

}  // namespace

OptionGroup path_reading_options() {
    return {"Reading the path",
            {
                {.name = "path-format",
                 .type = takes::choice(path_formats),
                 .commands = every_job,
                 .help = "The path's format, if its extension does not say",
                 .apply = [](Settings& s, const Value& v) { s.path.format = v.text; }},
                {.name = "columns",
                 .type = takes::words("NAMES"),
                 .commands = every_job,
                 .help = "Name a table's columns, such as x,y,_,width",
                 .apply = set_columns},
                {.name = "path-up",
                 .type = takes::choice(names::up_axes),
                 .commands = every_job,
                 .help = "The up axis of the file's 3D points",
                 .apply =
                     [](Settings& s, const Value& v) {
                         s.path.up = v.as<UpAxis>();
                         s.path.up_is_given = true;
                     },
                 .fallback = "y"},
                {.name = "geo-origin",
                 .type = takes::numbers("LON,LAT", 2, 2),
                 .commands = every_job,
                 .help = "The place that becomes the origin, if not the first point",
                 .apply = set_geo_origin},
                {.name = "select",
                 .type = takes::text("NAME|INDEX|all"),
                 .commands = every_job,
                 .help = "Which of the file's paths, if not the longest",
                 .apply = [](Settings& s, const Value& v) { s.path.select = v.text; }},
                {.name = "filter",
                 .type = takes::text("KEY[=V,V]"),
                 .commands = every_job,
                 .help = "Select all the paths that have this property, or one of these values; != for none of them",
                 .apply = add_filter,
                 .repeats = true},
                {.name = "width-from",
                 .type = takes::text("KEY|tags"),
                 .commands = every_job,
                 .help = "Take each path's width from this property, or from OpenStreetMap's tags",
                 .apply = [](Settings& s, const Value& v) { s.path.width_from = v.text; }},
            }};
}

OptionGroup path_shaping_options() {
    constexpr Range kink_angles{0, full_turn_degrees / 2};
    return {"Shaping the path",
            {
                {.name = "path-scale",
                 .type = takes::number("K", positive),
                 .commands = every_job,
                 .help = "Scale positions, handles and widths",
                 .apply =
                     [](Settings& s, const Value& v) {
                         s.path.path.scale = v.number();
                         s.path.scale_is_given = true;
                     },
                 .fallback = "1"},
                {.name = "path-length",
                 .type = takes::number("L", positive),
                 .commands = every_job,
                 .help = "Scale the path to this length",
                 .apply = [](Settings& s, const Value& v) { s.path.path.length = v.number(); }},
                {.name = "smooth",
                 .type = takes::number("M", not_negative),
                 .commands = every_job,
                 .help = "Filter out wiggles shorter than about M metres",
                 .apply = [](Settings& s, const Value& v) { s.path.path.smooth = v.number(); },
                 .fallback = "0"},
                {.name = "closed",
                 .commands = every_job,
                 .help = "Join the end to the start",
                 .apply = [](Settings& s, const Value&) { s.path.path.closed = true; }},
                {.name = "open",
                 .commands = every_job,
                 .help = "Keep the path open, even if its ends meet",
                 .apply = [](Settings& s, const Value&) { s.path.path.closed = false; }},
                {.name = "interpolation",
                 .type = takes::choice(names::interpolations),
                 .commands = every_job,
                 .help = "How the path runs through points that have no handles",
                 .apply = [](Settings& s, const Value& v) { s.path.path.interpolation = v.as<Interpolation>(); }},
                {.name = "corner-angle",
                 .type = takes::number("DEG", kink_angles),
                 .commands = every_job,
                 .help = "A sharper kink than this is a corner",
                 .apply = [](Settings& s, const Value& v) { s.path.path.corner_angle = v.number(); },
                 .fallback = "20"},
                {.name = "width",
                 .type = takes::numbers("W|L,R", 1, 2, not_negative),
                 .commands = every_job,
                 .help = "The width of a path that has none, or how far it is to each edge",
                 .apply = set_width},
                {.name = "frame",
                 .type = takes::choice(names::frame_modes),
                 .commands = every_job,
                 .help = "Level but for loops, free of twist, or always upright; road if geographic or draped",
                 .apply = [](Settings& s, const Value& v) { s.path.path.frame = v.as<FrameMode>(); },
                 .fallback = "level"},
                {.name = "roll",
                 .type = takes::number("DEG"),
                 .commands = every_job,
                 .help = "Add a constant roll; positive raises the left side",
                 .apply = [](Settings& s, const Value& v) { s.path.path.roll = v.number(); },
                 .fallback = "0"},
                {.name = "bank-speed",
                 .type = takes::number("V", not_negative),
                 .commands = every_job,
                 .help = "Add the lean that cancels sideways force at V m/s",
                 .apply = [](Settings& s, const Value& v) { s.path.path.bank_speed = v.number(); },
                 .fallback = "0"},
            }};
}

}  // namespace splinecast
