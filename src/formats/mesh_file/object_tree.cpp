#include "formats/mesh_file/object_tree.hpp"

#include <algorithm>
#include <set>

#include <fmt/core.h>

#include "core/words.hpp"
#include "platform/encoding.hpp"

namespace splinecast {
namespace {

/// Only `*` is special, since names often hold brackets and question marks.
bool fits_pattern(std::string_view name, std::string_view pattern) {
    const std::vector<std::string_view> parts = split(pattern, '*');
    if (parts.size() == 1 || !name.starts_with(parts.front())) {
        return name == pattern;
    }
    name.remove_prefix(parts.front().size());
    for (const std::string_view part : std::span(parts).subspan(1, parts.size() - 2)) {
        const std::size_t found = name.find(part);
        if (found == std::string_view::npos) {
            return false;
        }
        name.remove_prefix(found + part.size());
    }
    return name.ends_with(parts.back());
}

std::string advice_on_objects(const std::string& pattern, const std::vector<std::string>& names) {
    const std::vector<std::string_view> known(names.begin(), names.end());
    const std::optional<std::string_view> near = nearest_word(pattern, known);
    return near ? fmt::format("did you mean {}?", quote(*near))
                : fmt::format("it has {}, which splinecast info lists", listed_names(names));
}

}  // namespace

ObjectTree::ObjectTree(std::vector<std::string> patterns)
    : patterns_(std::move(patterns)), objects_{{.is_used = patterns_.empty()}} {}

ObjectTree::Id ObjectTree::add(std::string name, Id parent, bool is_hidden) {
    name = as_utf8(std::move(name));
    const bool is_named = !name.empty() && std::ranges::any_of(patterns_, [&](const std::string& pattern) {
        return fits_pattern(name, pattern);
    });
    const Object& above = objects_[parent];
    const bool is_used = is_named || (above.is_used && !is_hidden);
    objects_.push_back({std::move(name), parent, is_used, !is_used && (above.is_used || above.is_hidden)});
    return objects_.size() - 1;
}

bool ObjectTree::draws(Id object) {
    const bool is_used = objects_[object].is_used;
    objects_[object].is_shape = is_used;
    for (Id id = object; !objects_[id].holds_triangles || (is_used && !objects_[id].is_drawn);
         id = objects_[id].parent) {
        objects_[id].holds_triangles = true;
        objects_[id].is_drawn = objects_[id].is_drawn || is_used;
    }
    return is_used;
}

std::vector<std::string> ObjectTree::names_where(bool (*holds)(const Object&)) const {
    std::vector<std::string> names;
    std::set<std::string_view> seen{""};
    for (const Object& object : objects_) {
        if (holds(object) && seen.insert(object.name).second) {
            names.push_back(object.name);
        }
    }
    return names;
}

std::vector<std::string> ObjectTree::names() const {
    return names_where([](const Object& object) { return object.holds_triangles; });
}

std::vector<std::string> ObjectTree::drawn_names() const {
    return names_where([](const Object& object) { return object.is_drawn; });
}

std::vector<std::string> ObjectTree::shape_names() const {
    return names_where([](const Object& object) { return object.is_shape; });
}

void ObjectTree::check(const std::string& file, Diagnostics& diagnostics) const {
    const bool draws_none = objects_[root].holds_triangles && !objects_[root].is_drawn;
    const std::vector<std::string> all = names();
    for (const std::string& pattern : objects_[root].holds_triangles ? patterns_ : std::vector<std::string>()) {
        if (std::ranges::none_of(all, [&](const std::string& name) { return fits_pattern(name, pattern); })) {
            if (draws_none) {
                throw Error({file}, fmt::format("no object with faces is called {}; {}", quote(pattern),
                                                advice_on_objects(pattern, all)));
            }
            diagnostics.guesses.push_back(fmt::format("{}: --object {} matches nothing", file, quote(pattern)));
        }
    }
    const std::vector<std::string> hidden = names_where(
        [](const Object& object) { return object.is_hidden && object.holds_triangles && !object.is_drawn; });
    if (draws_none) {
        throw Error({file}, fmt::format("all its faces are hidden; show them and export it again{}",
                                        hidden.empty() ? "" : ", or give --object " + quote(hidden.front())));
    }
    if (!hidden.empty()) {
        diagnostics.guesses.push_back(
            fmt::format("{}: what is hidden, or a lower level of detail, is left out: {}; --object brings it in", file,
                        listed_names(hidden)));
    }
}

}  // namespace splinecast
