// The options for a PNG picture: its view and its size.
#include "options/option_table.hpp"

namespace splinecast {
namespace {

void set_view(Settings& settings, const Value& value) {
    constexpr std::string_view along = "at:";
    const std::string view = lowercase(value.text);
    if (view.starts_with(along)) {
        settings.picture.view = View::at;
        const Value distance = parse_value(takes::distance("DISTANCE"), value.text.substr(along.size()));
        settings.picture.distance = distance.number();
        settings.picture.named_distance = distance.names.front();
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
