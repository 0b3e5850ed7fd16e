#include "scene/written_paths.hpp"

#include "formats/common/json_document.hpp"
#include "formats/json/path_json.hpp"

namespace splinecast {
namespace {

bool is_whole_path(const Json& item) {
    return item.is_array() ? !item.empty() && item.front().is_structured()
                           : item.contains("points") || item.contains("pieces");
}

bool is_one_point(const Json& item) {
    return item.is_array() ? !item.empty() && item.front().is_number() : item.contains("position");
}

std::string name_in_messages(const JsonPlace& place) {
    const Location location = place.location();
    return location.file + ", " + location.key;
}

}  // namespace

bool is_path_list(const JsonPlace& value) {
    return value.is_array() && std::ranges::any_of(value.value(), is_whole_path);
}

std::vector<JsonPlace> places_of_paths(const JsonPlace& value) {
    if (!is_path_list(value)) {
        return {value};
    }
    std::vector<JsonPlace> places;
    for (std::size_t i = 0; i < value.size(); ++i) {
        const JsonPlace& item = places.emplace_back(value.item(i));
        if (is_one_point(item.value())) {
            item.fail("this is a point, in a list of paths; list either whole paths, or the points of one");
        }
        if (!item.is_object() && !item.is_array()) {
            item.fail_expecting("a path that is written out in place");
        }
    }
    return places;
}

PathDescription read_written_path(const JsonPlace& place, UpAxis up) {
    PathDescription path = read_json_path(place, up);
    path.file = name_in_messages(place);
    return path;
}

PathFile read_written_paths(const JsonPlace& value, UpAxis up) {
    if (value.is_array() && value.size() == 0) {
        value.fail("the list is empty; give a path of at least two points");
    }
    PathFile file{.name = name_in_messages(value)};
    for (const JsonPlace& place : places_of_paths(value)) {
        file.paths.push_back({read_written_path(place, up)});
    }
    return file;
}

}  // namespace splinecast
