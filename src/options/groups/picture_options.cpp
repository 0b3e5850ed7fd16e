// The options for a PNG picture: its view, its size and its annotations.
#include <glm/gtc/type_ptr.hpp>

#include "options/option_table.hpp"

namespace splinecast {
namespace {

void set_view(Settings& settings, const Value& value) {
    const std::size_t colon = value.text.find(':');
    const std::string view = lowercase(value.text.substr(0, colon));
    const std::optional<std::string> rest =
        colon == std::string::npos ? std::nullopt : std::optional(value.text.substr(colon + 1));
    PictureOptions& picture = settings.picture;
    if (rest && (view == "at" || view == "near")) {
        picture.view = view == "at" ? View::at : View::near;
        const Value distance = parse_value(takes::distance("DISTANCE"), *rest);
        picture.distance = distance.number();
        picture.named_distance = distance.names.front();
    } else if (rest && view == "from") {
        const std::vector<double> v = parse_value(takes::numbers("X,Y,Z,X,Y,Z", 2 * 3, 2 * 3), *rest).numbers;
        picture.view = View::from;
        picture.eye = glm::make_vec3(v.data());
        picture.target = glm::make_vec3(&v[3]);
        if (picture.eye == picture.target) {
            throw Error("the eye is at its target; move one of them");
        }
    } else if (!rest && (view == "iso" || view == "top")) {
        picture.view = view == "iso" ? View::iso : View::top;
    } else {
        throw Error(quote(value.text) + " is not known; use iso, top, at:DISTANCE, near:DISTANCE or from:X,Y,Z,X,Y,Z");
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
                 .type = takes::text("iso|top|at:DISTANCE|near:DISTANCE|from:X,Y,Z,X,Y,Z"),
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
                {.name = "annotate",
                 .commands = generators,
                 .help = "Draw the path, its points' numbers, distances and warnings on a .png",
                 .apply = [](Settings& s, const Value&) { s.picture.annotate = true; },
                 .in_scene = false},
            }};
}

}  // namespace splinecast
