#include "scene/scene_keys.hpp"

#include <fmt/format.h>

#include "formats/common/json_document.hpp"
#include "options/option_table.hpp"
#include "scene/written_paths.hpp"

namespace splinecast {
namespace {

using Kind = ValueType::Kind;

/// The text that the command line would have for this JSON value, so that one parser checks both.
std::string as_typed(const JsonPlace& place, const ValueType& type) {
    const bool is_numeric = type.kind == Kind::numbers || type.kind == Kind::whole;
    if (is_numeric && type.distances == 0) {
        const std::string form = type.most == 1 ? "a number" : fmt::format("{}, as a list of numbers", type.form);
        const std::vector<double> numbers =
            type.most == 1 || place.is_number() ? std::vector{place.number()} : place.numbers(1, type.most, form);
        return fmt::format("{}", fmt::join(numbers, ","));
    }
    const bool has_numbers = is_numeric || type.fewest > 1;
    const auto word_at = [&](const JsonPlace& item) {
        return has_numbers && !item.is_text() ? fmt::format("{}", item.number()) : item.text();
    };
    if (type.kind == Kind::text && place.value().is_number_integer()) {
        return place.value().dump();
    }
    if (!place.is_array() || type.most == 1) {
        return word_at(place);
    }
    std::string list;
    for (std::size_t i = 0; i < place.size(); ++i) {
        list += (i == 0 ? "" : ",") + word_at(place.item(i));
    }
    return list;
}

/// Whether an item of a list is a whole value, such as [10, 20] or "10,20", and not one of a value's parts.
bool is_whole_value(const JsonPlace& item, const ValueType& type) {
    const std::string_view separators = type.form.find(':') == std::string_view::npos ? "," : ",:";
    return item.is_array() || (item.is_text() && item.text().find_first_of(separators) != std::string::npos);
}

Value read_value(const JsonPlace& place, const ValueType& type, const std::filesystem::path& folder) {
    if (type.kind == Kind::path && !place.is_text()) {
        if (!place.is_object() && !place.is_array()) {
            place.fail_expecting("a file's name, or a path");
        }
        return {.place = place};
    }
    if (type.kind == Kind::mesh && place.is_object()) {
        Choices own = read_choices(place, own_mesh_options(), {"file"}, folder);
        Value value = read_value(place.member("file"), takes::file(), folder);
        value.own = std::move(own);
        return value;
    }
    try {
        Value value = parse_value(type, as_typed(place, type));
        value.folder = folder;
        return value;
    } catch (const OptionError& error) {
        place.fail(error.what());
    }
}

std::vector<Value> read_values(const JsonPlace& place, const Option& option, const std::filesystem::path& folder) {
    if (option.type.kind == Kind::flag) {
        return std::vector<Value>(place.boolean() ? 1 : 0);
    }
    if (option.name == "profile" && is_path_list(place)) {
        place.fail("this is a list of paths, and a profile is one; for a shape with holes, give an SVG or DXF file");
    }
    const bool is_list = option.repeats && place.is_array() &&
                         (option.type.most == 1 || place.size() == 0 || is_whole_value(place.item(0), option.type));
    const std::size_t count = is_list ? place.size() : 1;
    std::vector<Value> values;
    values.reserve(count);
    for (std::size_t i = 0; i < count; ++i) {
        values.push_back(read_value(is_list ? place.item(i) : place, option.type, folder));
    }
    return values;
}

/// Throws if the key is an option that belongs elsewhere. That is no misspelling, and gets its own advice.
void check_misplaced(const JsonPlace& object, const std::string& key) {
    std::string name = key;
    std::ranges::replace(name, '_', '-');
    const Option* option = find_option(name);
    if (option == nullptr || option->commands.has(Command::studio) || key == "name" || key != key_of(*option)) {
        return;
    }
    const std::vector<std::string_view> kinds = names_in(option->commands, generators);
    object.fail(option->in_scene && !kinds.empty()
                    ? fmt::format("the key {} does not belong here; use it in a layer of the kind {}", quote(key),
                                  alternatives(kinds))
                    : fmt::format("{} is not a key of a scene; give it on the command line", quote(key)));
}

}  // namespace

Choices read_choices(const JsonPlace& object, const std::vector<const Option*>& options,
                     std::vector<std::string> others, const std::filesystem::path& folder) {
    std::ranges::transform(options, std::back_inserter(others), [](const Option* option) { return key_of(*option); });
    for (const auto& member : object.value().items()) {
        if (std::ranges::count(others, member.key()) == 0) {
            check_misplaced(object, member.key());
        }
    }
    object.check_keys(std::vector<std::string_view>(others.begin(), others.end()));
    Choices choices;
    for (const Option* option : options) {
        if (object.value().contains(key_of(*option))) {
            const std::optional<JsonPlace> place = object.find(key_of(*option));
            choices.push_back({option, place ? read_values(*place, *option, folder) : std::vector<Value>()});
        }
    }
    return choices;
}

}  // namespace splinecast
