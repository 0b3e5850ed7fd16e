// The options for bending a mesh, and for extruding a profile.
#include "core/names.hpp"
#include "options/option_table.hpp"
#include "options/profile_option.hpp"

namespace splinecast {
namespace {

void set_profile(Settings& settings, const Value& value) {
    settings.profile = value;
    settings.named_profile = value.place ? std::nullopt : parse_profile(value.text);
}

}  // namespace

OptionGroup bending_options() {
    constexpr CommandSet bending{Command::sweep, Command::extrude};
    constexpr Range turns{0, full_turn_degrees, true};
    return {"Bending",
            {
                {.name = "tolerance",
                 .type = takes::number("M", positive),
                 .commands = every_job,
                 .help = "How far a result may lie from the exact bend, or from the ground",
                 .apply = [](Settings& s, const Value& v) { s.set_tolerance(v.number()); },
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
                 .apply = [](Settings& s, const Value&) { s.cuts.subdivide = false; }},
                {.name = "keep-folds",
                 .commands = bending,
                 .help = "Let the inside of a tight bend fold over, instead of trimming it",
                 .apply = [](Settings& s, const Value&) { s.cuts.keep_folds = true; }},
                {.name = "fit-width",
                 .commands = bending,
                 .help = "Stretch it across to the path's width",
                 .apply = [](Settings& s, const Value&) { s.width.fit = true; }},
                {.name = "keep-edges",
                 .type = takes::number("M", not_negative),
                 .commands = bending,
                 .help = "With --fit-width, leave its outer M metres at true size",
                 .apply = [](Settings& s, const Value& v) { s.width.keep_edges = v.number(); },
                 .fallback = "0"},
                {.name = "weld",
                 .commands = {Command::sweep},
                 .help = "Drop the faces buried between tiles",
                 .apply = [](Settings& s, const Value&) { s.weld = true; }},
            }};
}

OptionGroup extrusion_options() {
    constexpr CommandSet extruding{Command::extrude};
    return {"Extruding",
            {
                {.name = "profile",
                 .type = takes::path("P"),
                 .commands = extruding,
                 .help = "rect:W,H, circle:R[,SIDES], flat:W, or a path file",
                 .apply = set_profile,
                 .required = extruding},
                {.name = "no-caps",
                 .commands = extruding,
                 .help = "Leave the ends open",
                 .apply = [](Settings& s, const Value&) { s.caps = false; }},
            }};
}

OptionGroup paint_options() {
    constexpr CommandSet painted{Command::extrude, Command::terrain};
    return {"Painting",
            {
                {.name = "color",
                 .type = takes::text("#RRGGBB"),
                 .commands = painted,
                 .help = "Its colour, which tints any texture",
                 .apply = [](Settings& s, const Value& v) { s.paint.color = parse_color(v.text); },
                 .fallback = "#FFFFFF"},
                {.name = "texture",
                 .type = takes::file("IMAGE"),
                 .commands = painted,
                 .help = "An image that goes once round an extrusion, or over a whole terrain",
                 .apply = [](Settings& s, const Value& v) { s.paint.texture = v.file(); }},
                {.name = "uv-length",
                 .type = takes::number("L", positive),
                 .commands = painted,
                 .help = "Metres for each repeat of the texture, if not 1 along an extrusion",
                 .apply = [](Settings& s, const Value& v) { s.uv_length = v.number(); }},
            }};
}

}  // namespace splinecast
