// The options that vary a layer's pieces: which mesh each uses, and how a prop is turned, moved and sized.
#include "core/names.hpp"
#include "layout/variety/pattern.hpp"
#include "options/option_table.hpp"

namespace splinecast {
namespace {

void set_pattern(Settings& settings, const Value& value) {
    static_cast<void>(parse_pattern(value.text));
    settings.layout.variety.pattern = value.text;
}

void set_scales(Settings& settings, const Value& value) {
    if (value.numbers[0] > value.numbers[1]) {
        throw Error("the least scale is above the greatest; give MIN,MAX");
    }
    settings.layout.variety.jitter_scale = value.pair();
}

}  // namespace

OptionGroup picking_options() {
    constexpr CommandSet with_variants = with_props | CommandSet{Command::sweep, Command::fence};
    return {"Picking among meshes",
            {
                {.name = "pick",
                 .type = takes::choice(names::picks),
                 .commands = with_variants,
                 .help = "How to choose among several meshes. Scattered props are always random",
                 .apply = [](Settings& s, const Value& v) { s.layout.pick = v.as<Pick>(); },
                 .fallback = "cycle"},
                {.name = "weights",
                 .type = takes::numbers("W,W,...", 1, any_count, not_negative),
                 .commands = with_variants,
                 .help = "How likely each mesh is, for --pick random",
                 .apply = [](Settings& s, const Value& v) { s.layout.variety.weights = v.numbers; }},
                {.name = "pattern",
                 .type = takes::text("P"),
                 .commands = with_variants,
                 .help = "Their order in each run, by stem or index: a b, (a b), a*3, a|b, and a* to fill",
                 .apply = set_pattern},
                {.name = "seed",
                 .type = takes::whole(0),
                 .commands = with_variants,
                 .help = "For whatever is random",
                 .apply = [](Settings& s, const Value& v) { s.layout.seed = v.as<std::uint64_t>(); },
                 .fallback = "0"},
            }};
}

OptionGroup stance_options() {
    return {
        "Turning and jitter",
        {
            {.name = "face",
             .type = takes::choice(names::facings),
             .commands = laying_out | with_props,
             .help = "Turn the pieces on the right half about, to face the path; or keep both sides facing along it",
             .apply = [](Settings& s, const Value& v) { s.layout.variety.facing = v.as<Facing>(); },
             .fallback = "path"},
            {.name = "rotate",
             .type = takes::numbers("X,Y,Z", 3, 3),
             .commands = with_props,
             .help = "Turn each prop by so many degrees about its frame's x, then y, then z",
             .apply = [](Settings& s, const Value& v) { s.layout.variety.rotation = v.vector(); }},
            {.name = "jitter-along",
             .type = takes::number("M", not_negative),
             .commands = with_props,
             .help = "Move each prop along the line at random, by up to this either way",
             .apply = [](Settings& s, const Value& v) { s.layout.variety.jitter_along = v.number(); }},
            {.name = "jitter-across",
             .type = takes::number("M", not_negative),
             .commands = with_props,
             .help = "Move each across the line likewise",
             .apply = [](Settings& s, const Value& v) { s.layout.variety.jitter_across = v.number(); }},
            {.name = "jitter-yaw",
             .type = takes::number("DEG", not_negative),
             .commands = with_props,
             .help = "Turn each about its up likewise",
             .apply = [](Settings& s, const Value& v) { s.layout.variety.jitter_yaw = v.number(); }},
            {.name = "jitter-scale",
             .type = takes::numbers("MIN,MAX", 2, 2, positive),
             .commands = with_props,
             .help = "Scale each by a random factor between these",
             .apply = set_scales},
        }};
}

}  // namespace splinecast
